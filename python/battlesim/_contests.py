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
    """The results of a duel or a tournament, with a row for each pair of strategies.

    `plot` draws "cross-table" or "ratings".

    Attributes:
        ratings: The leaderboard, with each strategy's rating and its interval.
        lengths: For each pair, how many games lasted each number of turns.
        disqualified: The name of each bot that was removed from the tournament, with the reason.
        tracebacks: The name of each Python strategy that failed in the tournament, with the
            traceback of its first fault.
        lead: After `until_decided`, A's chance of a win minus B's, with the interval of that
            difference. Otherwise it is None.
    """

    ratings: Report
    lengths: Report
    disqualified: dict[str, str]
    tracebacks: dict[str, str]
    lead: tuple[float, tuple[float, float]] | None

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
        """Writes the contest file. To replace a file of other games, pass `overwrite=True`."""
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
    """Plays two-player games between the strategies `a` and `b`.

    `run` describes the arguments that are not listed here.

    Args:
        fleet_a: The ships that `a` hides, if they differ from the fleet of the rules.
        fleet_b: The same for `b`.
        placer: How both sides place their ships. By default a bot may place its own, and any other
            fleet is placed uniformly.
        placer_a: How `a` places its ships.
        placer_b: The same for `b`.
        until_decided: Stop as soon as one side is known to win more often, or the two chances of a
            win are known to differ by less than `margin`.
        margin: A difference that is too small to matter, in percentage points.
        log: A file in which to write the shots of every game.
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
    """Plays a duel between every pair of the strategies, and rates them.

    If a Python strategy raises an exception, calls `sys.exit` or chooses an illegal cell, it
    forfeits that game and the tournament goes on. A warning then shows its first traceback. A bot
    that cannot start, or that keeps running out of time, is disqualified with a warning.

    `run` describes the arguments that are not listed here.

    Args:
        games: The number of games for each pair.
        gauntlet: Play only the first strategy against each of the others.
        resume: Go on from the file `output`. A strategy that has changed plays all its games again,
            unless you name it in `vouch`.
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
    """Reads the file that a duel or a tournament saved."""
    return Standings(native.Standings.load(path_of("path", path)))
