"""The rules of a game."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import pair_of, text_of, whole, wrong_type

Fleet = str | Iterable[int | str] | Mapping[str, int | str]


class Rules:
    """The rules of a game. Start from a preset, and change any part of it by keyword.

    The keywords are the rule flags of the command. A function that takes `rules` also accepts the
    name of a preset.

    Args:
        preset: One of the names that `presets()` returns.
        board: The side of a square board, or the width and the height, such as "12x10".
        fleet: A list of ships, a dict from names to ships, or text such as "5,4,3". A ship is a
            length, a rectangle such as "3x2", or a drawing such as "XXX/.X.".
        touch: How ships may touch: "any", "corners" or "none".
        reveal: What the shooter is told: "hits", "sinks", "names", "wrecks", "ships" or "labels".
        turns: Who shoots next in a two-player game: "alternate", "streak" or "rounds".
        salvo: The number of shots in a turn, or "ships" for one shot for each ship that the shooter
            has afloat.
        land: The cells that hold no ship and cannot be shot, such as "B2 E5:F6" or ["B2", "E5:F6"].

    >>> Rules("classic", board="12x10", touch="none").shape
    (10, 12)
    """

    def __init__(
        self,
        preset: str = native.DEFAULT_RULES,
        *,
        board: int | str | None = None,
        fleet: Fleet | None = None,
        touch: str | None = None,
        reveal: str | None = None,
        turns: str | None = None,
        salvo: int | str | None = None,
        land: str | Iterable[str] | None = None,
    ) -> None:
        if isinstance(board, tuple | list):
            raise TypeError(f'give `board` as a side, or as width by height: "12x10", not {board}')
        given = {"board": board, "fleet": fleet, "touch": touch}
        given |= {"reveal": reveal, "turns": turns, "salvo": salvo, "land": land}
        changes = [
            (name, flag_text(name, value)) for name, value in given.items() if value is not None
        ]
        self._native = native.Rules(text_of("preset", preset), changes)

    @classmethod
    def _of(cls, rules: native.Rules) -> Self:
        made = cls.__new__(cls)
        made._native = rules
        return made

    @property
    def shape(self) -> tuple[int, int]:
        """The size of the board, as (rows, columns)."""
        return self._native.shape()

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.shape[0]

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.shape[1]

    @property
    def fleet(self) -> list[int]:
        """The number of cells of each ship, largest first."""
        return self._native.lengths()

    @property
    def shapes(self) -> list[str]:
        """The shape of each ship, such as "4", "3x2" or "XXX/.X.", in the order of `fleet`."""
        return self._native.shapes()

    @property
    def land(self) -> NDArray[np.bool_]:
        """Whether each cell is land, as an array with the shape (rows, columns)."""
        land = np.zeros(self.shape, np.bool_)
        for cell in self._native.land():
            land[cell] = True
        return land

    def to_dict(self) -> dict[str, str]:
        """Returns every rule as text. `Rules(**rules.to_dict())` makes the same rules."""
        return dict(self._native.flags())

    def index(self, cell: str | tuple[int, int]) -> int:
        """Returns the index of a cell, which is row * width + column.

        Give the cell as a name such as "F7", or as (row, column) counted from 0.
        """
        row, column = native.Rules.locate(cell) if isinstance(cell, str) else pair_of("cell", cell)
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise native.InputError(f"{cell} is off the {self.width}x{self.height} board")
        return whole("row", row, 0) * self.width + whole("column", column, 0)

    def cell(self, index: int) -> str:
        """Returns the name of the cell with this index, such as "F7"."""
        row, column = divmod(whole("index", index, 0, self.height * self.width - 1), self.width)
        return cell_name(row, column)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={text!r}' for name, text in self._native.flags())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(repr(self))


def column_letter(column: int) -> str:
    return chr(ord("A") + column)


def cell_name(row: int, column: int) -> str:
    return f"{column_letter(column)}{row + 1}"


def flag_text(name: str, value: object) -> str:
    """A value as one would type it after its flag."""
    match value:
        case str() | numbers.Real() | os.PathLike():
            return str(value)
        case Mapping() if name.startswith("fleet"):
            return ",".join(f"{ship}:{length}" for ship, length in value.items())
        case Iterable() if name.startswith(("fleet", "land")):
            return ",".join(map(str, value))
    raise wrong_type(name, "a str or a number, as its flag takes it", value)


def rules_of(rules: Rules | str) -> Rules:
    if not isinstance(rules, Rules | str):
        raise TypeError(f"`rules` must be a Rules or a preset's name, not {rules!r}")
    return rules if isinstance(rules, Rules) else Rules(rules)


def presets() -> list[str]:
    """Returns the names of the preset rules."""
    return native.presets()
