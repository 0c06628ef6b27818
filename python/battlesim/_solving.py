"""Finds the best possible play, or bounds on it."""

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
    """The result of `solve`, which describes the play with the lowest mean score.

    Attributes:
        mean: The mean number of further shots that the best play needs.
        total_shots: The sum of those shots over all the layouts. It is None if the layouts are not
            equally likely.
        layouts: The number of layouts that agree with the position.
        best_shots: If you gave a position, every cell at which the best play can start. The letter
            always names the column.
    """

    mean: float
    total_shots: int | None
    layouts: int
    best_shots: list[str]

    def __init__(self, optimum: native.Optimum) -> None:
        super().__init__(optimum.report)
        self.mean, self.total_shots = optimum.mean, optimum.total_shots
        self.layouts = optimum.layouts
        self.best_shots = [cell_name(*cell) for cell in optimum.best]


class BestChance(Report):
    """The result of `solve_within`, which is the best chance to win within a limit of shots.

    Attributes:
        chance: The chance that the best strategy wins within the limit.
        won: The number of layouts on which it does so. It is None if the layouts are not equally
            likely.
        layouts: The number of layouts that agree with the position.
        best_shots: Every next shot that keeps this chance.
    """

    chance: float
    won: int | None
    layouts: int
    best_shots: list[str]

    def __init__(self, best: native.BestChance) -> None:
        super().__init__(best.report)
        self.chance, self.won, self.layouts = best.chance, best.won, best.layouts
        self.best_shots = [cell_name(*cell) for cell in best.best]


class WorstCase(Report):
    """The result of `solve_worst`, which is the fewest shots that guarantee a win.

    Attributes:
        score: The number of further shots that the best strategy needs on its worst layout.
        layouts: The number of layouts that agree with the position.
        best_shots: Every next shot that keeps this guarantee.
    """

    score: int
    layouts: int
    best_shots: list[str]

    def __init__(self, worst: native.WorstCase) -> None:
        super().__init__(worst.report)
        self.score, self.layouts = worst.shots, worst.layouts
        self.best_shots = [cell_name(*cell) for cell in worst.best]


class Bounds(Report):
    """The result of `solve_bounds`. The lowest possible mean lies between `lower` and `upper`.

    Attributes:
        lower: No strategy has a mean below this. Unless `exact` is True, that holds with 99.9%
            confidence.
        upper: The measured mean of the best built-in strategy.
        upper_interval: The 95% interval of that measurement.
        exact: True if the game was solved. Both bounds are then the lowest possible mean.
    """

    lower: float
    upper: float
    upper_interval: tuple[float, float] | None
    exact: bool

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
    """Finds the lowest mean score that any strategy can have.

    This is possible only on a tiny board, or late in a game. `analyze` describes the arguments, but
    here `expect` cannot be "sequential".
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
    """Finds the best possible chance to win with at most `limit` more shots.

    This is possible only on a tiny board, or late in a game. `shots` and `expect` are as for
    `solve`.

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
    """Finds the fewest further shots with which a strategy can be sure to win.

    This is possible only on a tiny board, or late in a game. `shots` and `expect` are as for
    `solve`.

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
    """Finds a lower and an upper bound on the lowest possible mean score.

    It works on a board of any size. It assumes uniform layouts, and does not take salvo rules.

    >>> solve_bounds(rules=Rules(board=4, fleet=[3])).lower
    5.625
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, seed=seed, threads=threads, progress=listener)
        return Bounds(native.solve_bounds(settings))
