"""The words that say where a figure's numbers come from."""

from collections.abc import Iterable, Mapping, Sequence

from figures.tables import SETTINGS, Row

# The parts of the line below a figure.
Caption = list[str]

NO_SEED = "seed not recorded"
IMPLIED = [("salvo", "1"), ("land", "none")]


def differing(settings: Sequence[Mapping[str, str]]) -> list[str]:
    return [name for name in SETTINGS if len({one.get(name) for one in settings}) > 1]


def games_in_words(games: Iterable[int]) -> str:
    counts = sorted(set(games))
    amount = f"{counts[0]:,}" if len(counts) == 1 else f"{counts[0]:,} to {counts[-1]:,}"
    return f"{amount} game" if counts == [1] else f"{amount} games"


def games_of_each(rows: Iterable[Row]) -> str:
    """It is empty for a table without the column `games`."""
    counts = [row.whole("games") for row in rows if row.given("games")]
    return f"{games_in_words(counts)} each" if counts else ""


def caption_of(settings: Sequence[Mapping[str, str]], games: str) -> Caption:
    """The settings that all have in common, then the `games`, and then the seeds."""
    left_out = [*differing(settings), "seed"]
    shared = [
        f"{name} {value}"
        for name, value in settings[0].items()
        if name not in left_out and (name, value) not in IMPLIED
    ]
    seeds = list(dict.fromkeys(one.get("seed", "not recorded") for one in settings))
    return [*shared, games, f"{'seeds' if seeds[1:] else 'seed'} {' and '.join(seeds)}"]


def adjustment(is_adjusted: bool) -> str:
    return "adjusted for luck" if is_adjusted else "not adjusted"
