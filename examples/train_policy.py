"""Trains a small policy with NumPy alone, then measures it against the built-in strategies.

The policy shoots where it thinks a hit most likely. It learns that from its own shots in the
vector environment, and from nothing else. One small network looks at the cells around each cell.
"""

import argparse

import battlesim as bs
import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

REACH = 4  # How many cells it sees along its row and its column, each way.
INPUTS = 2 * 2 * (2 * REACH + 1)
HIDDEN = 32
GAMES = 256
CANDIDATES, HITS, OPEN_HITS = 1, 2, 3  # Planes of an observation; the first has the unshot cells.


def surroundings(observations: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Games by cells by inputs: the candidates and the open hits in line with each cell."""
    margin = (REACH, REACH)
    planes = np.pad(observations[:, [CANDIDATES, OPEN_HITS]], [(0, 0), (0, 0), margin, margin])
    across = sliding_window_view(planes[:, :, REACH:-REACH], 2 * REACH + 1, axis=3)
    down = sliding_window_view(planes[:, :, :, REACH:-REACH], 2 * REACH + 1, axis=2)
    lines = np.concatenate([across, down], axis=1).transpose(0, 2, 3, 1, 4)
    return lines.reshape(len(observations), -1, INPUTS)


class Network:
    """One hidden layer, which gives the log odds of a hit."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.first = rng.normal(0, 0.3, (INPUTS, HIDDEN)).astype(np.float32)
        self.second = rng.normal(0, 0.1, HIDDEN).astype(np.float32)

    def hidden(self, inputs: NDArray[np.uint8]) -> Floats:
        sums: Floats = inputs.reshape(-1, INPUTS).astype(np.float32) @ self.first
        return sums.clip(min=0, out=sums)

    def scores(self, inputs: NDArray[np.uint8]) -> Floats:
        return (self.hidden(inputs) @ self.second).reshape(inputs.shape[:-1])

    def learn(self, inputs: NDArray[np.uint8], was_hit: NDArray[np.bool_], rate: float) -> None:
        """A step of gradient descent on the log loss."""
        hidden = self.hidden(inputs)
        errors = (1 / (1 + np.exp(-hidden @ self.second)) - was_hit) / len(inputs)
        self.first -= rate * inputs.T @ (np.outer(errors, self.second) * (hidden > 0))
        self.second -= rate * errors @ hidden


def train(steps: int, seed: int) -> Network:
    rng = np.random.default_rng(seed)
    network, each = Network(rng), np.arange(GAMES)
    env = gymnasium.make_vec("battlesim/Battleship-v1", num_envs=GAMES)
    observations, info = env.reset(seed=seed)
    for step in range(steps):
        inputs = surroundings(observations)
        # Noise makes it try cells that it does not yet favour.
        scores = network.scores(inputs) + 0.5 * rng.gumbel(size=inputs.shape[:2])
        actions = np.where(info["action_mask"], scores, -np.inf).argmax(1)
        observations, rewards, _, _, info = env.step(actions)
        was_hit = observations[:, HITS].reshape(GAMES, -1)[each, actions] == 1
        was_fired = rewards < 0  # The step after a game's end only starts the next one.
        rate = 0.5 * (1 - step / steps)
        network.learn(inputs[each, actions][was_fired], was_hit[was_fired], rate)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000, help=f"each of {GAMES} shots")
    parser.add_argument("--games", type=int, default=10_000, help="to measure it on")
    args = parser.parse_args()
    network = train(args.steps, seed=1)

    def policy(views: bs.Views) -> NDArray[np.int64]:
        return views.best(network.scores(surroundings(views.full_observations)))

    # Another seed, so that these are not the games that it learned from.
    results = bs.run([bs.Batched(policy), "hunt", "parity", "density"], games=args.games, seed=2)
    print(results)
    print(f"policy - parity: {results.difference('policy', 'parity').mean:+.2f} shots")


if __name__ == "__main__":
    main()
