"""Every kind of figure, and the page that each is drawn on."""

import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from figures.boards import chances, layouts, replay
from figures.captions import NO_SEED, Caption
from figures.contests import cross_table, ratings
from figures.losses import losses
from figures.runs import cost, distribution, means, won_by
from figures.sweeps import board_size, gaps, sweep

CAPTION_LETTERS_IN_AN_INCH = 15

# Each draws on the axes and returns a caption. Its docstring is the default title.
FIGURES: dict[str, tuple[Callable[[Axes, Sequence[Path]], Caption], str]] = {
    "distribution": (distribution, "results files"),
    "won-by": (won_by, "results files"),
    "means": (means, "results files"),
    "board-size": (board_size, "results files of several boards"),
    "sweep": (sweep, "the results file or the CSV of `sweep`"),
    "gaps": (gaps, "the results file or the CSV of `sweep`"),
    "layouts": (layouts, "a layouts file"),
    "chances": (chances, "the CSV of `analyze`"),
    "replay": (replay, "a shots file, and if you like a layouts file with its layout"),
    "cross-table": (cross_table, "a contest file or the CSV of `tournament`"),
    "ratings": (ratings, "the CSV of `tournament --ratings`"),
    "losses": (losses, "the CSV of `review`"),
    "cost": (cost, "a summary with a games_per_second column"),
}


class PaperFigure(Figure):
    """Saves a PDF with TrueType fonts, because many journals refuse the default, Type 3."""

    def savefig(self, *args: Any, **keywords: Any) -> None:
        with matplotlib.rc_context({"pdf.fonttype": 42}):
            super().savefig(*args, **keywords)


def figure_of(
    kind: str, paths: Sequence[Path], title: str | None = None, note: str | None = None
) -> Figure:
    """The `note` ends the caption. It says what the files do not record, such as the seed."""
    draw, _ = FIGURES[kind]
    figure = PaperFigure(figsize=(7, 4.8), dpi=130, layout="compressed")
    with matplotlib.rc_context({"text.parse_math": False}):  # A `$` in a name is no formula.
        axes = figure.add_subplot()
        caption = draw(axes, paths)
        if note:
            caption = [*(part for part in caption if part not in (NO_SEED, note)), note]
        figure.supxlabel(wrapped(caption, figure.get_figwidth()), fontsize=8.5)
        figure.suptitle(str(draw.__doc__) if title is None else title)
    return figure


def wrapped(caption: Caption, inches: float) -> str:
    """Joins its parts, and breaks a line only between two of them if it can."""
    width = int(CAPTION_LETTERS_IN_AN_INCH * inches)
    lines: list[str] = []
    for part in filter(None, caption):
        if lines and len(lines[-1]) + len(part) + 2 <= width:
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    return ",\n".join(textwrap.fill(line, width) for line in lines)
