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
    """This is the result of `learn`."""

    habit: Habit
    """This is the fitted habit. It is uniform if no other habit predicts the layouts better."""
    gain: float | None
    """`lookahead` saves this many shots when it is told the habit.

    The gain is measured on layouts that were held back from a first fit. Counts by cell give None.
    """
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
    """This is the result of `equilibrium`. `lower` and `upper` bracket the value of the game."""

    habit: Habit
    """This is the best habit that was found for the hider."""
    lower: float
    """The best reply that was found needs this many shots against `habit`, on average."""
    upper: float
    """The seeker needs this many shots, on average, on the worst layouts that were found."""
    exact: bool
    """If this is true, `lower` and `upper` are proved and equal. Otherwise both are estimates."""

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
    """Fits a habit to `Layouts`, to a file, or to counts by cell such as `{"A1": 12, "B1": 9}`.

    Args:
        seen: A file must hold layouts, or have the columns `cell,count`.
        rules: The default is the rules of the layouts. If they have none, it is classic.
        columns: This helps to read another program's file, as in `analyze`. So do `where`,
            `ignore` and `count_from`.
        output: The habit is saved in this file. An existing file is replaced only with `overwrite`.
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
    """Finds the hider's best habit, and the value of the game.

    On a tiny board the answer is exact. Elsewhere it comes from a search within a budget of
    `games`. The habit is saved in `output`. An existing file is replaced only with `overwrite`.

    >>> round(equilibrium(Rules(board=3, fleet=[2])).lower, 6)
    4.5
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, games=games, seed=seed, threads=threads, progress=listener)
        settings.save_to(output, overwrite)
        return GameValue(*native.equilibrium(settings))
