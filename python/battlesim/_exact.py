"""Counts, chances and optima."""

from collections.abc import Iterable, Mapping
from typing import Literal

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import StrPath, optional_path, texts_of
from ._habits import Expected, Habit, habit_of
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules, cell_name, rules_of
from ._settings import HistorySpec, Names, Settings, TableSpec, Where, warn
from ._strategies import Strategy, spec_of

Shots = str | Iterable[str]
Letters = Literal["columns", "rows"]


class Analysis(Report):
    """Where the ships may be. Figure: chances."""

    chances: NDArray[np.float64]
    """The chance of a ship in each cell: rows by columns."""
    errors: NDArray[np.float64]
    """Their standard errors, which are 0 where it is exact."""
    exact: bool
    """Whether the chances were counted, and not sampled."""
    layouts: int | float
    """How many fit the shots, whatever the habit: an int if that is exact."""
    next_shots: list[str]
    """The cells of the next turn, with letters for columns: the strategy's, or the likeliest."""

    def __init__(self, analysis: native.Analysis, shape: tuple[int, int]) -> None:
        super().__init__(analysis.report)
        self.chances = np.reshape(analysis.chances, shape)
        self.errors = np.reshape(analysis.errors, shape)
        self.exact = analysis.exact
        self.layouts = int(analysis.exact_layouts) if analysis.exact_layouts else analysis.layouts
        self.next_shots = [cell_name(*cell) for cell in analysis.turn]

    def _figure_tables(self) -> dict[str, str]:
        return {"chances": self.render("csv")}


class Optimum(Report):
    """The best play that there is."""

    mean: float
    """Its mean number of shots from here."""
    total_shots: int | None
    """Its shots over all of the `layouts`, if they are equally likely."""
    layouts: int
    best_shots: list[str]
    """For a position, the cells that begin such play, with letters for columns."""

    def __init__(self, optimum: native.Optimum) -> None:
        super().__init__(optimum.report)
        self.mean, self.total_shots = optimum.mean, optimum.total_shots
        self.layouts = optimum.layouts
        self.best_shots = [cell_name(*cell) for cell in optimum.best]


def history_of(
    shots: Shots, file: StrPath | None, letters: Letters, table: TableSpec
) -> HistorySpec:
    if letters not in ("columns", "rows"):
        raise native.InputError(f'`letters` is "columns" or "rows", not {letters!r}')
    if not isinstance(shots, Iterable):
        raise TypeError(f'give `shots` as text such as "E5 miss", or a file as `file`: {shots!r}')
    if file is None:
        table.check_unused()
    typed = ", ".join(texts_of("shots", shots))
    return HistorySpec(optional_path("file", file), typed, letters == "rows", table)


def count(
    rules: Rules | str = native.DEFAULT_RULES,
    *,
    threads: int | None = None,
    progress: Progress = None,
) -> int:
    """The exact number of layouts. Ships of one length are not told apart.

    >>> count("classic")
    15046987768
    """
    with listening(progress) as listener:
        return int(native.count(Settings.of(rules, threads=threads, progress=listener)))


def analyze(
    shots: Shots = "",
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    expect: Expected = native.DEFAULT_PLACER,
    strategy: Strategy | None = None,
    seed: int = native.DEFAULT_SEED,
    file: StrPath | None = None,
    letters: Letters = "columns",
    columns: Mapping[str, str] | None = None,
    where: Where | None = None,
    ignore: Names = (),
    count_from: int | None = None,
    threads: int | None = None,
) -> Analysis:
    """Each cell's chance of a ship after `shots`, such as "E5 miss, F6 hit, F7 sunk 2".

    Args:
        expect: How the opponent hides.
        strategy: Whose next shot to give, with `seed` for its randomness.
        file: A shots file, whose shots come before those of `shots`.
        letters: What the letter of a cell names.
        columns: For another program's file, its name for each of our columns.
        where: Keeps the file's rows with these values, by column.
        ignore: Its columns to leave unread, though they look as if they would change the result.
        count_from: Whether its numbered rows and columns start at 0 or 1.
        threads: All cores by default. The answer does not depend on it.
    """
    history = history_of(shots, file, letters, TableSpec.of(columns, where, ignore, count_from))
    settings = Settings.of(
        rules, [] if strategy is None else [spec_of(strategy)], seed=seed, threads=threads
    )
    analysis = native.analyze(settings, history, habit_of("expect", expect)._native)
    warn(analysis.warnings)
    return Analysis(analysis, rules_of(rules).shape)


def solve(
    shots: Shots | None = None,
    *,
    rules: Rules | str,
    expect: Expected = native.DEFAULT_PLACER,
    file: StrPath | None = None,
    letters: Letters = "columns",
    columns: Mapping[str, str] | None = None,
    where: Where | None = None,
    ignore: Names = (),
    count_from: int | None = None,
    progress: Progress = None,
) -> Optimum:
    """The lowest mean that any strategy can have: on a tiny board, or from a late position.

    The position and `expect` are given as for `analyze`.
    """
    history = history_of(
        "" if shots is None else shots,
        file,
        letters,
        TableSpec.of(columns, where, ignore, count_from),
    )
    habit = habit_of("expect", expect)
    is_whole_game = shots is None and file is None and habit == Habit("uniform")
    with listening(progress) as listener:
        settings = Settings.of(rules, progress=listener)
        optimum = native.solve(settings, None if is_whole_game else history, habit._native)
    warn(optimum.warnings)
    return Optimum(optimum)
