"""Finds the parameters that a sweep has varied, from the names of its strategies."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

# The value of a parameter that a name leaves out, as the files of version 0.2 do with a default.
DEFAULT_VALUE = "default"


class Variant(NamedTuple):
    line: str
    """The strategy's name without its varied parameters."""
    values: dict[str, str]
    """The values of those, under keys such as `density:hit`."""


def split_name(name: str) -> tuple[str, dict[str, str]]:
    """Gives `density` and its parameters for `density:hit=2:long=1`."""
    family, *pairs = [name] if name.startswith("bot:") else re.split(r":(?=\w+=)", name)
    return family, dict(pair.split("=", 1) for pair in pairs)


def variants_of(names: Iterable[str]) -> dict[str, Variant]:
    """Parameters count as varied if a strategy comes with every combination of their values."""
    families: dict[str, dict[str, dict[str, str]]] = {}
    for name in names:
        family, parameters = split_name(name)
        families.setdefault(family, {})[name] = parameters
    variants = {}
    for family, members in families.items():
        keys = dict.fromkeys(key for parameters in members.values() for key in parameters)
        sizes = {key: len({member.get(key) for member in members.values()}) for key in keys}
        is_grid = math.prod(sizes.values()) == len(members)
        varied = [key for key in keys if is_grid and sizes[key] > 1]
        for name, parameters in members.items():
            fixed = [f":{key}={value}" for key, value in parameters.items() if key not in varied]
            values = {f"{family}:{key}": parameters.get(key, DEFAULT_VALUE) for key in varied}
            variants[name] = Variant(family + "".join(fixed), values)
    return variants


def in_order(values: Iterable[str]) -> list[str]:
    """Numbers come first and rise. Other values keep their order."""

    def size(value: str) -> float:
        return float(value) if re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", value) else math.inf

    return sorted(dict.fromkeys(values), key=size)
