"""What is known of a position."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from _battlesim import native

from ._arguments import StrPath, optional_path, optional_text, texts_of, wrong_type
from ._settings import HistorySpec, Names, TableSpec, Where

Shots = str | Iterable[str]
Letters = Literal["columns", "rows"]


def are_rows_lettered(letters: Letters) -> bool:
    if letters not in ("columns", "rows"):
        raise native.InputError(f'`letters` is "columns" or "rows", not {letters!r}')
    return letters == "rows"


class History:
    """Everything that is known about a position: shots, a drawing and clues.

    Pass it as `shots` to `count`, `analyze`, `ask`, `place` or a `solve` function. It is read under
    the rules of that call. The file or the drawing comes first, and the shots follow it. The clues
    describe the position after all the shots.

    Args:
        shots: Shots with their answers, such as "E5 miss, F6 hit, F7 sunk 2", or a list of them.
        drawing: The board as text with a line for each row, or as a list of rows. Write . for an
            unshot cell, O for a miss, X for a hit and # for a sunk ship.
        clues: One clue or a list of them, such as "A1:B2 >= 1", "A1 C3 E4 = 1" or "sunk = 1".
        file: The path of a shots file, or of a file with a drawing.
        letters: Whether the letter in a cell's name is its column or its row. This applies to the
            shots, the clues, the file and the land.
        land: Land cells, which replace those of the rules. You need this only with letters="rows",
            for a cell that `Rules` would take to be off the board.
        columns: For another program's file, its name for each of our columns, such as {"cell":
            "target"}.
        where: Read only the rows of the file that have these values, such as {"game": 3}.
        ignore: Columns to leave unread. Without this, a column that seems to affect the result is
            refused.
        count_from: 0 or 1, whichever is the first number in a file that gives cells as numbers.

    >>> History("E5 miss", clues="A1:B2 >= 1")
    History(shots='E5 miss', clues=['A1:B2 >= 1'])
    """

    def __init__(
        self,
        shots: Shots = "",
        *,
        drawing: str | Iterable[str] | None = None,
        clues: Names = (),
        file: StrPath | None = None,
        letters: Letters = "columns",
        land: str | None = None,
        columns: Mapping[str, str] | None = None,
        where: Where | None = None,
        ignore: Names = (),
        count_from: int | None = None,
    ) -> None:
        if not isinstance(shots, Iterable):
            wanted = 'text such as "E5 miss", or a History, which can read a `file`'
            raise wrong_type("shots", wanted, shots)
        table = TableSpec.of(columns, where, ignore, count_from)
        if file is None:
            table.check_unused()
        self._spec = HistorySpec(
            file=optional_path("file", file),
            drawing=None if drawing is None else "\n".join(texts_of("drawing", drawing)),
            typed=", ".join(texts_of("shots", shots)),
            clues=texts_of("clues", clues),
            rows_lettered=are_rows_lettered(letters),
            land=optional_text("land", land),
            table=table,
        )

    def __repr__(self) -> str:
        spec = self._spec
        parts = {"shots": spec.typed, "drawing": spec.drawing, "clues": spec.clues}
        parts |= {"file": spec.file, "letters": "rows" * spec.rows_lettered, "land": spec.land}
        shown = [f"{name}={value!r}" for name, value in parts.items() if value]
        return f"History({', '.join(shown)})"


ShotsOrHistory = Shots | History


def history_of(shots: ShotsOrHistory, **reading: Any) -> HistorySpec:
    """Takes a `History`, or makes one from shots and the keywords of `History`."""
    if not isinstance(shots, History):
        return History(shots, **reading)._spec
    for name, value in reading.items():
        if value not in (None, (), "columns"):
            raise native.InputError(f"give `{name}` to the History, and not beside it")
    return shots._spec
