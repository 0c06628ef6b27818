"""Counts layouts, finds the chances of ships, and solves small games."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import StrPath, text_of
from ._games import Recording
from ._habits import Expected, Habit, habit_of
from ._history import Given, History, Letters, spec_of_given
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules, cell_name, rules_of
from ._settings import HistorySpec, Names, Placer, Settings, Where, warn
from ._strategies import Strategy, spec_of
from ._views import View, Views


class Analysis(Report):
    """An analysis says where the ships may be. `plot` draws the figure "chances"."""

    chances: NDArray[np.float64]
    """Each entry is the chance of a ship in that cell. The array is rows by columns."""
    errors: NDArray[np.float64]
    """These are the standard errors of `chances`. They are 0 for exact chances."""
    sinks: NDArray[np.float64]
    """Each entry is the chance that a shot at that cell sinks a ship."""
    bits: NDArray[np.float64]
    """Each entry is the entropy of the answer to a shot at that cell."""
    exact: bool
    """This is true if the chances were counted, and false if they were sampled."""
    layouts: int | float
    """This many layouts fit the position, whatever the habit. An exact count is an int."""
    next_shots: list[str]
    """These are the cells to shoot in the next turn, with letters for columns.

    The strategy chooses them, if one was given. Otherwise they are the likeliest cells.
    """

    def __init__(self, analysis: native.Analysis, shape: tuple[int, int]) -> None:
        super().__init__(analysis.report)
        self.chances = np.reshape(analysis.chances, shape)
        self.errors = np.reshape(analysis.errors, shape)
        self.sinks = np.reshape(analysis.sinks, shape)
        self.bits = np.reshape(analysis.bits, shape)
        self.exact = analysis.exact
        self.layouts = int(analysis.exact_layouts) if analysis.exact_layouts else analysis.layouts
        self.next_shots = [cell_name(*cell) for cell in analysis.turn]

    def _figure_tables(self) -> dict[str, str]:
        return {"chances": self.render("csv")}


class Question(Report):
    """This result of `ask` says how many ship cells a region may hold."""

    chances: NDArray[np.float64]
    """Entry n is the chance that the region holds exactly n ship cells."""
    errors: NDArray[np.float64]
    """These are the standard errors of `chances`. They are 0 for exact chances."""
    exact: bool
    """This is true if the chances were counted, and false if they were sampled."""
    bits: float
    """This is the entropy of the answer."""

    def __init__(self, question: native.Question) -> None:
        super().__init__(question.report)
        self.chances, self.errors = np.array(question.chances), np.array(question.errors)
        self.exact, self.bits = question.exact, question.bits


class Optimum(Report):
    """This result of `solve` describes the best possible play."""

    mean: float
    """The best play needs this many more shots, on average."""
    total_shots: int | None
    """This is the sum of its shots over all layouts. It is None unless they are equally likely."""
    layouts: int
    best_shots: list[str]
    """If a position was given, the best play starts at one of these cells. Letters are columns."""

    def __init__(self, optimum: native.Optimum) -> None:
        super().__init__(optimum.report)
        self.mean, self.total_shots = optimum.mean, optimum.total_shots
        self.layouts = optimum.layouts
        self.best_shots = [cell_name(*cell) for cell in optimum.best]


def history_of(shots: Given, **reading: Any) -> HistorySpec:
    """Reads a position from a `History`, or from shots and the keywords of `History`."""
    if not isinstance(shots, History):
        return History(shots, **reading)._spec
    for name, value in reading.items():
        if value not in (None, (), "columns"):
            raise native.InputError(f"give `{name}` to the History, and not beside it")
    return shots._spec


def placer_of(expect: Expected) -> Placer:
    return "sequential" if expect == "sequential" else habit_of("expect", expect)


def count(
    rules: Rules | str = native.DEFAULT_RULES,
    *,
    given: Given = "",
    threads: int | None = None,
    progress: Progress = None,
) -> int:
    """Counts exactly the layouts that agree with what is `given`.

    `given` is a `History`, or shots. Ships of one kind are not told apart.

    >>> count("classic")
    15046987768
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, threads=threads, progress=listener)
        layouts, warnings = native.count(settings, spec_of_given(given))
    warn(warnings)
    return int(layouts)


def analyze(
    shots: Given = "",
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
    """Gives each cell's chance of a ship after `shots`, such as "E5 miss, F6 hit, F7 sunk 2".

    For a drawing or clues, give a `History` in place of the shots. The keywords from `file` to
    `count_from` are those of `History`.

    Args:
        expect: This says how the opponent hides. It is a habit, or "sequential".
        strategy: This strategy chooses `next_shots`. It takes its randomness from `seed`.
        threads: All cores are used by default. The answer does not depend on their number.
    """
    table = {"columns": columns, "where": where, "ignore": ignore, "count_from": count_from}
    history = history_of(shots, file=file, letters=letters, **table)
    strategies = [] if strategy is None else [spec_of(strategy)]
    settings = Settings.of(rules, strategies, placer_of(expect), seed=seed, threads=threads)
    analysis = native.analyze(settings, history)
    warn(analysis.warnings)
    return Analysis(analysis, rules_of(rules).shape)


def ask(
    region: str,
    *,
    given: Given = "",
    rules: Rules | str = native.DEFAULT_RULES,
    expect: Expected = native.DEFAULT_PLACER,
    threads: int | None = None,
) -> Question:
    """Gives the chance of each number of ship cells in a `region`, such as "B2:D4" or "A1 C3".

    >>> ask("A1:B1", rules=Rules(board="3x1", fleet=[2])).chances.tolist()
    [0.0, 0.5, 0.5]
    """
    settings = Settings.of(rules, placer=placer_of(expect), threads=threads)
    question = native.ask(settings, spec_of_given(given), text_of("region", region))
    warn(question.warnings)
    return Question(question)


def chances(
    positions: Views | View | Recording,
    *,
    expect: Expected = native.DEFAULT_PLACER,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Gives each cell's chance of a ship in many positions.

    The array is positions by rows by columns. For a `View` it is just rows by columns. A recording
    has a position for each shot.

    The chances are exact throughout a classic game. A warning says if any had to be sampled.
    """
    is_recording = isinstance(positions, Recording)
    held = getattr(positions, "_ends" if is_recording else "_positions", None)
    if not isinstance(held, native.Positions):
        raise TypeError("`positions` must be a Views, a View, or what `record` gave")
    rules = Rules._of(held.rules())
    habit = habit_of("expect", expect)._native
    found, errors = native.chances(Settings.of(rules, threads=threads), held, is_recording, habit)
    boards = found.reshape(-1, *rules.shape)
    if errors:
        sampled = f"{len(errors):,} of {len(boards):,} positions were sampled"
        warn([f"{sampled}, with standard errors of up to {max(errors):.2g}"])
    return boards[0] if isinstance(positions, View) else boards


def solve(
    shots: Given | None = None,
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
    """Finds the lowest mean that any strategy can have.

    It needs a tiny board or a late position. The position and `expect` are given as for `analyze`.
    """
    table = {"columns": columns, "where": where, "ignore": ignore, "count_from": count_from}
    history = history_of("" if shots is None else shots, file=file, letters=letters, **table)
    habit = habit_of("expect", expect)
    is_whole_game = shots is None and file is None and habit == Habit("uniform")
    with listening(progress) as listener:
        settings = Settings.of(rules, progress=listener)
        optimum = native.solve(settings, None if is_whole_game else history, habit._native)
    warn(optimum.warnings)
    return Optimum(optimum)
