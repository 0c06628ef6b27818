"""Finding habits: an opponent's, and the best one."""

import os
from collections.abc import Mapping

from _battlesim import native

from ._habits import Habit
from ._layouts import Layouts
from ._numbers import whole
from ._progress import Progress, listening
from ._report import Report, StrPath
from ._rules import Rules
from ._settings import Settings


class Learned(Report):
    """What `learn` found."""

    habit: Habit
    """It is uniform where nothing else foretells layouts better."""
    gain: float | None
    """The shots that it saves `lookahead`, on layouts that were held back from a first fit."""
    gain_interval: tuple[float, float] | None

    def __init__(
        self,
        report: native.Report,
        habit: native.Habit,
        gain: tuple[float, tuple[float, float] | None] | None,
    ) -> None:
        super().__init__(report)
        self.habit = Habit._of(habit)
        self.gain, self.gain_interval = gain or (None, None)


class GameValue(Report):
    """What `equilibrium` found."""

    habit: Habit
    lower: float
    """The habit's mean against the best reply found."""
    upper: float
    """The seeker's mean on the worst layouts found."""
    exact: bool
    """Whether both are proved, and so equal. Otherwise both are estimates."""

    def __init__(
        self, report: native.Report, habit: native.Habit, ends: list[float], exact: bool
    ) -> None:
        super().__init__(report)
        self.habit, self.exact = Habit._of(habit), exact
        self.lower, self.upper = ends


def learn(
    seen: Layouts | StrPath | Mapping[str, int],
    *,
    rules: Rules | str | None = None,
    seed: int = 1,
    output: StrPath | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Learned:
    """Fits a habit to `Layouts`, to a file, or to counts by cell such as `{"A1": 12, "B1": 9}`.

    Args:
        seen: A file has layouts, or the columns `cell,count`.
        rules: By default those of the layouts, or else classic.
        output: A habit file to write.
    """
    source: native.Layouts | StrPath | list[tuple[str, int]]
    match seen:
        case Layouts():
            source, rules = seen._layouts, rules or seen.rules
        case str() | os.PathLike():
            source = seen
        case Mapping():
            source = [(cell, whole(cell, count, 0)) for cell, count in seen.items()]
        case _:
            raise TypeError(f"give Layouts, a path or counts by cell, not {type(seen).__name__}")
    with listening(progress) as listener:
        settings = Settings.of(rules or "classic", seed=seed, threads=threads, progress=listener)
        settings.output = output
        return Learned(*native.learn(settings, source))


def equilibrium(
    rules: Rules | str = "classic",
    *,
    games: float = 300_000,
    seed: int = 1,
    output: StrPath | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> GameValue:
    """The hider's best habit, and the value of the game.

    It is exact on a tiny board, and elsewhere a search within a budget of `games`. `output` is a
    habit file.

    >>> round(equilibrium(Rules(board=3, fleet=[2])).lower, 6)
    4.5
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, games=games, seed=seed, threads=threads, progress=listener)
        settings.output = output
        return GameValue(*native.equilibrium(settings))
