"""How much sooner two processes play a `Simple` strategy than one. It needs two idle cores."""

import time
from concurrent.futures import ProcessPoolExecutor

import battlesim as bs
import numpy as np

GAMES = 800
ROUNDS = 2


def neighbours_first(view: bs.View) -> int:
    hits = np.pad(view.open_hits, 1)
    beside = hits[:-2, 1:-1] | hits[2:, 1:-1] | hits[1:-1, :-2] | hits[1:-1, 2:]
    return view.pick(1 + 500 * beside)


STRATEGY = bs.Simple(neighbours_first)


def in_one_process() -> bs.Results:
    return bs.run(STRATEGY, games=GAMES, progress=False)


def in_two_processes() -> bs.Results:
    with ProcessPoolExecutor(2) as pool:
        return bs.run(STRATEGY, games=GAMES, executor=pool, progress=False)


def main() -> None:
    """Each way has its best time of a few rounds, with the start of the processes counted in."""
    best = dict.fromkeys([in_one_process, in_two_processes], np.inf)
    files = set()
    for play in ROUNDS * list(best):
        start = time.perf_counter()
        files.add(play().to_csv())
        best[play] = min(best[play], time.perf_counter() - start)
    assert len(files) == 1, "the results differ"
    one, two = best.values()
    print(f"{GAMES:,} games: {one:.2f} s in one process, {two:.2f} s in two")
    print(f"ratio {one / two:.2f}")


if __name__ == "__main__":
    main()
