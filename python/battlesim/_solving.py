"""The limits of play: the best chance within some shots, the worst case, and bounds on the mean."""

from collections.abc import Mapping

from _battlesim import native

from ._arguments import StrPath, whole
from ._habits import Expected, Habit, habit_of
from ._history import Letters, ShotsOrHistory, history_of
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules, cell_name
from ._settings import Names, Settings, Where, warn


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


class BestChance(Report):
    """The most that any strategy can win within a number of shots."""

    chance: float
    """The chance that the best strategy wins in time."""
    won: int | None
    """How many of the `layouts` it sinks in time, if they are equally likely."""
    layouts: int
    best_shots: list[str]
    """Every next shot that achieves it."""

    def __init__(self, best: native.BestChance) -> None:
        super().__init__(best.report)
        self.chance, self.won, self.layouts = best.chance, best.won, best.layouts
        self.best_shots = [cell_name(*cell) for cell in best.best]


class WorstCase(Report):
    """The fewest shots that are enough for every layout."""

    score: int
    """The further shots that the best strategy needs on its worst layout."""
    layouts: int
    best_shots: list[str]
    """Every next shot that achieves it."""

    def __init__(self, worst: native.WorstCase) -> None:
        super().__init__(worst.report)
        self.score, self.layouts = worst.shots, worst.layouts
        self.best_shots = [cell_name(*cell) for cell in worst.best]


class Bounds(Report):
    """The range in which the least possible mean lies."""

    lower: float
    """No strategy has a lower mean. Unless it is `exact`, this holds with 99.9% confidence."""
    upper: float
    """The measured mean of the best built-in strategy."""
    upper_interval: tuple[float, float] | None
    """The 95% interval of that measurement."""
    exact: bool
    """Whether the game is solved, so that both ends are the least possible mean."""

    def __init__(self, bounds: native.Bounds) -> None:
        super().__init__(bounds.report)
        self.lower, self.upper, self.exact = bounds.lower, bounds.upper, bounds.exact
        self.upper_interval = bounds.upper_interval


def solve(
    shots: ShotsOrHistory | None = None,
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


def solve_within(
    limit: int,
    *,
    rules: Rules | str,
    shots: ShotsOrHistory = "",
    expect: Expected = native.DEFAULT_PLACER,
    progress: Progress = None,
) -> BestChance:
    """Finds the best chance to win within so many more `shots`.

    It reaches tiny boards, and late positions on any board. The position is `given` as for `count`.

    >>> solve_within(4, rules=Rules(board=3, fleet=[2])).won
    6
    """
    limit, habit = whole("limit", limit), habit_of("expect", expect)
    with listening(progress) as listener:
        settings = Settings.of(rules, progress=listener)
        best = native.solve_within(settings, history_of(shots), habit._native, limit)
    warn(best.warnings)
    return BestChance(best)


def solve_worst(
    *,
    rules: Rules | str,
    shots: ShotsOrHistory = "",
    expect: Expected = native.DEFAULT_PLACER,
    progress: Progress = None,
) -> WorstCase:
    """Finds the fewest further shots with which some strategy sinks every layout.

    It reaches tiny boards, and late positions on any board. The position is `given` as for `count`.

    >>> solve_worst(rules=Rules(board=3, fleet=[2])).score
    7
    """
    habit = habit_of("expect", expect)
    with listening(progress) as listener:
        settings = Settings.of(rules, progress=listener)
        worst = native.solve_worst(settings, history_of(shots), habit._native)
    warn(worst.warnings)
    return WorstCase(worst)


def solve_bounds(
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    seed: int = native.DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress = None,
) -> Bounds:
    """Bounds the least possible mean against uniform layouts, under any rules with single shots.

    >>> solve_bounds(rules=Rules(board=4, fleet=[3])).lower
    5.625
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, seed=seed, threads=threads, progress=listener)
        return Bounds(native.solve_bounds(settings))
