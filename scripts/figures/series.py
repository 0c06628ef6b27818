"""Reads results files, into the games of each strategy and setting."""

import math
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scipy.stats import t as student

from figures.captions import Caption, adjustment, caption_of, games_in_words
from figures.tables import SETTINGS, BadInput, Row, board_of, read, region_of

RESULTS = ["strategy", "shots", "count"]
NEWEST_FORMAT = 3


@dataclass
class Series:
    """One strategy's games under one set of settings."""

    strategy: str
    settings: dict[str, str]
    counts: Counter[int] = field(default_factory=Counter)
    basis: str = "sample"
    """What the games are evidence of, as in the column of that name."""
    adjusted: tuple[float, float] | None = None
    """The mean with the luck taken out, and the half-width of its interval."""

    def mean(self) -> float:
        return sum(shots * games for shots, games in self.counts.items()) / self.counts.total()

    def volley_size(self) -> int:
        salvo = self.settings.get("salvo", "1")
        if salvo == "ships":
            return self.settings.get("fleet", "").count("+") + 1
        return max(int(salvo), 1) if salvo.isdecimal() else 1

    def best_mean(self) -> float:
        return self.adjusted[0] if self.adjusted else self.mean()

    def half_width(self) -> float:
        """That of battlesim's 95% interval, or NaN where there is none to draw."""
        games, mean = self.counts.total(), self.mean()
        variance = sum((shots - mean) ** 2 * count for shots, count in self.counts.items()) / games
        if listed := re.fullmatch(r"list:([1-9]\d*):([1-9]\d*)", self.basis):
            length, cases = int(listed[1]), int(listed[2])
        else:
            length, cases = games, games
        if not variance or games < length or self.basis in ("exact", "part", "list"):
            return math.nan
        passes, rest = games // length, games % length / length
        bias = math.sqrt(variance * rest * (1 - rest) / (passes * (passes + rest)))
        return float(student.ppf(0.975, cases - 1)) * math.sqrt(variance / (cases - 1)) + bias

    def error_bar(self) -> tuple[float, float]:
        """How far the interval reaches down and up, within what a game can take."""
        mean, half = self.mean(), self.half_width()
        fewest = sum(map(hits_to_sink, re.split("[+,]", self.settings.get("fleet", "1"))))
        board = self.settings.get("board")
        land = region_of(self.settings.get("land", ""), "the land")
        most = math.prod(board_of(board)) - len(land) if board else math.inf
        return min(half, max(mean - fewest, 0)), min(half, max(most - mean, 0))

    def estimate(self, is_adjusted: bool) -> tuple[float, tuple[float, float]]:
        """A mean and its error bar."""
        if is_adjusted and self.adjusted:
            mean, half = self.adjusted
            return mean, (half, half)
        return self.mean(), self.error_bar()


def hits_to_sink(ship: str) -> int:
    """For a length, a rectangle such as 3x2, or a drawing such as .H./XXX."""
    sides = re.findall(r"\d+", ship)
    return math.prod(map(int, sides)) if sides else ship.count("H") or ship.count("X")


def basis_of(row: Row, games: int) -> str:
    placer, told = (row.given(name).lower() for name in ("placer", "basis"))
    if placer == "all" and ("planned" not in row.values or games != row.whole("planned")):
        return "part"
    return told or ("list" if placer.startswith("file:") else "sample")


def check_unpooled(rows: Sequence[Row]) -> None:
    """Refuses another program's table in which rows that do not belong together would be added."""
    earlier: dict[tuple[str | int, ...], Row] = {}
    for row in rows:
        if row.text("strategy").lower().rstrip(":") in ("total", "grand total"):
            raise BadInput(f"{row.place}: this row is a total; delete it")
        score = (row.text("strategy"), row.whole("shots"))
        key: tuple[str | int, ...] = (*score, *row.settings().values())
        twin = earlier.setdefault(key, row)
        for name in sorted(row.values.keys() - {"", *RESULTS, *SETTINGS}):
            if row.values[name] != twin.values.get(name):
                raise BadInput(
                    f"{row.place}: only '{name}' sets this row apart from an earlier one; "
                    "keep the rows of one value, or delete that column to add them up"
                )


def read_results(paths: Sequence[Path]) -> list[Series]:
    everything = []
    for path in paths:
        found: dict[tuple[str, ...], tuple[Series, Row]] = {}
        rows = read([path], RESULTS)
        check_unpooled([row for row in rows if "planned" not in row.values])
        for row in rows:
            if re.fullmatch(r"[\d.,]+e\+?\d+", row.given("seed").lower()):
                raise BadInput(f"{row.place}: a spreadsheet may have rounded the seed")
            settings = row.settings()
            new = Series(row.text("strategy"), settings)
            series, _ = found.setdefault((new.strategy, *settings.values()), (new, row))
            series.counts[row.whole("shots")] += row.whole("count")
            if "format" in row.values and row.whole("format") > NEWEST_FORMAT:
                raise BadInput(f"{row.place}: the format is newer than this script reads")
        for series, row in found.values():
            if "planned" in row.values and series.counts.total() != row.whole("games"):
                raise BadInput(f"{row.place}: the counts do not add up to 'games'; cut short?")
            series.basis = basis_of(row, series.counts.total())
            if row.given("adjusted_high"):
                mean = row.number("adjusted")
                series.adjusted = (mean, row.number("adjusted_high") - mean)
            if "strategies" in row.values and len(found) < row.whole("strategies"):
                print(f"warning: {path} lacks some of its strategies", file=sys.stderr)
        everything += [series for series, _ in found.values() if series.counts.total()]
    if not everything:
        raise BadInput("there are no games to draw")
    return everything


def label(series: Series, names: Sequence[str]) -> str:
    details = ", ".join(
        f"{name} {series.settings[name]}" for name in names if name in series.settings
    )
    return f"{series.strategy} ({details})" if details else series.strategy


def caption_of_games(everything: Sequence[Series], is_adjusted: bool) -> Caption:
    games = games_in_words(series.counts.total() for series in everything)
    settings = [series.settings for series in everything]
    return [*caption_of(settings, f"{games} each"), adjustment(is_adjusted)]
