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
    """This is all that is known of a position, for `count`, `analyze`, `ask`, `solve` and `place`.

    The file or the drawing comes first, then the shots, and the clues hold after those. They are
    read under the rules of the call that they are given to.

    Args:
        shots: This is the text of `--shots`, such as "E5 miss, F6 hit, F7 sunk 2".
        drawing: Give a line or a str for each row: . unshot, O miss, X hit and # a sunk ship.
        clues: Each is text such as "A1:B2 >= 1", "A1 C3 E4 = 1" or "sunk = 1".
        file: This is a shots file, or a file with a drawing.
        letters: This says what the letter of a cell names, in all of these and in the land.
        land: This replaces the rules' land, which must be on a board with lettered columns.
        columns: For another program's file, give its name for each of our columns.
        where: Only the file's rows with these values, by column, are read.
        ignore: These columns are left unread, though they look as if they would change the result.
        count_from: This says whether the file's numbered rows and columns start at 0 or 1.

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
    """Reads a position from a `History`, or from shots and the keywords of `History`."""
    if not isinstance(shots, History):
        return History(shots, **reading)._spec
    for name, value in reading.items():
        if value not in (None, (), "columns"):
            raise native.InputError(f"give `{name}` to the History, and not beside it")
    return shots._spec
