"""The limits of play: the best chance within some shots, the worst case, and bounds on the mean."""

from _battlesim import native

from ._arguments import whole
from ._habits import Expected, habit_of
from ._history import Given, spec_of_given
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules, cell_name
from ._settings import Settings, warn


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

    shots: int
    """The further shots that the best strategy needs on its worst layout."""
    layouts: int
    best_shots: list[str]
    """Every next shot that achieves it."""

    def __init__(self, worst: native.WorstCase) -> None:
        super().__init__(worst.report)
        self.shots, self.layouts = worst.shots, worst.layouts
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


def solve_within(
    shots: int,
    *,
    rules: Rules | str,
    given: Given = "",
    expect: Expected = native.DEFAULT_PLACER,
    progress: Progress = None,
) -> BestChance:
    """Finds the best chance to win within so many more `shots`.

    It reaches tiny boards, and late positions on any board. The position is `given` as for `count`.

    >>> solve_within(4, rules=Rules(board=3, fleet=[2])).won
    6
    """
    limit, habit = whole("shots", shots, 1), habit_of("expect", expect)
    with listening(progress) as listener:
        settings = Settings.of(rules, progress=listener)
        best = native.solve_within(settings, spec_of_given(given), habit._native, limit)
    warn(best.warnings)
    return BestChance(best)


def solve_worst(
    *,
    rules: Rules | str,
    given: Given = "",
    expect: Expected = native.DEFAULT_PLACER,
    progress: Progress = None,
) -> WorstCase:
    """Finds the fewest further shots with which some strategy sinks every layout.

    It reaches tiny boards, and late positions on any board. The position is `given` as for `count`.

    >>> solve_worst(rules=Rules(board=3, fleet=[2])).shots
    7
    """
    habit = habit_of("expect", expect)
    with listening(progress) as listener:
        settings = Settings.of(rules, progress=listener)
        worst = native.solve_worst(settings, spec_of_given(given), habit._native)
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
