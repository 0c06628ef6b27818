"""The colour, dashes and marker of each strategy, and the legend that shows them.

A colour depends on the strategy's name alone, so it is the same in every figure. The HTML report
follows the same rule.
"""

import math
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.figure import Figure

# The first eight are Okabe and Ito's palette for colour-blind readers, with grey for its yellow.
BUILT_IN_COLOURS = {
    "random": "#999999",
    "hunt": "#E69F00",
    "parity": "#009E73",
    "density": "#0072B2",
    "tuned": "#D55E00",
    "posterior": "#CC79A7",
    "lookahead": "#000000",
    "optimal": "#56B4E9",
    "adaptive": "#882255",
    "robust": "#999933",
}
# Their number is prime, so two names that differ in one digit never get the same one.
OTHER_COLOURS = [
    "#7B3FE4",
    "#00B8C4",
    "#8C510A",
    "#E7298A",
    "#66C21F",
    "#1B2A80",
    "#F4877F",
    "#14591D",
    "#B39DDB",
    "#D4C200",
    "#C1121F",
]
# The lengths of the strokes and the gaps, in widths of the line.
DASHES = [(), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (9, 3), (4, 1.5, 1, 1.5, 1, 1.5)]
MARKERS = "os^DvP<X>*ph"

LEGEND_LETTERS = 30
LEGEND_ROWS = 24
INCHES_FOR_A_LETTER = 0.075
INCHES_FOR_A_ROW = 0.21


def colour_of(strategy: str) -> str:
    """Any name but a built-in one, such as `density:hit=2`, picks its colour by a hash."""
    if strategy in BUILT_IN_COLOURS:
        return BUILT_IN_COLOURS[strategy]
    index = 0
    for byte in strategy.encode():
        index = (31 * index + byte) % len(OTHER_COLOURS)
    return OTHER_COLOURS[index]


def line_looks(strategies: Iterable[str]) -> list[dict[str, Any]]:
    """Takes the strategy of each line, in the legend's order.

    Each line gets the next marker. The first line of a colour is solid, and each later line of that
    colour gets the next pattern of dashes.
    """
    looks: list[dict[str, Any]] = []
    uses: Counter[str] = Counter()
    for index, strategy in enumerate(strategies):
        colour = colour_of(strategy)
        dashes = DASHES[uses[colour] % len(DASHES)]
        uses[colour] += 1
        marker = MARKERS[index % len(MARKERS)]
        looks.append({"color": colour, "linestyle": (0, dashes), "marker": marker, "markersize": 5})
    return looks


def legend_beside(page: Figure, handles: Sequence[Any], names: Sequence[str]) -> None:
    """The page grows by the legend, which so covers nothing and leaves the axes their size."""
    names = [textwrap.fill(name, LEGEND_LETTERS) for name in names]
    lines = sum(name.count("\n") + 1 for name in names)
    columns = math.ceil(lines / LEGEND_ROWS)
    width = columns * (inches_for(names) + 0.7)
    height = INCHES_FOR_A_ROW * lines / columns + 1
    page.set_size_inches(page.get_figwidth() + width, max(page.get_figheight(), height))
    page.legend(
        handles, names, loc="outside right center", ncols=columns, fontsize=9, handlelength=3
    )


def inches_for(names: Iterable[str]) -> float:
    """The width of the longest line of some names."""
    return INCHES_FOR_A_LETTER * max(map(len, "\n".join(names).splitlines()))
