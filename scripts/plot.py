#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = ["matplotlib>=3.7", "scipy>=1.10"]
# ///
"""Draws figures from battlesim's CSV files.

It is one file so that `uv run`, `pipx run` and a plain copy of it all work.
"""

import argparse
import csv
import itertools
import math
import re
import sys
import textwrap
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter
from scipy.stats import t as student

# Okabe and Ito's palette for colour-blind readers; lines and markers differ as well.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
LINES = ["-", "--", "-.", ":"]
MARKERS = "os^DvP"
SETTINGS = ["board", "fleet", "touch", "reveal", "salvo", "land", "placer", "seed"]
RESULTS = ["strategy", "shots", "count"]
MOST_PANELS = 64
NEWEST_FORMAT = 3
LAND_COLOUR = "#B5D6A7"

Cell = tuple[int, int]


class BadInput(Exception):
    pass


@dataclass
class Row:
    place: str
    values: dict[str, str]

    def given(self, column: str) -> str:
        """A value that may be missing or empty. R writes an empty one as NA."""
        return "" if self.values.get(column, "") in ("", "NA") else self.text(column)

    def text(self, column: str) -> str:
        if not self.values.get(column):
            raise BadInput(f"{self.place}: '{column}' has no value; is the file cut short?")
        if "\N{REPLACEMENT CHARACTER}" in self.values[column]:
            raise BadInput(f"{self.place}: '{column}' is not in UTF-8; save the file as UTF-8")
        return self.values[column]

    def settings(self) -> dict[str, str]:
        """Each in one spelling: in lower case but for land and drawn ships, and with 2.00 as 2."""
        names = [name for name in SETTINGS if name in self.values]
        texts = {name: self.text(name).lower() for name in names if name != "land"}
        if "fleet" in texts:
            texts["fleet"] = re.sub(r"(?<!\d)[xh]", lambda mark: mark[0].upper(), texts["fleet"])
        if "land" in names:
            texts["land"] = self.given("land").upper() or "none"
        return {name: re.sub(r"^(\d+)[.,]00?$", r"\1", texts[name]) for name in names}

    def number(self, column: str) -> float:
        text = self.text(column)
        if not re.fullmatch(r"\d+([.,]\d*)?([eE][-+]?\d+)?", text):
            raise BadInput(f"{self.place}: '{column}' is {text!r}, which is not a plain number")
        return float(text.replace(",", "."))

    def signed(self, column: str) -> float:
        text = self.text(column)
        size = Row(self.place, {column: text.removeprefix("-")}).number(column)
        return -size if text.startswith("-") else size

    def error_bar(self, middle: str, interval: str) -> tuple[float, float]:
        """How far the columns `interval`_low and _high reach down and up, or NaN."""
        if not self.given(f"{interval}_low"):
            return math.nan, math.nan
        value, low, high = map(self.signed, [middle, f"{interval}_low", f"{interval}_high"])
        return max(value - low, 0), max(high - value, 0)

    def whole(self, column: str) -> int:
        # 1,000 and 1.000 mean different numbers in different countries.
        if re.search(r"[.,]\d{3}$", self.text(column)) or not self.number(column).is_integer():
            raise BadInput(f"{self.place}: write '{column}' as a whole number in plain digits")
        return int(self.number(column))

    def cell(self, column: str) -> Cell:
        return cell_of(self.text(column), self.place)

    def ship(self) -> list[Cell]:
        """The cells in a row of a layouts file."""
        if self.given("cells"):
            return list(region_of(self.text("cells"), self.place))
        (left, top), (right, bottom) = sorted([self.cell("from"), self.cell("to")])
        if left != right and top != bottom:
            raise BadInput(f"{self.place}: the ship is bent")
        return list(itertools.product(range(left, right + 1), range(top, bottom + 1)))


def cell_of(text: str, place: str) -> Cell:
    """Its column and its row, from 0."""
    letters, digits = (re.findall(part, text) for part in ("[A-Za-z]", r"\d+"))
    if len(letters) != 1 or len(digits) != 1 or not 1 <= int(digits[0]) <= 26:
        raise BadInput(f"{place}: {text!a} is not a cell")
    return ord(letters[0].upper()) - ord("A"), int(digits[0]) - 1


def region_of(text: str, place: str) -> set[Cell]:
    """Cells and rectangles, such as B2 E5:F6."""
    cells: set[Cell] = set()
    for word in re.findall(r"[^\s,+]+", text) if text.lower() != "none" else []:
        corners = [cell_of(corner, place) for corner in word.split(":")]
        sides = [range(min(side), max(side) + 1) for side in zip(*corners, strict=True)]
        cells.update(itertools.product(sides[0], sides[1]))
    return cells


def hits_to_sink(ship: str) -> int:
    """For a length, a rectangle such as 3x2, or a drawing such as .H./XXX."""
    sides = re.findall(r"\d+", ship)
    return math.prod(map(int, sides)) if sides else ship.count("H") or ship.count("X")


def read(paths: Sequence[Path], required: Sequence[str]) -> list[Row]:
    """The rows of tables as people and spreadsheets save them."""
    return [row for path in paths for row in read_file(path, required)]


def read_file(path: Path, required: Sequence[str]) -> list[Row]:
    data = path.read_bytes()
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    # What cannot be decoded is refused only where it is used.
    lines = data.decode(encoding, errors="replace").splitlines()
    seen: list[str] = []
    for start, delimiter in itertools.product(range(min(len(lines), 100)), ",;\t"):
        reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
        names = [name.strip().lower() for name in next(reader)]
        if set(required) <= set(names):
            break
        seen = max(seen, names, key=len)
    else:
        wanted, found = ", ".join(required), textwrap.shorten(repr(seen), 200)
        raise BadInput(f"{path}: found no header row with the columns {wanted}; it has {found}")
    rows = []
    for record in reader:
        values = [value.strip() for value in record]
        place = f"{path}, line {start + reader.line_num}"
        as_names = [value.lower().lstrip("\ufeff") for value in values]
        if set(required) <= set(as_names):  # Files that were joined end to end.
            names = as_names
        elif any(values[len(names) :]):
            raise BadInput(f"{place}: the row has more values than the header has columns")
        # R names even an empty row, in a column with no heading.
        elif set(values if names[0] else values[1:]) - {"", "NA"}:
            rows.append(Row(place, dict(itertools.zip_longest(names, values, fillvalue=""))))
    if not rows:
        raise BadInput(f"{path}: there is no row below the header")
    return rows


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


def differing(everything: Sequence[Series]) -> list[str]:
    return [name for name in SETTINGS if len({one.settings.get(name) for one in everything}) > 1]


def label(series: Series, names: Sequence[str]) -> str:
    details = ", ".join(
        f"{name} {series.settings[name]}" for name in names if name in series.settings
    )
    return f"{series.strategy} ({details})" if details else series.strategy


def caption(everything: Sequence[Series]) -> str:
    varied, first = differing(everything), everything[0].settings
    shared = [f"{name} {value}" for name, value in first.items() if name not in varied]
    fewest, most = (pick(one.counts.total() for one in everything) for pick in (min, max))
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    return ", ".join([*shared, f"{games} games each"])


def styles() -> Iterator[dict[str, Any]]:
    for colour, line in zip(itertools.cycle(COLOURS), itertools.cycle(LINES)):
        yield {"color": colour, "linestyle": line}


def curves(axes: Axes, paths: Sequence[Path], cumulative: bool) -> str:
    everything = sorted(read_results(paths), key=Series.mean)
    for series, style in zip(everything, styles(), strict=False):
        step = series.volley_size()
        shots = sorted(
            {*range(min(series.counts) - step, max(series.counts), step), *series.counts}
        )
        shares = [series.counts[number] / series.counts.total() for number in shots]
        heights = list(itertools.accumulate(shares)) if cumulative else shares
        name = label(series, differing(everything))
        axes.step(shots, heights, where="post" if cumulative else "mid", label=name, **style)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.25)
    axes.legend()
    return caption(everything)


def distribution(axes: Axes, paths: Sequence[Path]) -> str:
    """Shots to win"""
    axes.set(xlabel="shots to win", ylabel="share of games")
    return curves(axes, paths, cumulative=False)


def won_by(axes: Axes, paths: Sequence[Path]) -> str:
    """Chance of having won by shot N"""
    axes.set(xlabel="shot N", ylabel="share of games won by then")
    return curves(axes, paths, cumulative=True)


def draw_mean(
    axes: Axes, point: tuple[float, float], bar: tuple[float, float], is_adjusted: bool
) -> None:
    """`bar` is how far the interval reaches down and up."""
    mean, (down, up) = point[0], bar
    name, marker = ("luck taken out", "D") if is_adjusted else ("plain", "o")
    style: dict[str, Any] = {"color": COLOURS[is_adjusted], "capsize": 4, "markersize": 4}
    axes.errorbar(*point, xerr=[[down], [up]], fmt=marker, label=name, **style)
    half = max(bar)
    digits = 2 if math.isnan(half) else max(1, 1 - math.floor(math.log10(half)))
    text = f"{mean:.{digits}f}"
    if down == up:
        text += f" ± {half:.{digits}f}"
    elif not math.isnan(half):
        text += f" ({mean - down:.{digits}f} to {mean + up:.{digits}f})"
    offset = (0, -16 if is_adjusted else 8)
    axes.annotate(text, point, offset, textcoords="offset points", ha="center")


def means(axes: Axes, paths: Sequence[Path]) -> str:
    """Mean shots to win"""
    everything = sorted(read_results(paths), key=Series.best_mean, reverse=True)
    for height, series in enumerate(everything):
        apart = 0.1 if series.adjusted else 0
        draw_mean(axes, (series.mean(), height + apart), series.error_bar(), is_adjusted=False)
        if series.adjusted:
            mean, half = series.adjusted
            draw_mean(axes, (mean, height - apart), (half, half), is_adjusted=True)
    has_adjusted = any(series.adjusted for series in everything)
    if has_adjusted:
        handles, kinds = axes.get_legend_handles_labels()
        by_kind = dict(zip(kinds, handles, strict=True))
        axes.legend(by_kind.values(), by_kind.keys(), loc="upper right")
    names = [textwrap.fill(label(series, differing(everything)), 32) for series in everything]
    lines = sum(name.count("\n") + (4 if has_adjusted else 2) for name in names)
    axes.figure.figure.set_figheight(max(4.8, 0.22 * lines))
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="mean shots to win, with its 95% interval", ylabel="strategy")
    axes.set_ylim(-0.5, len(names) - 0.3)
    axes.margins(x=0.22)
    axes.grid(alpha=0.25, axis="x")
    return caption(everything)


def board_of(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"(\d\d?)(?:x(\d\d?))?", text.lower())):
        raise BadInput(f"{text!r} is not a board")
    return int(sides[1]), int(sides[2] or sides[1])


def board_size(axes: Axes, paths: Sequence[Path]) -> str:
    """Mean shots to win, by board size"""
    everything = read_results(paths)
    boards = [board_of(series.settings.get("board", "")) for series in everything]
    square = all(width == height for width, height in boards)
    varied = [name for name in differing(everything) if name not in ("board", "seed")]
    lines: dict[str, list[tuple[int, float, float, float]]] = {}
    for series, (width, height) in zip(everything, boards, strict=True):
        point = (width if square else width * height, series.mean(), *series.error_bar())
        lines.setdefault(label(series, varied), []).append(point)
    for (name, points), style, marker in zip(lines.items(), styles(), itertools.cycle(MARKERS)):
        sizes, heights, *bars = zip(*sorted(points), strict=True)
        axes.errorbar(sizes, heights, bars, label=name, marker=marker, capsize=3, **style)
    axes.set_xlabel("side of the board, in cells" if square else "cells on the board")
    axes.set_ylabel("mean shots to win, with its 95% interval")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.25)
    axes.legend()
    return caption(everything)


@dataclass
class Point:
    """One strategy's figure under one setting of a sweep."""

    strategy: str
    settings: dict[str, str]
    value: float
    bar: tuple[float, float]


def table_points(rows: Sequence[Row], middle: str, interval: str) -> list[Point]:
    points = []
    for row in rows:
        settings = row.settings()
        if row.given(middle):
            bar = row.error_bar(middle, interval)
            points.append(Point(row.text("strategy"), settings, row.signed(middle), bar))
    if not points:
        raise BadInput("there are no games to draw")
    return points


def dimensions(points: Sequence[Point]) -> list[list[str]]:
    """The settings that vary. Those that change only together, as in presets, are one dimension."""

    def count(names: Sequence[str]) -> int:
        return len({tuple(map(point.settings.get, names)) for point in points})

    found: list[list[str]] = []
    for name in (name for name in SETTINGS if count([name]) > 1):
        for names in found:
            # A grid may lack a few settings, which could not be played.
            if count([*names, name]) <= 0.75 * count(names) * count([name]):
                names.append(name)
                break
        else:
            found.append([name])
    return found


def place_of(point: Point, names: Sequence[str]) -> str:
    return ", ".join(f"{name} {point.settings.get(name, '?')}" for name in names)


def draw_panel(
    axes: Axes, points: Sequence[Point], across: list[str], ticks: list[str], looks: dict[str, Any]
) -> None:
    for strategy, look in looks.items():
        own = {place_of(point, across): point for point in points if point.strategy == strategy}
        # A setting that could not be played breaks the line.
        heights = [own[tick].value if tick in own else math.nan for tick in ticks]
        bars = [own[tick].bar if tick in own else (0, 0) for tick in ticks]
        reach = list(zip(*bars, strict=True))
        axes.errorbar(range(len(ticks)), heights, reach, label=strategy, capsize=2, **look)
    texts = [re.sub(r"(^|, )\w+ ", "\n", tick).strip() for tick in ticks]
    is_crowded = sum(len(max(text.split("\n"), key=len)) for text in texts) > 32
    axes.set_xticks(range(len(ticks)), texts, rotation=90 if is_crowded else 0)
    axes.margins(x=0.12)
    axes.grid(alpha=0.25)


def panels(first: Axes, points: Sequence[Point], meaning: str) -> str:
    """The first dimension runs along each panel, the second along the rows, and the rest down."""
    if len({(one.strategy, *one.settings.items()) for one in points}) < len(points):
        raise BadInput("a strategy comes twice in one setting")
    unused: list[str] = []
    across, beside, *below = [*dimensions(points), unused, unused]
    down = [name for names in below for name in names]
    ticks, columns, rows = (
        list(dict.fromkeys(place_of(point, names) for point in points))
        for names in (across, beside, down)
    )
    if len(rows) * len(columns) > MOST_PANELS:
        raise BadInput(f"that takes over {MOST_PANELS} panels; keep some of the table's rows")
    strategies = dict.fromkeys(point.strategy for point in points)
    looks = {
        name: {**style, "marker": marker, "markersize": 4}
        for name, style, marker in zip(strategies, styles(), itertools.cycle(MARKERS))
    }
    page = first.figure.figure
    first.remove()
    wide = len(columns) if down else min(len(columns), 4)
    places = list(itertools.product(rows, columns))
    high = math.ceil(len(places) / wide)
    page.set_size_inches(max(7.5, 2.6 * wide + 1.5), max(4.2, 2.3 * high + 1))
    for index, (row, column) in enumerate(places):
        axes = page.add_subplot(high, wide, index + 1, sharey=page.axes[0] if index else None)
        here = [p for p in points if (place_of(p, down), place_of(p, beside)) == (row, column)]
        draw_panel(axes, here, across, ticks, looks)
        axes.set_title(textwrap.fill(", ".join(filter(None, [column, row])), 38), fontsize=9)
        axes.tick_params(labelsize=8.5, labelleft=index % wide == 0)
        if index + wide >= len(places):
            axes.set_xlabel(", ".join(across))
    page.supylabel(f"{meaning}, with its 95% interval", fontsize=10)
    page.legend(*page.axes[0].get_legend_handles_labels(), loc="outside right center")
    varied = [*across, *beside, *down]
    return place_of(points[0], [name for name in points[0].settings if name not in varied])


def sweep(axes: Axes, paths: Sequence[Path]) -> str:
    """Mean shots to win, by setting"""
    rows = read(paths, ["strategy"])
    if "mean" in rows[0].values:
        is_adjusted = "adjusted" in rows[0].values
        points = table_points(rows, *(["adjusted"] * 2 if is_adjusted else ["mean", "ci"]))
        return panels(axes, points, "adjusted mean" if is_adjusted else "mean shots to win")
    everything, points = read_results(paths), []
    for series in everything:
        bar = (series.adjusted[1], series.adjusted[1]) if series.adjusted else series.error_bar()
        points.append(Point(series.strategy, series.settings, series.best_mean(), bar))
    is_adjusted = any(series.adjusted for series in everything)
    panels(axes, points, "adjusted mean" if is_adjusted else "mean shots to win")
    return caption(everything)


def gaps(axes: Axes, paths: Sequence[Path]) -> str:
    """Shots behind the best strategy, by setting"""
    rows = read(paths, ["strategy", "gap", "gap_low", "gap_high"])
    return panels(axes, table_points(rows, "gap", "gap"), "paired gap in shots")


def heat_map(axes: Axes, shares: list[list[float]], meaning: str, top: float | None = None) -> None:
    top = top or max(map(max, shares)) or 1
    image = axes.imshow(shares, cmap="cividis", vmin=0, vmax=top)
    axes.figure.colorbar(image, ax=axes, label=meaning, format=PercentFormatter(1))
    side = max(len(shares), len(shares[0]))
    has_room = side <= 2.2 * axes.figure.figure.get_figheight() + 4
    for row, line in enumerate(shares if has_room else []):
        for column, share in enumerate(line):
            text = "" if math.isnan(share) else f"{100 * share:.{1 if side <= 14 else 0}f}"
            ink = "black" if share > top / 2 else "white"
            axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=8)


def board_map(
    axes: Axes, shares: dict[Cell, float], size: tuple[int, int], land: set[Cell]
) -> None:
    columns, rows = map(range, size)
    shown = shares | dict.fromkeys(land, math.nan)
    grid = [[shown.get((column, row), 0) for column in columns] for row in rows]
    heat_map(axes, grid, "chance that the cell holds a ship", max(shares.values()))
    axes.set_facecolor(LAND_COLOUR)
    for cell in land:
        axes.text(*cell, "land" if max(size) <= 14 else "^", ha="center", va="center", fontsize=7)
    axes.set_xticks(columns, [chr(ord("A") + column) for column in columns])
    axes.set_yticks(rows, [str(row + 1) for row in rows])
    axes.set(xlabel="column", ylabel="row")


def extent(cells: Sequence[Cell]) -> tuple[int, int]:
    return max(column for column, _ in cells) + 1, max(row for _, row in cells) + 1


def layouts(axes: Axes, paths: Sequence[Path]) -> str:
    """Where the ships lie"""
    covered: Counter[Cell] = Counter()
    fleets: dict[tuple[Path, int], list[int]] = {}
    boards, lands, has_shapes = set(), set(), False
    for path in paths:
        for row in read([path], ["layout"]):
            cells = row.ship()
            covered.update(cells)
            fleets.setdefault((path, row.whole("layout")), []).append(len(cells))
            boards |= {board_of(row.text("board"))} if row.given("board") else set()
            lands.add(row.given("land"))
            has_shapes |= bool(row.given("cells"))
    kinds = {"+".join(map(str, sorted(fleet, reverse=True))) for fleet in fleets.values()}
    if max(len(boards), len(kinds), len(lands)) > 1:
        raise BadInput("the layouts differ in board or fleet, or in land; is a file cut short?")
    land = region_of(lands.pop(), "the land")
    size = extent([*covered, *land, *((width - 1, height - 1) for width, height in boards)])
    board_map(axes, {cell: count / len(fleets) for cell, count in covered.items()}, size, land)
    board = f"board {size[0]}x{size[1]}, " if boards else ""
    fleet = f"ships of {kinds.pop()} cells" if has_shapes else f"fleet {kinds.pop()}"
    return f"{board}{fleet}, {len(fleets):,} layouts"


def chances(axes: Axes, paths: Sequence[Path]) -> str:
    """Chance of a ship in each cell"""
    rows = read(paths, ["cell", "probability", "error"])
    shares = {row.cell("cell"): row.number("probability") for row in rows}
    size = extent(list(shares))
    if not len(rows) == len(shares) == size[0] * size[1]:
        raise BadInput("each cell of one board must come once; is the file cut short?")
    board_map(axes, shares, size, region_of(rows[0].given("land"), rows[0].place))
    error = max(row.number("error") for row in rows)
    return f"sampled, standard error up to {error:.2%}" if error else "exact"


def cross_table(axes: Axes, paths: Sequence[Path]) -> str:
    """Tournament"""
    rows = read(paths, ["a", "b", "games", "a_wins", "b_wins", "draws"])
    rows = [row for row in rows if row.whole("games")]  # A disqualified bot's pairs have none.
    if not rows:
        raise BadInput("there are no games to draw")
    scores: dict[str, dict[str, float]] = {}
    for row in rows:
        a, b, games = row.text("a"), row.text("b"), row.whole("games")
        if games != sum(map(row.whole, ["a_wins", "b_wins", "draws"])):
            raise BadInput(f"{row.place}: the wins and draws do not add up to the games")
        if b in scores.setdefault(a, {}):
            raise BadInput(f"{row.place}: this pair comes twice")
        void = row.whole("both_forfeit") if "both_forfeit" in row.values else 0
        points = row.whole("a_wins") + (row.whole("draws") - void) / 2
        scores[a][b] = points / (games - void) if games > void else math.nan
        scores.setdefault(b, {})[a] = 1 - scores[a][b]
    names = sorted(scores, key=lambda name: -sum(filter(math.isfinite, scores[name].values())))
    grid = [[scores[own].get(other, math.nan) for other in names] for own in names]
    side = max(4.8, 0.36 * len(names) + 2)
    axes.figure.figure.set_size_inches(side + 2.7, side)
    heat_map(axes, grid, "player's score, a draw counting half", top=1)
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="opponent", ylabel="player")
    return f"{min(row.whole('games') for row in rows):,} games for each pair"


def ratings(axes: Axes, paths: Sequence[Path]) -> str:
    """Ratings"""
    rows = read(paths, ["strategy", "rating", "ci_low", "ci_high"])
    rated = [row for row in rows if row.given("rating")]
    if not rated:
        raise BadInput("there are no games to draw")
    rated.sort(key=lambda row: row.signed("rating"))
    for height, row in enumerate(rated):
        down, up = row.error_bar("rating", "ci")
        style: dict[str, Any] = {"color": COLOURS[0], "capsize": 3, "markersize": 4}
        axes.errorbar(row.signed("rating"), height, xerr=[[down], [up]], fmt="o", **style)
    axes.figure.figure.set_figheight(max(3.5, 0.26 * len(rated) + 1.5))
    axes.set_yticks(range(len(rated)), [row.text("strategy") for row in rated])
    axes.set(xlabel="rating on the Elo scale, with its 95% interval", ylabel="strategy")
    axes.set_ylim(-0.7, len(rated) - 0.3)
    axes.grid(alpha=0.25)
    unrated = ", ".join(row.text("strategy") for row in rows if not row.given("rating"))
    return "the ratings average 0" + (f"; not rated: {unrated}" if unrated else "")


def losses(axes: Axes, paths: Sequence[Path]) -> str:
    """Where the shots are lost"""
    rows = read(paths, ["player", "against", "games", "part", "shots", "loss", "ci_low", "ci_high"])
    references = list(dict.fromkeys(row.text("against") for row in rows))
    players: dict[str, dict[str, Row]] = {}
    for row in rows:
        name = row.text("player")
        name += f" against {row.text('against')}" if len(references) > 1 else ""
        if players.setdefault(name, {}).setdefault(row.text("part").lower(), row) is not row:
            raise BadInput(f"{row.place}: this part of {name} comes twice")
    shown = [row for row in rows if row.number("shots") or not is_by_ships(row.text("part"))]
    parts = list(dict.fromkeys(row.text("part").lower() for row in shown))
    # A gap sets each way of splitting the total apart.
    places = {
        part: index + 0.5 * (is_by_ships(part) + 2 * (part == "blunders"))
        for index, part in enumerate(parts)
    }
    height = 0.8 / len(players)
    for index, (name, own) in enumerate(players.items()):
        drawn = [part for part in parts if part in own]
        reach = list(zip(*(own[part].error_bar("loss", "ci") for part in drawn), strict=True))
        axes.barh(
            [places[part] - 0.4 + (index + 0.5) * height for part in drawn],
            [own[part].signed("loss") for part in drawn],
            height,
            xerr=reach,
            label=name,
            color=COLOURS[index % len(COLOURS)],
            hatch=["", "//", "..", "xx"][index // len(COLOURS) % 4],
            error_kw={"capsize": 2, "linewidth": 1},
        )
    axes.figure.figure.set_figheight(max(4.2, 0.16 * len(parts) * (len(players) + 1)))
    names = [re.sub(r"afloat_(\d+)", r"\1 afloat", part) for part in parts]
    axes.set_yticks(list(places.values()), names)
    axes.invert_yaxis()
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set(xlabel="shots lost in a game, with the 95% interval", ylabel="part of the game")
    axes.grid(axis="x", alpha=0.25)
    axes.legend()
    fewest, most = (pick(row.whole("games") for row in rows) for pick in (min, max))
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    return f"against {', '.join(references)}, {games} games each"


def is_by_ships(part: str) -> bool:
    return part.lower().startswith("afloat_")


def cost(axes: Axes, paths: Sequence[Path]) -> str:
    """Strength against cost"""
    rows = read(paths, ["strategy", "mean", "ci_low", "ci_high", "games_per_second"])
    for row in rows:
        point = (1 / row.number("games_per_second"), row.number("mean"))
        half = (row.number("ci_high") - row.number("ci_low")) / 2
        axes.errorbar(*point, yerr=half, fmt="o", color=COLOURS[0], capsize=3, markersize=4)
        axes.annotate(row.text("strategy"), point, (7, 3), textcoords="offset points")
    axes.set(xscale="log", xlabel="time for a game, on one core")
    axes.xaxis.set_major_formatter(EngFormatter(unit="s"))
    axes.set_ylabel("mean shots to win, with its 95% interval")
    axes.margins(x=0.2)
    axes.grid(alpha=0.25)
    return rows[0].given("rules")


# Each draws on the axes and returns a caption. Its docstring is the default title.
FIGURES: dict[str, tuple[Callable[[Axes, Sequence[Path]], str], str]] = {
    "distribution": (distribution, "results files"),
    "won-by": (won_by, "results files"),
    "means": (means, "results files"),
    "board-size": (board_size, "results files of several boards"),
    "sweep": (sweep, "the results file or the CSV of `sweep`"),
    "gaps": (gaps, "the CSV of `sweep`"),
    "layouts": (layouts, "a layouts file"),
    "chances": (chances, "the CSV of `analyze`"),
    "cross-table": (cross_table, "the CSV of `tournament`"),
    "ratings": (ratings, "the CSV of `tournament --ratings`"),
    "losses": (losses, "the CSV of `review`"),
    "cost": (cost, "a summary with a games_per_second column"),
}


def figure_of(kind: str, paths: Sequence[Path], title: str | None = None) -> Figure:
    draw, _ = FIGURES[kind]
    figure = Figure(figsize=(7.5, 4.8), dpi=130, layout="compressed")
    with matplotlib.rc_context({"text.parse_math": False}):  # A `$` in a name is no formula.
        axes = figure.add_subplot()
        words = draw(axes, paths)
        if axes in figure.axes:
            axes.set_title(words, fontsize=8.5, wrap=True)
        else:  # Panels have taken its place.
            figure.supxlabel(words, fontsize=8.5, wrap=True)
        figure.suptitle(str(draw.__doc__) if title is None else title)
    return figure


def main() -> int:
    parser = argparse.ArgumentParser(description="Draws figures from battlesim's CSV files.")
    commands = parser.add_subparsers(dest="figure", required=True)
    for name, (draw, source) in FIGURES.items():
        command = commands.add_parser(name, help=f"{draw.__doc__}, from {source}")
        command.add_argument("files", nargs="+", type=Path, metavar="FILE", help=source)
        command.add_argument("--title", default=draw.__doc__)
        command.add_argument(
            "-o", "--output", type=Path, default=Path(f"{name}.png"), help=".png or .svg"
        )
    args = parser.parse_args()
    matplotlib.rcParams["svg.hashsalt"] = "battlesim"  # The same input gives the same bytes.
    try:
        if args.output.suffix.lower() not in (".png", ".svg"):
            raise BadInput(f"{args.output}: the output must end in .png or .svg")
        figure = figure_of(args.figure, args.files, args.title)
        stamp = "Date" if args.output.suffix.lower() == ".svg" else "Software"
        figure.savefig(args.output, metadata={stamp: None}, bbox_inches="tight")
    except (BadInput, OSError, csv.Error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"Saved {args.output}.", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
