"""The vector environment against POPGym's Battleship, on one core: pip install popgym.

Both play classic games, with shots that were shuffled beforehand, so only the environments are
timed. Ours also makes its observations and masks. With --memory, it watches 10^8 steps instead.
"""

import argparse
import itertools
import resource
import time

import gymnasium
import numpy as np
from popgym.envs.battleship import Battleship

GAMES = 1024
CELLS = 100
ROUNDS = 7

# Any 100 steps in a row shoot each cell once.
SHOTS = np.random.default_rng(1).permuted(np.tile(np.arange(CELLS), (GAMES, 1)), axis=1).T.copy()


def ours(steps: int) -> float:
    """Shots a second. The steps that only start a game cost time, and are not counted."""
    env = gymnasium.make_vec("battlesim:battlesim/Battleship-v0", num_envs=GAMES)
    env.reset(seed=1)
    start, shots = time.perf_counter(), 0.0
    for actions in itertools.islice(itertools.cycle(SHOTS), steps // GAMES):
        shots -= env.step(actions)[1].sum()
    return shots / (time.perf_counter() - start)


def popgym(steps: int) -> float:
    env = Battleship(board_size=10, ship_sizes=[5, 4, 3, 3, 2])
    env.reset(seed=1)
    cells = [divmod(cell, 10) for cell in SHOTS[:, 0].tolist()]
    start = time.perf_counter()
    for action in itertools.islice(itertools.cycle(cells), steps):
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true")
    if parser.parse_args().memory:
        for steps in (10**6, 10**7, 10**8):
            ours(steps)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            print(f"{steps:11,} steps: {peak / 1024:.1f} MB at the peak")
        return
    rounds = np.array([(ours(3_000_000), popgym(100_000)) for _ in range(ROUNDS)])
    own, theirs = np.median(rounds, axis=0)
    print(f"steps a second: battlesim {own:,.0f}, POPGym {theirs:,.0f}, ratio {own / theirs:.1f}")


if __name__ == "__main__":
    main()
