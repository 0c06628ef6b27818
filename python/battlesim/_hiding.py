"""Learns an opponent's habit, and finds the best habit to hide by."""

import os
from collections.abc import Mapping

from _battlesim import native

from ._arguments import Count, StrPath, dict_of, whole, wrong_type
from ._habits import Habit
from ._layouts import Layouts
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules
from ._settings import Names, Settings, TableSpec, Where


class Learned(Report):
    """The result of `learn`.

    Attributes:
        habit: The fitted habit. It is uniform if no other habit predicts the layouts better.
        gain: The mean number of shots that `lookahead` saves when it is told the habit. It is
            measured on layouts that were held back from a first fit, so it is None if you gave only
            counts by cell.
        gain_interval: The 95% interval of the gain.
    """

    habit: Habit
    gain: float | None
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
    """The result of `equilibrium`.

    The value of the game is the mean score when both the hider and the shooter play as well as
    possible. `lower` and `upper` bracket it.

    Attributes:
        habit: The best habit that was found for the hider.
        lower: The mean score of the best strategy that was found against `habit`.
        upper: The shooter's mean score on the worst layouts that were found.
        exact: True if `lower` and `upper` are proved and equal. Otherwise both are estimates.
    """

    habit: Habit
    lower: float
    upper: float
    exact: bool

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
    columns: Mapping[str, str] | None = None,
    where: Where | None = None,
    ignore: Names = (),
    count_from: int | None = None,
    seed: int = native.DEFAULT_SEED,
    output: StrPath | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Learned:
    """Fits a habit to the layouts that an opponent has used.

    `History` describes `columns`, `where`, `ignore` and `count_from`, which help to read another
    program's file.

    Args:
        seen: `Layouts`, or how often each cell held a ship, such as {"A1": 12, "B1": 9}. It may
            also be the path of a layouts file, or of a file with the columns `cell,count`.
        rules: By default these are the rules of the `Layouts`, and otherwise the classic rules.
        output: A file in which to save the habit.
        overwrite: Replace that file if it exists.
    """
    source: native.Layouts | StrPath | list[tuple[str, int]]
    match seen:
        case Layouts():
            source, rules = seen._unweighted(), seen.rules if rules is None else rules
        case str() | os.PathLike():
            source = seen
        case Mapping():
            source = [
                (cell, whole(cell, count, 0)) for cell, count in dict_of("seen", seen).items()
            ]
        case _:
            raise wrong_type("seen", "Layouts, a path or counts by cell", seen)
    table = TableSpec.of(columns, where, ignore, count_from)
    if not isinstance(seen, str | os.PathLike):
        table.check_unused()
    with listening(progress) as listener:
        settings = Settings.of(
            native.DEFAULT_RULES if rules is None else rules,
            seed=seed,
            threads=threads,
            progress=listener,
        )
        settings.save_to(output, overwrite)
        return Learned(*native.learn(settings, source, table))


def equilibrium(
    rules: Rules | str = native.DEFAULT_RULES,
    *,
    games: Count = native.DEFAULT_EQUILIBRIUM_GAMES,
    seed: int = native.DEFAULT_SEED,
    output: StrPath | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> GameValue:
    """Finds the best habit to hide by, and the mean score when both sides play their best.

    On a tiny board the answer is exact. On a larger board it is an estimate from a search.

    Args:
        games: The number of games that the whole search may play.
        output: A file in which to save the habit.
        overwrite: Replace that file if it exists.

    >>> round(equilibrium(Rules(board=3, fleet=[2])).lower, 6)
    4.5
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, games=games, seed=seed, threads=threads, progress=listener)
        settings.save_to(output, overwrite)
        return GameValue(*native.equilibrium(settings))
