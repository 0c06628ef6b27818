"""Figures that compare the strategies of a run."""

import itertools
import math
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from figures.captions import Caption, adjustment, caption_of, differing, games_of_each
from figures.looks import colour_of, inches_for, legend_beside, line_looks
from figures.series import Series, caption_of_games, label, read_results
from figures.tables import read

MARKERS_ON_A_CURVE = 8
# By whether the mean is adjusted.
MEAN_LOOKS: dict[bool, dict[str, Any]] = {
    False: {"marker": "o", "markerfacecolor": "none"},
    True: {"marker": "D"},
}


def curves(axes: Axes, paths: Sequence[Path], cumulative: bool) -> Caption:
    everything = sorted(read_results(paths), key=Series.mean)
    looks = line_looks(series.strategy for series in everything)
    for index, (series, look) in enumerate(zip(everything, looks, strict=True)):
        step = series.volley_size()
        shots = sorted(
            {*range(min(series.counts) - step, max(series.counts), step), *series.counts}
        )
        shares = [series.counts[number] / series.counts.total() for number in shots]
        heights = list(itertools.accumulate(shares)) if cumulative else shares
        # Each curve has its markers at other shots, so that those of close curves do not overlap.
        spacing = math.ceil(len(shots) / MARKERS_ON_A_CURVE)
        look["markevery"] = slice(index % spacing, None, spacing)
        axes.step(shots, heights, where="post" if cumulative else "mid", linewidth=1.3, **look)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.25)
    legend_beside(axes.figure.figure, axes.get_lines(), labels_of(everything))
    return caption_of_games(everything, is_adjusted=False)


def labels_of(everything: Sequence[Series]) -> list[str]:
    varied = differing([series.settings for series in everything])
    return [label(series, varied) for series in everything]


def distribution(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Shots to win"""
    axes.set(xlabel="shots to win", ylabel="share of games")
    return curves(axes, paths, cumulative=False)


def won_by(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Chance of having won by shot N"""
    axes.set(xlabel="shot N", ylabel="share of games won by then")
    return curves(axes, paths, cumulative=True)


def draw_mean(axes: Axes, series: Series, height: float, is_adjusted: bool) -> None:
    mean, (down, up) = series.estimate(is_adjusted)
    look = {"color": colour_of(series.strategy), "markersize": 5, **MEAN_LOOKS[is_adjusted]}
    axes.errorbar(mean, height, xerr=[[down], [up]], capsize=4, **look)
    half = max(down, up)
    digits = 2 if math.isnan(half) else max(1, 1 - math.floor(math.log10(half)))
    text = f"{mean:.{digits}f}"
    if down == up:
        text += f" ± {half:.{digits}f}"
    elif not math.isnan(half):
        text += f" ({mean - down:.{digits}f} to {mean + up:.{digits}f})"
    offset = (0, -15 if is_adjusted else 7)
    axes.annotate(text, (mean, height), offset, textcoords="offset points", ha="center")


def means(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Mean shots to win"""
    everything = sorted(read_results(paths), key=Series.best_mean, reverse=True)
    for height, series in enumerate(everything):
        apart = 0.09 if series.adjusted else 0
        draw_mean(axes, series, height + apart, is_adjusted=False)
        if series.adjusted:
            draw_mean(axes, series, height - apart, is_adjusted=True)
    has_adjusted = any(series.adjusted for series in everything)
    names = [textwrap.fill(name, 32) for name in labels_of(everything)]
    lines = sum(name.count("\n") + (4 if has_adjusted else 2) for name in names)
    axes.figure.figure.set_size_inches(6.3 + inches_for(names), max(3.5, 0.19 * lines + 1.2))
    if has_adjusted:
        keys = [Line2D([], [], color="black", linestyle="", **look) for look in MEAN_LOOKS.values()]
        legend_beside(axes.figure.figure, keys, ["plain", "luck taken out"])
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="mean shots to win, with its 95% interval", ylabel="strategy")
    axes.set_ylim(-0.5, len(names) - 0.3)
    axes.margins(x=0.22)
    axes.grid(alpha=0.25, axis="x")
    return caption_of_games(everything, has_adjusted)


def cost(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Strength against cost"""
    rows = read(paths, ["strategy", "mean", "ci_low", "ci_high", "games_per_second"])
    names = [row.text("strategy") for row in rows]
    markers = []
    for row, look in zip(rows, line_looks(names), strict=True):
        point = (1 / row.number("games_per_second"), row.number("mean"))
        half = (row.number("ci_high") - row.number("ci_low")) / 2
        look |= {"linestyle": "", "markersize": 7}
        markers.append(axes.errorbar(*point, yerr=half, capsize=3, **look).lines[0])
    legend_beside(axes.figure.figure, markers, names)
    axes.set(xscale="log", xlabel="time for a game, on one core")
    axes.xaxis.set_major_formatter(EngFormatter(unit="s"))
    axes.set_ylabel("mean shots to win, with its 95% interval")
    axes.margins(x=0.1)
    axes.grid(alpha=0.25)
    origin = caption_of([row.settings() for row in rows], games_of_each(rows))
    return [rows[0].given("rules"), *origin, adjustment(False)]
