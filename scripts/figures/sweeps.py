"""Figures of how the strategies fare from one setting to another."""

import itertools
import math
import os
import subprocess
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from figures.captions import Caption, adjustment, caption_of, differing, games_of_each
from figures.looks import legend_beside, line_looks
from figures.parameters import in_order, variants_of
from figures.series import caption_of_games, label, read_results
from figures.tables import SETTINGS, BadInput, Row, board_of, read, read_table

GAPS = ["strategy", "gap", "gap_low", "gap_high"]
MOST_PANELS = 64
MOST_POINTS = 1000
# With more letters than this along a panel, its labels are turned upright.
TICK_LETTERS = 32
# As shares of the distance between two ticks: from one line to the next, and over all the lines.
SHIFT = 0.03
WIDEST_SHIFT = 0.2

# The values of some settings.
Place = tuple[str, ...]


def board_size(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Mean shots to win, by board size"""
    everything = read_results(paths)
    is_adjusted = all(series.adjusted for series in everything)
    boards = [board_of(series.settings.get("board", "")) for series in everything]
    square = all(width == height for width, height in boards)
    varied = differing([series.settings for series in everything])
    varied = [name for name in varied if name not in ("board", "seed")]
    lines: dict[tuple[str, str], list[tuple[int, float, float, float]]] = {}
    for series, (width, height) in zip(everything, boards, strict=True):
        mean, bar = series.estimate(is_adjusted)
        point = (width if square else width * height, mean, *bar)
        lines.setdefault((series.strategy, label(series, varied)), []).append(point)
    looks = line_looks(strategy for strategy, _ in lines)
    handles = []
    for points, look in zip(lines.values(), looks, strict=True):
        sizes, heights, *bars = zip(*sorted(points), strict=True)
        handles.append(axes.errorbar(sizes, heights, bars, capsize=3, **look).lines[0])
    axes.set_xlabel("side of the board, in cells" if square else "cells on the board")
    axes.set_ylabel(f"{meaning_of_mean(is_adjusted)}, with its 95% interval")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.25)
    legend_beside(axes.figure.figure, handles, [name for _, name in lines])
    return caption_of_games(everything, is_adjusted)


def meaning_of_mean(is_adjusted: bool) -> str:
    return "adjusted mean" if is_adjusted else "mean shots to win"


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


def with_parameters_as_settings(points: Sequence[Point]) -> list[Point]:
    """Makes one line of `density:hit=2` and `density:hit=8`, with `density:hit` as a setting.

    A strategy that lacks a parameter has the same point at each of its values.
    """
    variants = variants_of(point.strategy for point in points)
    values: dict[str, list[str]] = {}
    for variant in variants.values():
        for key, value in variant.values.items():
            values[key] = in_order([*values.get(key, []), value])
    combinations = [
        dict(zip(values, combination, strict=True))
        for combination in itertools.islice(itertools.product(*values.values()), MOST_POINTS + 1)
    ]
    if len(combinations) > MOST_POINTS:
        raise BadInput("too many parameters vary for one figure; keep some of the table's rows")
    return [
        replace(point, strategy=variants[point.strategy].line, settings=given | point.settings)
        for given in combinations
        for point in points
        if variants[point.strategy].values.items() <= given.items()
    ]


def dimensions(points: Sequence[Point]) -> list[list[str]]:
    """The settings that vary. Those that change only together, as in presets, are one dimension."""

    def count(names: Sequence[str]) -> int:
        return len({tuple(map(point.settings.get, names)) for point in points})

    found: list[list[str]] = []
    parameters = [name for name in points[0].settings if name not in SETTINGS]
    for name in (name for name in [*parameters, *SETTINGS] if count([name]) > 1):
        for names in found:
            # A grid may lack a few settings, which could not be played.
            if count([*names, name]) <= 0.75 * count(names) * count([name]):
                names.append(name)
                break
        else:
            found.append([name])
    return found


def place_of(point: Point, names: Sequence[str]) -> Place:
    return tuple(point.settings.get(name, "?") for name in names)


def draw_panel(
    axes: Axes, points: dict[tuple[str, Place], Point], ticks: list[Place], looks: dict[str, Any]
) -> list[Line2D]:
    """The `points` are by their strategy and their tick. It gives each strategy's line."""
    handles = []
    for index, (strategy, look) in enumerate(looks.items()):
        # Each line lies a little further right, so that equal values do not hide each other.
        shift = (index - (len(looks) - 1) / 2) * min(SHIFT, WIDEST_SHIFT / len(looks))
        line = [points.get((strategy, tick)) for tick in ticks]
        # A setting that could not be played breaks the line.
        heights = [point.value if point else math.nan for point in line]
        bars = [point.bar if point else (0, 0) for point in line]
        across = [tick + shift for tick in range(len(ticks))]
        drawn = axes.errorbar(across, heights, list(zip(*bars, strict=True)), capsize=2, **look)
        handles.append(drawn.lines[0])
    is_crowded = sum(max(map(len, tick), default=0) for tick in ticks) > TICK_LETTERS
    texts = ["\n".join(tick) for tick in ticks]
    axes.set_xticks(range(len(ticks)), texts, rotation=90 if is_crowded else 0)
    axes.set_xlim(-0.4, len(ticks) - 0.6)
    axes.grid(alpha=0.25)
    return handles


def panels(first: Axes, points: Sequence[Point], meaning: str) -> None:
    """The first dimension runs along each panel, the second along the rows, and the rest down."""
    if len({(one.strategy, *one.settings.items()) for one in points}) < len(points):
        raise BadInput("a strategy comes twice in one setting")
    points = with_parameters_as_settings(points)
    unused: list[str] = []
    across, beside, *below = [*dimensions(points), unused, unused]
    down = [name for names in below for name in names]
    ticks, columns, rows = (
        list(dict.fromkeys(place_of(point, names) for point in points))
        for names in (across, beside, down)
    )
    if len(rows) * len(columns) > MOST_PANELS:
        raise BadInput(f"that takes over {MOST_PANELS} panels; keep some of the table's rows")
    strategies = list(dict.fromkeys(point.strategy for point in points))
    looks = dict(zip(strategies, line_looks(strategies), strict=True))
    page = first.figure.figure
    first.remove()
    wide = len(columns) if down else min(len(columns), 4)
    places = [column + row for row in rows for column in columns]
    high = math.ceil(len(places) / wide)
    page.set_size_inches(max(6.5, 3 * wide + 0.8), max(4.8, 2.5 * high + 1))
    for index, place in enumerate(places):
        axes = page.add_subplot(high, wide, index + 1, sharey=page.axes[0] if index else None)
        here = [point for point in points if place_of(point, beside + down) == place]
        by_tick = {(point.strategy, place_of(point, across)): point for point in here}
        handles = draw_panel(axes, by_tick, ticks, looks)
        title = ", ".join(map(" ".join, zip(beside + down, place, strict=True)))
        axes.set_title(textwrap.fill(title, 38), fontsize=9)
        axes.tick_params(labelsize=8.5, labelleft=index % wide == 0)
        if index + wide >= len(places):
            axes.set_xlabel(", ".join(across))
    page.supylabel(f"{meaning}, with its 95% interval", fontsize=10)
    legend_beside(page, handles, strategies)


def caption_of_table(rows: Sequence[Row], is_adjusted: bool) -> Caption:
    origin = caption_of([row.settings() for row in rows], games_of_each(rows))
    return [*origin, adjustment(is_adjusted)]


def sweep(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Mean shots to win, by setting"""
    rows = read(paths, ["strategy"])
    if "mean" in rows[0].values:
        is_adjusted = all("adjusted" in row.values for row in rows)
        points = table_points(rows, *(["adjusted"] * 2 if is_adjusted else ["mean", "ci"]))
        panels(axes, points, meaning_of_mean(is_adjusted))
        return caption_of_table(rows, is_adjusted)
    everything = read_results(paths)
    is_adjusted = all(series.adjusted for series in everything)
    points = [Point(one.strategy, one.settings, *one.estimate(is_adjusted)) for one in everything]
    panels(axes, points, meaning_of_mean(is_adjusted))
    return caption_of_games(everything, is_adjusted)


def table_of_results(path: Path, seed: str) -> list[Row]:
    """Has the command work out the table of a sweep's results file, with its paired intervals."""
    program = os.environ.get("BATTLESIM", "battlesim")
    command = [program, "merge", "--format", "csv", "--", str(path)]
    try:
        merged = subprocess.run(command, capture_output=True)
    except OSError as error:
        raise BadInput(
            f"{path}: the gaps of a results file come from the command, which did not start "
            f"({error}); put battlesim on the PATH, or its path in BATTLESIM"
        ) from None
    if merged.returncode:
        raise BadInput(merged.stderr.decode(errors="replace").strip().removeprefix("error: "))
    rows = read_table(merged.stdout, f"the table of {path}", GAPS)
    return [Row(row.place, row.values | {"seed": seed}) for row in rows]


def gap_rows(path: Path) -> list[Row]:
    first = read([path], ["strategy"])[0]
    if "planned" not in first.values:
        return read([path], GAPS)
    if "pairs" not in first.values:
        raise BadInput(f"{path}: only the results file of a sweep keeps the paired gaps")
    return table_of_results(path, first.settings()["seed"])


def gaps(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Gaps between the strategies, by setting"""
    rows = [row for path in paths for row in gap_rows(path)]
    points = table_points(rows, "gap", "gap")
    panels(axes, points, "paired gap in shots")
    with_gap = {point.strategy for point in points if point.value or any(point.bar)}
    baselines = [point.strategy for point in points if point.strategy not in with_gap]
    baseline = baselines[0] if baselines else "the best of each setting"
    is_adjusted = all("adjusted" in row.values for row in rows)
    return [f"gaps from {baseline}", *caption_of_table(rows, is_adjusted)]
