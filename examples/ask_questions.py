"""A player who may ask how many ship cells a rectangle holds, against one who only shoots.

Both shoot the likeliest cell. The first also asks a few questions, which cost no shot. It picks the
rectangle whose answer has the highest entropy over layouts drawn from the position.
"""

import argparse
from itertools import combinations_with_replacement, product

import battlesim as bs
import numpy as np
from numpy.typing import NDArray

RULES = bs.Rules(board=7, fleet=[4, 3, 2])
DRAWS = 500
# A question is saved while some cell is at least so likely to hold a ship.
LIKELY = 0.5


def rectangles() -> tuple[list[str], NDArray[np.float32]]:
    """The name of every rectangle, and an array of rectangles by cells that is 1 inside it."""
    names, masks = [], []
    rows, columns = (combinations_with_replacement(range(side), 2) for side in RULES.shape)
    for (top, bottom), (left, right) in product(rows, columns):
        mask = np.zeros(RULES.shape, np.float32)
        mask[top : bottom + 1, left : right + 1] = 1
        first, *_, last = np.flatnonzero(mask).repeat(2).tolist()
        names.append(f"{RULES.cell(first)}:{RULES.cell(last)}")
        masks.append(mask.ravel())
    return names, np.array(masks)


NAMES, MASKS = rectangles()


def best_question(history: bs.History, seed: int) -> int:
    layouts = bs.place(DRAWS, shots=history, rules=RULES, seed=seed)
    answers = (layouts.ships > 0).reshape(DRAWS, -1) @ MASKS.T  # draws by rectangles
    chances = np.array([(answers == cells).mean(0) for cells in range(sum(RULES.fleet) + 1)])
    bits = -(chances * np.log2(chances, out=np.zeros_like(chances), where=chances > 0)).sum(0)
    return int(bits.argmax())


def play(ships: NDArray[np.int8], questions: int, seed: int) -> int:
    """The shots that sink the fleet. `ships` has each cell's ship, from 1, or 0 for water."""
    shots: list[str] = []
    clues: list[str] = []
    is_shot = np.zeros(len(ships), bool)
    while not is_shot[ships > 0].all():
        history = bs.History(shots, clues=clues)
        chances = np.where(is_shot, -1, bs.analyze(history, rules=RULES).chances.ravel())
        if len(clues) < questions and chances.max() < LIKELY:
            question = best_question(history, seed)
            clues.append(f"{NAMES[question]} = {MASKS[question] @ (ships > 0):.0f}")
            continue
        cell = int(chances.argmax())
        is_shot[cell] = True
        struck = ships == ships[cell]
        result = f"sunk {struck.sum()}" if is_shot[struck].all() else "hit"
        shots.append(f"{RULES.cell(cell)} {result if ships[cell] else 'miss'}")
    return len(shots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--questions", type=int, default=3)
    args = parser.parse_args()
    fleets = bs.place(args.games, rules=RULES).ships.reshape(args.games, -1)
    # The seeds of the draws are not that of the hidden fleets.
    games = list(enumerate(fleets, 2))
    asking = np.array([play(ships, args.questions, seed) for seed, ships in games])
    shooting = np.array([play(ships, 0, seed) for seed, ships in games])
    saved = shooting - asking
    margin = 1.96 * saved.std(ddof=1) / np.sqrt(args.games)
    print(f"only shooting: {shooting.mean():.2f} shots")
    print(f"with {args.questions} questions: {asking.mean():.2f} shots")
    print(f"saved: {saved.mean():.2f} ± {margin:.2f} shots (95%, on the same layouts)")


if __name__ == "__main__":
    main()
