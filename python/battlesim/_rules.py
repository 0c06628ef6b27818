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
    """These are the rules of a game: a preset, changed by any of the command's rule flags.

    `board` is a side, or width by height such as "12x10". `fleet` is a list of ships, a dict of
    names and ships, or the flag's text. A ship is a length, or a shape such as "3x2" or "XXX/.X.".
    `land` is cells and rectangles, such as "B2 E5:F6" or ["B2", "E5:F6"]. Wherever rules are
    wanted, a preset's name will do.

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
        """This pair has the board's rows and columns."""
        return self._native.shape()

    @property
    def height(self) -> int:
        """This is the number of rows."""
        return self.shape[0]

    @property
    def width(self) -> int:
        """This is the number of columns."""
        return self.shape[1]

    @property
    def fleet(self) -> list[int]:
        """This has the number of cells of each ship, largest first."""
        return self._native.lengths()

    @property
    def shapes(self) -> list[str]:
        """This has the shape of each ship, in the same order, such as "4", "3x2" or "XXX/.X."."""
        return self._native.shapes()

    @property
    def land(self) -> NDArray[np.bool_]:
        """This array of rows by columns says whether each cell is land."""
        land = np.zeros(self.shape, np.bool_)
        for cell in self._native.land():
            land[cell] = True
        return land

    def to_dict(self) -> dict[str, str]:
        """Returns the text of every flag, as the constructor takes it."""
        return dict(self._native.flags())

    def index(self, cell: str | tuple[int, int]) -> int:
        """Returns row * width + column for a cell such as "F7", or a row and a column from 0."""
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
