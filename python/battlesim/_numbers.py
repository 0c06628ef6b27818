"""Checks of the numbers that users hand over."""

import math
import numbers

import numpy as np
from _battlesim.native import InputError
from numpy.typing import NDArray

MOST_GAMES = 10**12
MOST_SEED = 10**12 - 1


def whole(name: str, value: object, least: int = 1, most: int = MOST_GAMES) -> int:
    """`value` as an int. A float such as 1e6 will do."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"`{name}` must be a whole number, not {value!r}")
    if value < least or not value <= most or value % 1:
        raise InputError(f"`{name}` must be a whole number from {least} to {most:,}, not {value}")
    return int(math.floor(value))


def seed_of(value: object) -> int:
    return whole("seed", value, 0, MOST_SEED)


def cell_indices(cells: object, count: int) -> NDArray[np.int64]:
    """`cells` as the native module takes them. A `ValueError` says what they are instead."""
    array = np.asarray(cells)
    if array.dtype.kind not in "iu":
        kind = f"values of type {array.dtype}" if array.ndim else repr(cells)
        raise ValueError(f"{kind}, and a cell is an integer: row * width + column")
    if array.shape != (count,):
        raise ValueError(f"the shape {array.shape}, and one cell for each game has ({count},)")
    return np.ascontiguousarray(array, dtype=np.int64)
