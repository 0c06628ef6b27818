"""Figures of a tournament."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes

from figures.boards import heat_map
from figures.captions import NO_SEED, Caption, caption_of, games_in_words, games_of_each
from figures.looks import colour_of, inches_for
from figures.tables import BadInput, read


def cross_table(axes: Axes, paths: Sequence[Path]) -> Caption:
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
    grid = [[scores[player].get(other, math.nan) for other in names] for player in names]
    side, labels = max(3.2, 0.45 * len(names)), inches_for(names)
    axes.figure.figure.set_size_inches(side + labels + 2.2, side + 0.7 * labels + 1.3)
    heat_map(axes, grid, "player's score, a draw counting half", top=1)
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="opponent", ylabel="player")
    played = games_in_words(row.whole("games") for row in rows)
    return caption_of([row.settings() for row in rows], f"{played} for each pair")


def ratings(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Ratings"""
    rows = read(paths, ["strategy", "rating", "ci_low", "ci_high"])
    rated = [row for row in rows if row.given("rating")]
    if not rated:
        raise BadInput("there are no games to draw")
    rated.sort(key=lambda row: row.signed("rating"))
    for height, row in enumerate(rated):
        down, up = row.error_bar("rating", "ci")
        style: dict[str, Any] = {"color": colour_of(row.text("strategy")), "capsize": 3}
        axes.errorbar(row.signed("rating"), height, xerr=[[down], [up]], fmt="o", **style)
    names = [row.text("strategy") for row in rated]
    axes.figure.figure.set_size_inches(6.3 + inches_for(names), max(3.5, 0.26 * len(names) + 1.5))
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="rating on the Elo scale, with its 95% interval", ylabel="strategy")
    axes.set_ylim(-0.7, len(rated) - 0.3)
    axes.grid(alpha=0.25)
    unrated = ", ".join(row.text("strategy") for row in rows if not row.given("rating"))
    origin = [games_of_each(rated), NO_SEED]
    return ["the ratings average 0", f"not rated: {unrated}" if unrated else "", *origin]
