"""Questions about positions, from Python, on one thread. All times are CPU time."""

import time
from collections.abc import Callable
from functools import partial

import battlesim as bs
import numpy as np

BATCH = 10_000
PUZZLES = 20
# Loose clues on an empty board rule out the least, and so are the slowest.
THREE_CLUES = {
    "loose": bs.History(clues=["A1:E10 >= 5", "A1:J5 <= 12", "C3:H8 >= 4"]),
    "sonar": bs.History("E5 miss, F6 miss", clues=["A1:C3 >= 1", "H1:J3 = 0", "D7:F9 = 2"]),
    "after a hit": bs.History("E5 m, F6 h", clues=["A1:E10 >= 5", "A1:J5 <= 12", "C3:H8 >= 4"]),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def positions(strategy: str, games: int) -> list[list[str]]:
    """The shots before each shot of some classic games."""
    found = []
    for game in range(1, games + 1):
        rows = bs.replay(strategy, game=game).summary()
        shots = [f"{row['cell']} {row['result']} {row['ship'] or ''}" for row in rows]
        found += [shots[:count] for count in range(len(shots))]
    return found


def draw(shots: list[str]) -> None:
    layouts = bs.place(BATCH, shots=shots, threads=1)
    assert layouts.exact and len(layouts.ships) == BATCH


def sums(ships: np.ndarray) -> bs.History:
    rows = [f"A{row}:J{row} = {cells}" for row, cells in enumerate((ships > 0).sum(1), 1)]
    by_letter = zip("ABCDEFGHIJ", (ships > 0).sum(0), strict=True)
    return bs.History(clues=rows + [f"{name}1:{name}10 = {cells}" for name, cells in by_letter])


def main() -> None:
    for strategy in ("density", "random"):
        rates = BATCH / np.array([seconds(partial(draw, one)) for one in positions(strategy, 3)])
        mean = 1 / np.mean(1 / rates)
        print(f"exact draws a second, {strategy}: {mean:,.0f}; slowest batch {rates.min():,.0f}")
    for strategy in ("density", "hunt", "random"):
        recording = bs.record(strategy, games=300)
        rate = len(recording.actions) / seconds(partial(bs.chances, recording, threads=1))
        print(f"exact chances, {strategy}: {rate:,.0f} positions a second")
    for name, history in THREE_CLUES.items():
        print(f"three clues, {name}: {seconds(partial(bs.analyze, history, threads=1)):.2f} s")
    puzzles = [sums(ships) for ships in bs.place(PUZZLES, rules="russian").ships]
    times = [seconds(partial(bs.count, "russian", shots=one, threads=1)) for one in puzzles]
    print(f"russian row and column sums: median {np.median(times):.2f} s, most {max(times):.2f} s")


if __name__ == "__main__":
    main()
