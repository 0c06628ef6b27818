"""Duels and tournaments."""

from dataclasses import replace

from _battlesim import native

from ._arguments import Count, StrPath, flag, optional_path, path_of, real
from ._faults import Faults
from ._progress import Progress, listening
from ._report import Report
from ._rules import Fleet, Rules, flag_text, rules_of
from ._settings import Names, Placer, Settings, placer_spec, warn
from ._strategies import Strategies, Strategy, spec_of, specs_of


class Standings(Report):
    """These are the results of a contest, with a row for each pair.

    The figures are "cross-table" and "ratings".
    """

    ratings: Report
    """This is the leaderboard, with intervals."""
    lengths: Report
    """This says how many of each pair's games lasted each number of turns."""
    disqualified: dict[str, str]
    """These bots were taken out, each for the reason given."""
    tracebacks: dict[str, str]
    """For each strategy in Python that failed in a tournament, this has its first exception."""
    lead: tuple[float, tuple[float, float]] | None
    """With `until_decided`, this is A's chance of a win less B's, and its interval."""

    def __init__(self, standings: native.Standings) -> None:
        super().__init__(standings.report())
        self._standings = standings
        self.ratings = Report(standings.ratings())
        self.lengths = Report(standings.lengths())
        self.disqualified = dict(standings.disqualified())
        self.lead = standings.lead()
        self.tracebacks = {}
        self._note = f"seed {standings.seed()}"

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes the contest file. Only `overwrite` replaces a file that holds other games."""
        self._standings.save(path_of("path", path), flag("overwrite", overwrite))

    def _figure_tables(self) -> dict[str, str]:
        return {"cross-table": self.render("csv"), "ratings": self.ratings.render("csv")}


def duel(
    a: Strategy,
    b: Strategy,
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    fleet_a: Fleet | None = None,
    fleet_b: Fleet | None = None,
    games: Count | None = None,
    seed: int = native.DEFAULT_SEED,
    placer: Placer | None = None,
    placer_a: Placer | None = None,
    placer_b: Placer | None = None,
    until_decided: bool = False,
    margin: float = native.DEFAULT_DUEL_MARGIN,
    log: StrPath | None = None,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    vouch: Names = (),
    threads: int | None = None,
    progress: Progress = None,
) -> Standings:
    """Plays two-player games of `a` against `b`. Other arguments are as for `run`.

    Args:
        fleet_a: `a` hides these ships, in place of the rules' fleet. `fleet_b` is the same for `b`.
        placer: This says where both fleets lie. By default they lie uniformly, or where a bot puts
            its own.
        placer_a: This says where the fleet of `a` lies. `placer_b` is the same for `b`.
        until_decided: The duel stops once one side is known to win more often, or their chances of
            a win are known to be within `margin` percentage points.
        log: This file gets the shots of every game.
    """
    flags = rules_of(rules).to_dict()
    text_a, text_b = (
        flags["fleet"] if fleet is None else flag_text(name, fleet)
        for name, fleet in [("fleet_a", fleet_a), ("fleet_b", fleet_b)]
    )
    rules = Rules._of(native.Rules(native.DEFAULT_RULES, [*flags.items(), ("fleet", text_a)]))
    placers = [
        None if placer_a is None else placer_spec("placer_a", placer_a),
        None if placer_b is None else placer_spec("placer_b", placer_b),
    ]
    with listening(progress) as listener:
        sides = [spec_of(a, "a"), spec_of(b, "b")]
        settings = Settings.of(rules, sides, placer, games, seed, threads, listener)
        settings.set_goal(None, until_decided, min(real("margin", margin) / 100, 1))
        settings.save_to(output, overwrite)
        settings.set_resume(resume, vouch)
        log = optional_path("log", log)
        return Standings(native.contest(settings, "duel", placers, text_b, log))


def tournament(
    strategies: Strategies,
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count | None = None,
    seed: int = native.DEFAULT_SEED,
    placer: Placer | None = None,
    gauntlet: bool = False,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    vouch: Names = (),
    threads: int | None = None,
    progress: Progress = None,
) -> Standings:
    """Plays a `duel` of every pair, or with `gauntlet` of the first against each of the rest.

    A strategy in Python that raises an exception or chooses an illegal cell forfeits that game,
    and a warning has its first traceback. A bot that cannot start or keeps timing out is
    disqualified, with a warning. With `resume`, an entrant that has changed plays its games again,
    unless it is in `vouch`.
    """
    faults = Faults()
    entrants = [replace(spec, on_fault=faults.record) for spec in specs_of(strategies)]
    with listening(progress) as listener:
        settings = Settings.of(rules, entrants, placer, games, seed, threads, listener)
        settings.save_to(output, overwrite)
        settings.set_resume(resume, vouch)
        kind = "gauntlet" if flag("gauntlet", gauntlet) else "tournament"
        standings = Standings(native.contest(settings, kind, [None, None], None, None))
    standings.tracebacks = faults.tracebacks()
    warn(faults.warnings())
    return standings


def load_standings(path: StrPath) -> Standings:
    """Reads the file of a duel or a tournament."""
    return Standings(native.Standings.load(path_of("path", path)))
