"""What a sweep varies, as the native module takes it."""

import os
from collections.abc import Iterable, Mapping

from _battlesim import native

from ._arguments import dict_of, list_of
from ._habits import Habit
from ._rules import flag_text
from ._strategies import InPython, Named

Variations = list[tuple[str, list[str]]]


def split_variations(
    strategies: list[Named], vary: Mapping[str, Iterable[object]]
) -> tuple[list[Named], Variations]:
    """Replaces each varied strategy in Python by its variants, and leaves the rest to the library.

    The values of such a strategy's parameters stay Python objects, so an int stays an int.
    """
    variations = []
    for key, given in dict_of("vary", vary).items():
        values = list_of(f"vary[{key!r}]", given)
        if any(is_varied(named, key) for named in strategies):
            strategies = [one for named in strategies for one in variants(named, key, values)]
        else:
            variations.append((key, [value_text(key, value) for value in values]))
    return strategies, variations


def is_varied(named: Named, key: str) -> bool:
    """Whether `key`, such as "mine:depth", is a parameter of this strategy in Python."""
    name, strategy = named
    if not isinstance(strategy, InPython) or ":" not in key:
        return False
    return (name or strategy.name).split(":")[0] == key.split(":")[0]


def variants(named: Named, key: str, values: list[object]) -> list[Named]:
    name, strategy = named
    if not isinstance(strategy, InPython) or not is_varied(named, key):
        return [named]
    parameter = key.split(":", 1)[1]
    if parameter not in strategy.parameters:
        known = ", ".join(strategy.parameters) or "none"
        raise native.InputError(f"cannot vary {key!r}: the strategy's `parameters` are {known}")
    if not values:
        raise native.InputError(f"the setting {key!r} lacks a value")
    return [
        (name and f"{name}:{parameter}={value}", strategy.with_parameters(**{parameter: value}))
        for value in values
    ]


def value_text(key: str, value: object) -> str:
    if isinstance(value, Habit):
        raise TypeError(f'save {value}, and give "habit:PATH" as a value of {key!r}')
    is_layouts_file = key == "placer" and isinstance(value, os.PathLike)
    return f"file:{value}" if is_layouts_file else flag_text(key, value)
