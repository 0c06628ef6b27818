"""Duels and tournaments."""

from _battlesim import native

from ._progress import Progress, listening
from ._report import Report, StrPath
from ._rules import Rules
from ._settings import Placer, Settings, placer_spec, warn
from ._strategies import Strategies, Strategy, spec_of, specs_of


class Standings(Report):
    """A contest: a row for each pair. Figures: cross-table and ratings."""

    ratings: Report
    """The leaderboard, with intervals."""
    disqualified: dict[str, str]
    """The bots that were taken out, and why."""
    lead: tuple[float, tuple[float, float]] | None
    """With `until_decided`, A's chance of a win less B's, and its interval."""

    def __init__(self, standings: native.Standings) -> None:
        super().__init__(standings.report())
        self._standings = standings
        self.ratings = Report(standings.ratings())
        self.disqualified = dict(standings.disqualified())
        self.lead = standings.lead()

    def save(self, path: StrPath) -> None:
        """Writes the contest file."""
        self._standings.save(path)

    def _figure_tables(self) -> dict[str, str]:
        return {"cross-table": self.render("csv"), "ratings": self.ratings.render("csv")}

    def _warnings(self) -> list[str]:
        out = [f"{name} is disqualified: {reason}" for name, reason in self.disqualified.items()]
        return [*out, *filter(None, [self._standings.caveat()])]


def duel(
    a: Strategy,
    b: Strategy,
    *,
    rules: Rules | str = "classic",
    games: float | None = None,
    seed: int = 1,
    placer: Placer | None = None,
    placer_a: Placer | None = None,
    placer_b: Placer | None = None,
    until_decided: bool = False,
    margin: float = 0.5,
    log: StrPath | None = None,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Standings:
    """Plays two-player games of `a` against `b`. Other arguments are as for `run`.

    Args:
        placer: Where both fleets lie; by default uniformly, or where a bot puts its own.
        placer_a: Where the fleet of `a` lies; likewise `placer_b`.
        until_decided: Stops once one side is known to win more often, or their chances of a win
            to be within `margin` percentage points.
        log: A file for the shots of every game.
    """
    placers = [None if own is None else placer_spec(own) for own in (placer_a, placer_b)]
    with listening(progress) as listener:
        sides = [spec_of(a), spec_of(b)]
        settings = Settings.of(rules, sides, placer, games, seed, threads, listener)
        settings.margin = min(margin / 100, 1) if until_decided else None
        settings.save_to(output, resume, overwrite)
        standings = Standings(native.contest(settings, "duel", placers, log))
    warn(standings._warnings())
    return standings


def tournament(
    strategies: Strategies,
    *,
    rules: Rules | str = "classic",
    games: float | None = None,
    seed: int = 1,
    placer: Placer | None = None,
    gauntlet: bool = False,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Standings:
    """Plays a `duel` of every pair, or with `gauntlet` of the first against each of the rest.

    A bot that cannot start or keeps timing out is disqualified, with a warning.
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, specs_of(strategies), placer, games, seed, threads, listener)
        settings.save_to(output, resume, overwrite)
        kind = "gauntlet" if gauntlet else "tournament"
        standings = Standings(native.contest(settings, kind, [None, None], None))
    warn(standings._warnings())
    return standings


def load_standings(path: StrPath) -> Standings:
    """Reads the file of a duel or a tournament."""
    return Standings(native.Standings.load(path))
