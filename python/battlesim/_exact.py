"""Counts layouts, finds the chances of ships, and solves small games."""

from collections.abc import Mapping

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import StrPath, text_of
from ._games import Recording
from ._habits import Expected, habit_of
from ._history import Letters, ShotsOrHistory, history_of
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules, cell_name, rules_of
from ._settings import Names, Settings, Where, expected_placer, warn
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


def count(
    rules: Rules | str = native.DEFAULT_RULES,
    *,
    shots: ShotsOrHistory = "",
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
        layouts, warnings = native.count(settings, history_of(shots))
    warn(warnings)
    return int(layouts)


def analyze(
    shots: ShotsOrHistory = "",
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
    settings = Settings.of(rules, strategies, expected_placer(expect), seed=seed, threads=threads)
    analysis = native.analyze(settings, history)
    warn(analysis.warnings)
    return Analysis(analysis, rules_of(rules).shape)


def ask(
    region: str,
    *,
    shots: ShotsOrHistory = "",
    rules: Rules | str = native.DEFAULT_RULES,
    expect: Expected = native.DEFAULT_PLACER,
    threads: int | None = None,
) -> Question:
    """Gives the chance of each number of ship cells in a `region`, such as "B2:D4" or "A1 C3".

    >>> ask("A1:B1", rules=Rules(board="3x1", fleet=[2])).chances.tolist()
    [0.0, 0.5, 0.5]
    """
    settings = Settings.of(rules, placer=expected_placer(expect), threads=threads)
    question = native.ask(settings, history_of(shots), text_of("region", region))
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
