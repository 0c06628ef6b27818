"""These classes hold the results of runs and sweeps."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import StrPath, flag, optional_flag, path_of, text_of, whole, wrong_type
from ._report import Report
from ._rules import Rules


class Difference(NamedTuple):
    """A difference is one strategy's mean minus another's.

    `interval` is its 95% interval, and `p` is its p-value. Each is None if it is not available.
    """

    mean: float
    interval: tuple[float, float] | None
    p: float | None
    paired: bool


class Results(Report):
    """These are the results of a run. `plot` draws "distribution", "won-by" or "means"."""

    rules: Rules
    strategies: list[str]
    """These are the strategies' names, in the order given."""
    games: int
    """Each strategy played this many games."""
    seed: int
    placer: str
    finished: bool
    """This is true if the results hold all the games that were planned."""
    missed_goal: bool
    """This is true if `games` ran out before `until_precision` or `until_decided` was met."""

    def __init__(self, results: native.Results, why_no_shots: str) -> None:
        super().__init__(results.report())
        self._results, self._why_no_shots = results, why_no_shots
        self.rules = Rules._of(results.rules())
        self.strategies = [name for name, _, _ in results.strategies()]
        self.games, self.seed, self.placer, self.finished, self.missed_goal = results.facts()

    @cached_property
    def shots(self) -> NDArray[np.int32]:
        """Gives each game's shots to win, as an array of games by strategies.

        It raises `Error` if they were not kept.
        """
        shots = self._results.shots()
        if shots is None:
            raise native.Error(f"{self._why_no_shots}; `distributions` has the counts")
        return shots

    @property
    def distributions(self) -> dict[str, dict[int, int]]:
        """Says, for each strategy, how many games took each number of shots."""
        return {name: dict(counts) for name, counts, _ in self._results.strategies()}

    @property
    def worst_games(self) -> dict[str, int | None]:
        """Gives the number of each strategy's longest game, which you can pass to `replay`.

        A results file does not record that number, so it is None after `load`.
        """
        return {name: game for name, _, game in self._results.strategies()}

    def difference(self, a: str, b: str, *, adjusted: bool | None = None) -> Difference:
        """Gives the mean of strategy `a` minus that of `b`, as the table prints it.

        With `adjusted=False` the luck is left in. With `adjusted=True` it is taken out, which needs
        a run with `adjust`.
        """
        names = text_of("a", a), text_of("b", b)
        return Difference(*self._results.difference(*names, optional_flag("adjusted", adjusted)))

    def change(self, other: "Results", a: str, b: str) -> Difference:
        """Gives `difference(a, b)` in these results minus that in `other`, of another setting."""
        if not isinstance(other, Results):
            raise wrong_type("other", "Results", other)
        return Difference(*self._results.change(other._results, text_of("a", a), text_of("b", b)))

    def baseline(self, name: str) -> "Results":
        """Gives a copy whose gaps are measured from the named strategy, in place of the best."""
        return Results(self._results.baseline(text_of("name", name)), self._why_no_shots)

    def within(self, limit: int) -> "Results":
        """Gives a copy whose summary adds the share of games won in at most `shots` shots."""
        return Results(self._results.within(limit_of(limit)), self._why_no_shots)

    def to_csv(self) -> str:
        """Gives the text of the results file."""
        return self._results.to_csv()

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes the results file. Only `overwrite` replaces a file that holds other games."""
        self._results.save(path_of("path", path), flag("overwrite", overwrite))

    def _figure_tables(self) -> dict[str, str]:
        return dict.fromkeys(["distribution", "won-by", "means"], self.to_csv())


class SweepResults(Report):
    """The results of a sweep have a row for each setting and strategy.

    `plot` draws "sweep", "gaps" or "board-size".
    """

    def __init__(self, results: native.SweepResults) -> None:
        super().__init__(results.report())
        self._results = results
        self._note = "".join(f"seed {run.facts()[1]}" for run in results.runs()[:1])

    @property
    def runs(self) -> list[Results]:
        """Gives the results of each setting that could be played."""
        return [Results(run, "a sweep keeps no single games") for run in self._results.runs()]

    def baseline(self, name: str) -> "SweepResults":
        """Gives a copy whose gaps are measured from the named strategy, in place of the best."""
        return SweepResults(self._results.baseline(text_of("name", name)))

    def change(self, key: str) -> "SweepResults":
        """Gives a copy that shows how each gap changes with a `key` such as "touch".

        Settings that differ only in `key` form a group. Each is compared with the first of its
        group. The results must have a baseline.
        """
        return SweepResults(self._results.change(text_of("key", key)))

    def within(self, limit: int) -> "SweepResults":
        """Gives a copy whose summary adds the share of games won in at most `shots` shots."""
        return SweepResults(self._results.within(limit_of(limit)))

    def to_csv(self) -> str:
        """Gives the text of the results file."""
        return self._results.to_csv()

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes the results file. Only `overwrite` replaces a file that holds other games."""
        self._results.save(path_of("path", path), flag("overwrite", overwrite))

    def _figure_tables(self) -> dict[str, str]:
        table = self.render("csv")
        return {"sweep": table, "gaps": table, "board-size": self.to_csv()}


def limit_of(limit: int) -> int:
    return whole("limit", limit, 1, 2**32 - 1)


def from_file(results: native.Results) -> Results:
    return Results(results, "a results file has no single games")


def load(path: StrPath) -> Results:
    """Reads the results file of a run."""
    return from_file(native.Results.load(path_of("path", path)))


def load_sweep(path: StrPath) -> SweepResults:
    """Reads the results file of a sweep."""
    return SweepResults(native.SweepResults.load(path_of("path", path)))
