"""What a strategy in Python costs on one thread: battlesim's own share, and against the pipe.

Set OPENBLAS_NUM_THREADS=1, so that NumPy keeps to one core too.
"""

import sys
import time
from pathlib import Path

import battlesim as bs
import numpy as np
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from numpy_density import berths, numpy_density


def density_bot() -> None:
    """The example's arithmetic for one classic game at a time, over the bot protocol."""
    rules = bs.Rules()
    covers, fits = berths(rules)
    names = [rules.cell(index) for index in range(100)]
    worth, cell, sunk_cells = np.zeros(100, np.float32), 0, 0
    ships, is_shot = fits.sum(0), np.zeros(100, bool)
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "battlesim":
            print("ready NumPy", flush=True)
        elif word == "game":
            worth[:], is_shot[:], ships, sunk_cells = 0, False, fits.sum(0), 0
        elif word == "shoot":
            scores = (np.square((covers @ worth + 1).clip(min=0)) * ships) @ covers
            scores[is_shot] = -1
            cell = int(scores.argmax())
            print(names[cell], flush=True)
        elif word in ("miss", "hit", "sunk"):
            is_shot[cell], worth[cell] = True, -1e6 if word == "miss" else 20
            if word == "sunk":
                ships = ships - fits[rules.fleet.index(int(rest[0]))]
                sunk_cells += int(rest[0])
                if sunk_cells == (worth > 0).sum():
                    worth[worth > 0], sunk_cells = -1e6, 0
        elif word == "over":
            print("done", flush=True)


def seconds_a_game(strategy: bs.Batched | bs.Bot, games: int) -> float:
    start = time.perf_counter()
    bs.run(strategy, games=games, threads=1)
    return (time.perf_counter() - start) / games


def own_share() -> float:
    """Seconds a shot outside the user's code, with the making of four arrays counted as ours."""
    users_time, shots = 0.0, 0

    def first_free(views: bs.Views) -> NDArray[np.int64]:
        nonlocal users_time, shots
        planes = [views.unshot, views.candidates, views.hits, views.open_hits]
        start = time.perf_counter()
        cells = planes[1].reshape(len(views), -1).argmax(1)
        users_time, shots = users_time + time.perf_counter() - start, shots + len(views)
        return cells

    whole = 100_000 * seconds_a_game(bs.Batched(first_free), 100_000)
    return (whole - users_time) / shots


def main() -> None:
    print(f"battlesim's own share: {own_share() * 1e6:.3f} microseconds a shot")
    bot = bs.Bot([sys.executable, __file__, "bot"])
    piped = (5000 * seconds_a_game(bot, 5000) - seconds_a_game(bot, 1)) / 5000  # Less its start.
    batched = seconds_a_game(bs.Batched(numpy_density), 20_480)
    print(f"NumPy density: {piped * 1e3:.3f} ms a game by pipe, {batched * 1e3:.3f} ms batched")
    print(f"ratio {piped / batched:.1f}")


if __name__ == "__main__":
    density_bot() if sys.argv[1:] == ["bot"] else main()
