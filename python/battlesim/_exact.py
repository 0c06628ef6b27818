"""Counts the layouts of a position, and finds the chance of a ship in each cell."""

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
    """The result of `analyze`, which says where the ships are likely to be.

    Each array has the shape (rows, columns). `plot` draws "chances".

    Attributes:
        chances: The chance that each cell holds a ship.
        errors: The standard error of each chance. It is 0 if the chances are exact.
        sinks: The chance that a shot at each cell sinks a ship.
        bits: How much a shot at each cell would tell you: the entropy of its answer, in bits.
        exact: True if the chances were counted exactly, and False if they were estimated from
            samples.
        layouts: The number of layouts that agree with the position, whatever `expect` was. It is an
            int if it is exact, and a float if it is an estimate.
        next_shots: The cells to shoot in the next turn, such as ["F7"]. They are the choice of
            `strategy` if you gave one, and otherwise the likeliest cells. The letter always names
            the column.
    """

    chances: NDArray[np.float64]
    errors: NDArray[np.float64]
    sinks: NDArray[np.float64]
    bits: NDArray[np.float64]
    exact: bool
    layouts: int | float
    next_shots: list[str]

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
    """The result of `ask`, which says how many cells of a region hold a ship.

    Attributes:
        chances: `chances[n]` is the chance that exactly n cells of the region hold a ship.
        errors: The standard error of each chance. It is 0 if the chances are exact.
        exact: True if the chances were counted exactly, and False if they were estimated from
            samples.
        bits: How much the answer would tell you: its entropy, in bits.
    """

    chances: NDArray[np.float64]
    errors: NDArray[np.float64]
    exact: bool
    bits: float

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
    """Returns the exact number of layouts that the rules allow.

    Swapping two ships of the same shape does not make a new layout.

    Args:
        shots: Count only the layouts that agree with these shots, such as "E5 miss, F6 hit", or
            with a `History`.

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
    """Finds the chance that each cell holds a ship, after some shots.

    The keywords from `file` to `count_from` read the position from a file. `History` describes
    them.

    Args:
        shots: The shots so far with their answers, such as "E5 miss, F6 hit, F7 sunk 2". To give a
            drawing or clues, pass a `History`.
        expect: How the opponent places ships. Give a `Habit`, its name or its path, or
            "sequential".
        strategy: A strategy whose choice you want in `next_shots`.
        seed: The seed of that strategy's random choices.
        threads: The number of threads, by default one for each core. It does not change the answer.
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
    """Finds the chance that 0, 1, 2 or more cells of a region hold a ship.

    `analyze` describes the other arguments.

    Args:
        region: Cells and rectangles, such as "B2:D4" or "A1 C3".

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
    """Returns the chance that each cell holds a ship, for many positions at once.

    The array has the shape (positions, rows, columns), or (rows, columns) for a single `View`. A
    `Recording` has one position for each shot: the position just before that shot.

    Under the classic rules the chances are always exact. Under other rules a hard position may be
    estimated from samples, and a warning then says so.

    Args:
        expect: How the opponent places ships. Give a `Habit`, its name or its path.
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
