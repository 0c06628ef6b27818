"""How somebody hides."""

import os
from dataclasses import dataclass
from typing import Self

from _battlesim import native

from ._arguments import StrPath, flag, path_of, text_of, wrong_type
from ._rules import Rules, rules_of


class Habit:
    """A way of placing ships in which the chance of each layout is known.

    Give "uniform", "edge", "apart", "people", or the path of a habit file. You can pass a habit as
    `placer` or as `expect`, and tell it to a strategy with `Expecting`. To draw it, call
    `analyze(expect=habit).plot()`.

    >>> Habit("edge")
    <Habit edge>
    """

    # The file that it was read from, if any, which no output may replace.
    _files: tuple[str, ...] = ()

    def __init__(self, name_or_path: StrPath) -> None:
        text = path_of("name_or_path", name_or_path)
        text = f"habit:{text}" if isinstance(name_or_path, os.PathLike) else text
        self._native = native.Habit(text)
        if not self._native.is_named():
            self._files = (os.path.abspath(text.strip().removeprefix("habit:")),)

    @classmethod
    def _of(cls, habit: native.Habit) -> Self:
        made = cls.__new__(cls)
        made._native = habit
        return made

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Makes a habit from the text of a habit file."""
        return cls._of(native.Habit.from_json(text_of("text", text)))

    @classmethod
    def safest(cls, rules: Rules | str = native.DEFAULT_RULES) -> Self:
        """Returns the habit that `robust` hides by. It is the safest one known without a search."""
        return cls._of(native.Habit.safest(rules_of(rules)._native))

    def to_json(self, rules: Rules | str = native.DEFAULT_RULES) -> str:
        """Returns the text of a habit file, for the board of `rules`."""
        return self._native.to_json(rules_of(rules)._native)

    def save(
        self, path: StrPath, rules: Rules | str = native.DEFAULT_RULES, *, overwrite: bool = False
    ) -> None:
        """Writes a habit file for the board of `rules`. `overwrite=True` may replace a file."""
        self._native.save(
            rules_of(rules)._native, path_of("path", path), flag("overwrite", overwrite)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Habit) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native.name())

    def __repr__(self) -> str:
        return f"<Habit {self._native.name()}>"


Expected = Habit | StrPath


def habit_of(name: str, habit: Expected) -> Habit:
    if not isinstance(habit, Habit | str | os.PathLike):
        raise wrong_type(name, "a Habit, its name or a path", habit)
    return habit if isinstance(habit, Habit) else Habit(habit)


@dataclass(frozen=True)
class Expecting:
    """A built-in strategy that has been told how its opponent places ships.

    `Expecting("edge")` is the command's `lookahead:expect=edge`.

    Attributes:
        habit: A `Habit`, its name or its path.
        strategy: The name of the built-in strategy.
    """

    habit: Expected
    strategy: str = "lookahead"
