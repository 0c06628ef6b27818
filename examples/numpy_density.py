"""A density strategy in NumPy, which answers for thousands of games at once.

A berth is a place where a ship could lie. Each cell scores the berths through it that are still
possible, and a berth through open hits counts for much more.
"""

from functools import cache

import battlesim as bs
import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@cache
def berths(rules: bs.Rules) -> tuple[Matrix, Matrix]:
    """Berths by cells, with 1 where a berth lies; and ships by berths, with 1 where one fits."""
    cells = np.arange(rules.height * rules.width).reshape(rules.shape)
    lines = [
        line[start : start + length]
        for length in sorted(set(rules.fleet))
        for line in (*cells, *cells.T)
        for start in range(len(line) - length + 1)
    ]
    covers = np.array([np.isin(cells.ravel(), line) for line in lines], np.float32)
    return covers, np.equal.outer(rules.fleet, covers.sum(1)).astype(np.float32)


def numpy_density(views: bs.Views, hit: float = 20) -> NDArray[np.int64]:
    covers, fits = berths(views.rules)
    open_hits = views.open_hits.reshape(len(views), -1)
    is_blocked = ~(views.candidates.reshape(len(views), -1) | open_hits)
    # One product gives both: a blocked cell outweighs all else, and leaves the berth no weight.
    worth = np.where(is_blocked, np.float32(-1e6), open_hits * np.float32(hit))
    weights = worth @ covers.T + 1
    weights = np.square(weights.clip(min=0, out=weights), out=weights)
    weights *= views.afloat.astype(np.float32) @ fits
    return views.best(weights @ covers)


if __name__ == "__main__":
    print(bs.run([bs.Batched(numpy_density), "parity", "density"], games=10_000))
