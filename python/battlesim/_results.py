"""The results of runs and sweeps."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import StrPath, flag, optional_flag, path_of, text_of, whole, wrong_type
from ._report import Report
from ._rules import Rules


class Difference(NamedTuple):
    """One strategy's mean score minus another's.

    Attributes:
        mean: The difference. It is negative if the first strategy needs fewer shots.
        interval: Its 95% interval, or None if the games do not give one.
        p: The p-value for the hypothesis that the two means are equal, or None.
        paired: True if the two strategies were compared game by game, on the same layouts.
    """

    mean: float
    interval: tuple[float, float] | None
    p: float | None
    paired: bool


class Results(Report):
    """The results of a run. `plot` draws "distribution", "won-by" or "means".

    Attributes:
        rules: The rules of the games.
        strategies: The names of the strategies, in the order in which you gave them.
        games: The number of games that each strategy played.
        seed: The seed of the run.
        placer: The name of the placer.
        finished: True if all the planned games were played.
        missed_goal: True if the run reached its limit of `games` before it met `until_precision` or
            `until_decided`.
    """

    rules: Rules
    strategies: list[str]
    games: int
    seed: int
    placer: str
    finished: bool
    missed_goal: bool

    def __init__(self, results: native.Results, why_no_shots: str) -> None:
        super().__init__(results.report())
        self._results, self._why_no_shots = results, why_no_shots
        self.rules = Rules._of(results.rules())
        self.strategies = [name for name, _, _ in results.strategies()]
        self.games, self.seed, self.placer, self.finished, self.missed_goal = results.facts()

    @cached_property
    def shots(self) -> NDArray[np.int32]:
        """The score of every game, as an array with the shape (games, strategies).

        It raises `Error` if the run did not keep the scores. See `keep_scores` in `run`.
        """
        shots = self._results.shots()
        if shots is None:
            raise native.Error(f"{self._why_no_shots}; `distributions` has the counts")
        return shots

    @property
    def distributions(self) -> dict[str, dict[int, int]]:
        """For each strategy, a dict from each score to the number of games with that score."""
        return {name: dict(counts) for name, counts, _ in self._results.strategies()}

    @property
    def worst_games(self) -> dict[str, int | None]:
        """For each strategy, the number of its longest game, which you can pass to `replay`.

        A results file does not record that number, so it is None after `load`.
        """
        return {name: game for name, _, game in self._results.strategies()}

    def difference(self, a: str, b: str, *, adjusted: bool | None = None) -> Difference:
        """Returns the mean score of the strategy named `a` minus that of `b`.

        Args:
            adjusted: True compares the adjusted means, and needs a run with `adjust=True`. False
                compares the plain means. By default you get the difference that the table prints,
                which is adjusted if the run was.
        """
        names = text_of("a", a), text_of("b", b)
        return Difference(*self._results.difference(*names, optional_flag("adjusted", adjusted)))

    def change(self, other: "Results", a: str, b: str) -> Difference:
        """Returns how much larger the gap between two strategies is here than in another run.

        This is `self.difference(a, b)` minus `other.difference(a, b)`, with its interval.
        """
        if not isinstance(other, Results):
            raise wrong_type("other", "Results", other)
        return Difference(*self._results.change(other._results, text_of("a", a), text_of("b", b)))

    def baseline(self, name: str) -> "Results":
        """Returns a copy that measures every gap from the named strategy, not from the best."""
        return Results(self._results.baseline(text_of("name", name)), self._why_no_shots)

    def within(self, limit: int) -> "Results":
        """Returns a copy that also gives the share of games won in at most `limit` shots."""
        return Results(self._results.within(limit_of(limit)), self._why_no_shots)

    def to_csv(self) -> str:
        """Returns the text of the results file."""
        return self._results.to_csv()

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes the results file. To replace a file of other games, pass `overwrite=True`."""
        self._results.save(path_of("path", path), flag("overwrite", overwrite))

    def _figure_tables(self) -> dict[str, str]:
        return dict.fromkeys(["distribution", "won-by", "means"], self.to_csv())


class SweepResults(Report):
    """The results of a sweep, with a row for each setting and strategy.

    `plot` draws "sweep", "gaps" or "board-size".
    """

    def __init__(self, results: native.SweepResults) -> None:
        super().__init__(results.report())
        self._results = results
        self._note = "".join(f"seed {run.facts()[1]}" for run in results.runs()[:1])

    @property
    def runs(self) -> list[Results]:
        """The `Results` of each setting that could be played."""
        return [Results(run, "a sweep keeps no single games") for run in self._results.runs()]

    def baseline(self, name: str) -> "SweepResults":
        """Returns a copy that measures every gap from the named strategy, not from the best."""
        return SweepResults(self._results.baseline(text_of("name", name)))

    def change(self, key: str) -> "SweepResults":
        """Returns a copy that shows how each gap changes with one varied key, such as "touch".

        The settings that differ only in that key form a group. Each setting is compared with the
        first one of its group. The results must already have a baseline.
        """
        return SweepResults(self._results.change(text_of("key", key)))

    def within(self, limit: int) -> "SweepResults":
        """Returns a copy that also gives the share of games won in at most `limit` shots."""
        return SweepResults(self._results.within(limit_of(limit)))

    def to_csv(self) -> str:
        """Returns the text of the results file."""
        return self._results.to_csv()

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes the results file. To replace a file of other games, pass `overwrite=True`."""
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
