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
    """A turn that lost many shots, compared with the choice of the reference strategy.

    Attributes:
        player: The name of the strategy or the player.
        game: The name or the number of the game.
        shot: The number of the turn's first shot, from 1.
        position: The shots before the turn, as text that `analyze` and `View` accept.
        fired: The cells that the player shot.
        reference: The cells that the reference would have shot.
        loss: The number of shots that the turn is expected to add to the game. It is measured on
            fresh layouts, so picking the worst turns does not inflate it.
        error: The standard error of the loss.
    """

    player: str
    game: str
    shot: int
    position: str
    fired: list[str]
    reference: list[str]
    loss: float
    error: float


class Losses(Report):
    """The result of `review`. `plot` draws "losses".

    It has a row for each player and each part of the game, such as searching or finishing.

    Attributes:
        per_shot: A table with a row for each shot of the file. It is empty in a review of
            strategies.
        mistakes: The turns that lost the most.
    """

    per_shot: Report
    mistakes: list[Mistake]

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
    """Shows where strategies, or the players in a file, lose shots against a reference strategy.

    The loss of a shot is the number of shots that it is expected to add to the game, if the
    reference plays on from there. A shot gets no credit or blame for its luck.

    `run` describes the other arguments for strategies. `History` describes those for reading a
    file.

    Args:
        strategies: The strategies to review, as for `run`. A `Path` here is taken as `file`.
        file: A shots file with one or many games, or a saved game, to review in place of
            strategies.
        against: The reference. It may be any strategy except a bot.
        games: The number of games for each strategy, by default 10,000.
        until_precision: Stop as soon as the 95% interval of the total loss reaches at most this
            many shots to each side.
        expect: How the opponents in the file placed their ships. Give a `Habit`, its name or its
            path, or "sequential".
        worst: The number of mistakes to look for.
        standard_error: How precisely to measure the loss of a single shot.
        output: A file in which to save the table of losses.
        per_shot: A file in which to save the loss of each shot of `file`.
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
