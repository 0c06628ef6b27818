"""The figure of a review."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes

from figures.captions import NO_SEED, Caption, games_of_each
from figures.looks import colour_of, legend_beside
from figures.tables import BadInput, Row, read

# They tell apart the players that share a colour.
HATCHES = ["", "////", "....", "xxxx"]


def losses(axes: Axes, paths: Sequence[Path]) -> Caption:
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
    uses: Counter[str] = Counter()
    bars = []
    for index, by_part in enumerate(players.values()):
        drawn = [by_part[part] for part in parts if part in by_part]
        colour = colour_of(next(iter(by_part.values())).text("player"))
        middle = (index + 0.5) * height - 0.4
        bars.append(
            axes.barh(
                [places[row.text("part").lower()] + middle for row in drawn],
                [row.signed("loss") for row in drawn],
                height,
                xerr=list(zip(*(row.error_bar("loss", "ci") for row in drawn), strict=True)),
                color=colour,
                edgecolor="white",
                linewidth=0,
                hatch=HATCHES[uses[colour] % len(HATCHES)],
                error_kw={"capsize": 2, "linewidth": 1, "ecolor": "#555555"},
            )
        )
        uses[colour] += 1
    axes.figure.figure.set_figheight(max(4.2, 0.11 * len(parts) * (len(players) + 1)))
    names = [re.sub(r"afloat_(\d+)", r"\1 afloat", part) for part in parts]
    axes.set_yticks(list(places.values()), names)
    axes.invert_yaxis()
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set(xlabel="shots lost in a game, with the 95% interval", ylabel="part of the game")
    axes.grid(axis="x", alpha=0.25)
    legend_beside(axes.figure.figure, bars, list(players))
    return [f"against {', '.join(references)}", games_of_each(rows), NO_SEED]


def is_by_ships(part: str) -> bool:
    return part.lower().startswith("afloat_")
