"""How somebody hides."""

import os
from dataclasses import dataclass
from typing import Self

from _battlesim import native

from ._report import StrPath
from ._rules import Rules, rules_of


class Habit:
    """How somebody hides: "uniform", "edge", "apart", "people", or the path of a habit file.

    It serves as a `placer`, as `expect`, and in `Expecting`. To draw it, plot
    `analyze(expect=habit)`.

    >>> Habit("edge")
    <Habit edge>
    """

    def __init__(self, name_or_path: StrPath) -> None:
        is_path = isinstance(name_or_path, os.PathLike)
        self._native = native.Habit(("habit:" if is_path else "") + os.fspath(name_or_path))

    @classmethod
    def _of(cls, habit: native.Habit) -> Self:
        own = cls.__new__(cls)
        own._native = habit
        return own

    @classmethod
    def from_json(cls, text: str) -> Self:
        """From the text of a habit file."""
        return cls._of(native.Habit.from_json(text))

    @classmethod
    def safest(cls, rules: Rules | str = "classic") -> Self:
        """The best that is known without a search, by which `robust` hides."""
        return cls._of(native.Habit.safest(rules_of(rules)._native))

    def to_json(self, rules: Rules | str = "classic") -> str:
        """The text of a habit file, for the board of `rules`."""
        return self._native.to_json(rules_of(rules)._native)

    def save(self, path: StrPath, rules: Rules | str = "classic") -> None:
        """Writes a habit file, for the board of `rules`."""
        self._native.save(rules_of(rules)._native, path)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Habit) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native.name())

    def __repr__(self) -> str:
        return f"<Habit {self._native.name()}>"


Expected = Habit | StrPath


def habit_of(habit: Expected) -> native.Habit:
    return (habit if isinstance(habit, Habit) else Habit(habit))._native


@dataclass(frozen=True)
class Expecting:
    """A built-in strategy that is told a habit, as by `lookahead:expect=PATH`."""

    habit: Expected
    strategy: str = "lookahead"
