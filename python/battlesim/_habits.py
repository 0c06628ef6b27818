"""How somebody hides."""

import os
from dataclasses import dataclass
from typing import Self

from _battlesim import native

from ._arguments import StrPath, flag, path_of, text_of, wrong_type
from ._rules import Rules, rules_of


class Habit:
    """A habit says how somebody hides their ships.

    Give "uniform", "edge", "apart", "people", or the path of a habit file.
    It serves as a `placer`, as `expect`, and in `Expecting`. To draw it, plot
    `analyze(expect=habit)`.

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
        """Returns the best habit that is known without a search, by which `robust` hides."""
        return cls._of(native.Habit.safest(rules_of(rules)._native))

    def to_json(self, rules: Rules | str = native.DEFAULT_RULES) -> str:
        """Returns the text of a habit file, for the board of `rules`."""
        return self._native.to_json(rules_of(rules)._native)

    def save(
        self, path: StrPath, rules: Rules | str = native.DEFAULT_RULES, *, overwrite: bool = False
    ) -> None:
        """Writes a habit file, for the board of `rules`. Only `overwrite` replaces a file."""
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
    """This is a built-in strategy that is told a habit, as by `lookahead:expect=PATH`."""

    habit: Expected
    strategy: str = "lookahead"
