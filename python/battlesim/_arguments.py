"""Checks of what users hand over. Each takes the argument's name, for its error."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

StrPath = str | os.PathLike[str]
Count = float | str
"""A whole number, which may be a float such as 1e6, or text such as "10k"."""

# When an environment truncates a game by default. The largest board has fewer cells.
EPISODE_STEPS = 1000


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"`{name}` must be {wanted}, not {value!r}")


def flag(name: str, value: object) -> bool:
    """Nothing else will do, for "no" would count as true."""
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def optional_flag(name: str, value: object) -> bool | None:
    return None if value is None else flag(name, value)


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    return float(value)


def whole(name: str, value: object, least: int = 1, most: int = native.MAX_GAMES) -> int:
    """`value` as an int. A float such as 1e6 will do."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a whole number", value)
    if value < least or not value <= most or value % 1:
        wanted = f"a whole number from {least} to {most:,}"
        raise native.InputError(f"`{name}` must be {wanted}, not {value}")
    return int(math.floor(value))


def count_of(name: str, value: object, most: int = native.MAX_GAMES) -> int:
    """As `whole`, and text is read as the command reads it."""
    number = native.whole_number(value) if isinstance(value, str) else value
    if number is None and value is not None:
        raise native.InputError(f'`{name}` must be a number such as 1000 or "10k", not {value!r}')
    return whole(name, number, 1, most)


def seed_of(value: object) -> int:
    return whole("seed", value, 0, native.MAX_SEED)


def text_of(name: str, value: object, wanted: str = "a str") -> str:
    if not isinstance(value, str):
        raise wrong_type(name, wanted, value)
    return value


def optional_text(name: str, value: object, wanted: str = "a str") -> str | None:
    return None if value is None else text_of(name, value, wanted)


def list_of(name: str, values: object, wanted: str = "a list") -> list[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise wrong_type(name, wanted, values)
    return list(values)


def pair_of(name: str, value: object) -> tuple[float, float]:
    both = list_of(name, value, "a pair of numbers")
    if len(both) != 2:
        raise wrong_type(name, "a pair of numbers", value)
    return real(name, both[0]), real(name, both[1])


def texts_of(name: str, values: object) -> list[str]:
    """From one str, or from some."""
    wanted = "a str or a list of them"
    listed = [values] if isinstance(values, str) else list_of(name, values, wanted)
    return [text_of(name, value, wanted) for value in listed]


def dict_of(name: str, value: object) -> dict[str, Any]:
    """None stands for an empty one."""
    if value is None:
        return {}
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise wrong_type(name, "a dict whose keys are str", value)
    return dict(value)


def path_of(name: str, value: object) -> str:
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    return text_of(name, path, "a str or a Path")


def optional_path(name: str, value: object) -> str | None:
    return None if value is None else path_of(name, value)


def cell_indices(cells: object, count: int) -> NDArray[np.int64]:
    """`cells` as the native module takes them. A `ValueError` says what they are instead."""
    array = np.asarray(cells)
    if array.dtype.kind not in "iu":
        kind = f"values of type {array.dtype}" if array.ndim else repr(cells)
        raise ValueError(f"{kind}, and a cell is an integer: row * width + column")
    if array.shape != (count,):
        raise ValueError(f"the shape {array.shape}, and one cell for each game has ({count},)")
    return np.ascontiguousarray(array, dtype=np.int64)
