"""Where a strategy or a player loses shots."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from _battlesim import native

from ._arguments import Count, StrPath, flag, optional_path, real, whole
from ._habits import Expected
from ._history import Letters, are_rows_lettered
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules
from ._settings import Names, Placer, Settings, TableSpec, Where, expected_placer
from ._strategies import Strategies, Strategy, StrategySpec, spec_of, specs_of


class Mistake(NamedTuple):
    """This is a turn that cost many shots."""

    player: str
    game: str
    shot: int
    """This is the number of its first shot, from 1."""
    position: str
    """This text has the shots before it, as `analyze` and `View` take them."""
    fired: list[str]
    reference: list[str]
    """The reference would fire at these cells."""
    loss: float
    """It is measured on other layouts than those by which the turn was picked."""
    error: float
    """This is the standard error of the loss."""


class Losses(Report):
    """This has a row for each part of each player's games. Its figure is "losses"."""

    per_shot: Report
    """This has a row for each shot of a file. It has none for a strategy."""
    mistakes: list[Mistake]
    """These positions cost the most."""

    def __init__(
        self, report: native.Report, per_shot: native.Report, mistakes: list[Mistake]
    ) -> None:
        super().__init__(report)
        self.per_shot, self.mistakes = Report(per_shot), mistakes

    def _figure_tables(self) -> dict[str, str]:
        return {"losses": self.render("csv")}


@dataclass
class ReviewSpec:
    against: StrategySpec
    worst: int
    standard_error: float
    file: str | None
    rows_lettered: bool
    table: TableSpec
    per_shot: str | None


def review(
    strategies: Strategies | os.PathLike[str] | None = None,
    *,
    file: StrPath | None = None,
    against: Strategy = native.DEFAULT_REFERENCE,
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count | None = None,
    seed: int = native.DEFAULT_SEED,
    placer: Placer | None = None,
    adjust: bool = False,
    until_precision: float | None = None,
    expect: Expected | None = None,
    letters: Letters = "columns",
    columns: Mapping[str, str] | None = None,
    where: Where | None = None,
    ignore: Names = (),
    count_from: int | None = None,
    worst: int = native.DEFAULT_REVIEW_WORST,
    standard_error: float = native.DEFAULT_STANDARD_ERROR,
    output: StrPath | None = None,
    per_shot: StrPath | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Losses:
    """Says where some strategies, or the players of a file, lose shots against a reference.

    A shot's loss is how much longer it makes the game, if the reference plays on from there, with
    no credit or blame for luck. Other arguments are as for `run`, or for a file as for `analyze`.

    Args:
        strategies: Give one, a list, or a dict that names them. A Path stands for `file`.
        file: This is a shots file of one or many games, or a saved game.
        against: This is the reference, which may be any strategy but a bot.
        games: Each strategy plays so many games, 10,000 by default.
        until_precision: The review stops once the total's interval is within so many shots of it.
        expect: This says how the opponents in a file hide: a habit, or "sequential".
        worst: So many of the costliest positions are looked for.
        standard_error: The loss of a single shot is measured this precisely.
        output: This file gets the table of the losses.
        per_shot: This file gets the table of a file's shots.
    """
    if isinstance(strategies, os.PathLike):
        if file is not None:
            raise native.InputError("give one file")
        strategies, file = None, strategies
    if (strategies is None) == (file is None):
        raise native.InputError("give either `strategies` or a `file` to review")
    rows_lettered = are_rows_lettered(letters)
    table = TableSpec.of(columns, where, ignore, count_from)
    if file is None:
        table.check_unused()
        if expect is not None or per_shot is not None or rows_lettered:
            raise native.InputError("`expect`, `letters` and `per_shot` are for a file")
        if games is None and until_precision is None:
            games = native.DEFAULT_REVIEW_GAMES
    else:
        if adjust or any(value is not None for value in (games, placer, until_precision)):
            message = "`games`, `placer`, `adjust` and `until_precision` are for strategies"
            raise native.InputError(message)
        if expect is not None:
            placer = expected_placer(expect)
    spec = ReviewSpec(
        spec_of(against, "against"),
        whole("worst", worst, 0),
        real("standard_error", standard_error),
        optional_path("file", file),
        rows_lettered,
        table,
        optional_path("per_shot", per_shot),
    )
    with listening(progress) as listener:
        specs = [] if strategies is None else specs_of(strategies)
        settings = Settings.of(rules, specs, placer, games, seed, threads, listener)
        settings.adjust = flag("adjust", adjust)
        settings.set_goal(until_precision, False, native.DEFAULT_MARGIN)
        settings.save_to(output, overwrite)
        report, by_shot, mistakes = native.review(settings, spec)
    losses = Losses(report, by_shot, [Mistake(*mistake) for mistake in mistakes])
    losses._note = f"seed {settings.seed}, {'adjusted for luck' if adjust else 'not adjusted'}"
    return losses
