"""Reads CSV files as people and spreadsheets save them."""

import csv
import itertools
import math
import re
import textwrap
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

SETTINGS = ["board", "fleet", "touch", "reveal", "salvo", "land", "placer", "seed"]

Cell = tuple[int, int]


class BadInput(Exception):
    pass


@dataclass
class Row:
    place: str
    values: dict[str, str]

    def given(self, column: str) -> str:
        """A value that may be missing or empty. R writes an empty one as NA."""
        return "" if self.values.get(column, "") in ("", "NA") else self.text(column)

    def text(self, column: str) -> str:
        if not self.values.get(column):
            raise BadInput(f"{self.place}: '{column}' has no value; is the file cut short?")
        if "\N{REPLACEMENT CHARACTER}" in self.values[column]:
            raise BadInput(f"{self.place}: '{column}' is not in UTF-8; save the file as UTF-8")
        return self.values[column]

    def settings(self) -> dict[str, str]:
        """Each in one spelling: in lower case but for land and drawn ships, and with 2.00 as 2."""
        names = [name for name in SETTINGS if name in self.values]
        texts = {name: self.text(name).lower() for name in names if name != "land"}
        if "fleet" in texts:
            texts["fleet"] = re.sub(r"(?<!\d)[xh]", lambda mark: mark[0].upper(), texts["fleet"])
        if "land" in names:
            texts["land"] = self.given("land").upper() or "none"
        return {name: re.sub(r"^(\d+)[.,]00?$", r"\1", texts[name]) for name in names}

    def number(self, column: str) -> float:
        text = self.text(column)
        if not re.fullmatch(r"\d+([.,]\d*)?([eE][-+]?\d+)?", text):
            raise BadInput(f"{self.place}: '{column}' is {text!r}, which is not a plain number")
        return float(text.replace(",", "."))

    def signed(self, column: str) -> float:
        text = self.text(column)
        size = Row(self.place, {column: text.removeprefix("-")}).number(column)
        return -size if text.startswith("-") else size

    def error_bar(self, middle: str, interval: str) -> tuple[float, float]:
        """How far the columns `interval`_low and _high reach down and up, or NaN."""
        if not self.given(f"{interval}_low"):
            return math.nan, math.nan
        value, low, high = map(self.signed, [middle, f"{interval}_low", f"{interval}_high"])
        return max(value - low, 0), max(high - value, 0)

    def whole(self, column: str) -> int:
        # 1,000 and 1.000 mean different numbers in different countries.
        if re.search(r"[.,]\d{3}$", self.text(column)) or not self.number(column).is_integer():
            raise BadInput(f"{self.place}: write '{column}' as a whole number in plain digits")
        return int(self.number(column))

    def cell(self, column: str) -> Cell:
        return cell_of(self.text(column), self.place)

    def ship(self) -> list[Cell]:
        """The cells in a row of a layouts file."""
        if self.given("cells"):
            return list(region_of(self.text("cells"), self.place))
        (left, top), (right, bottom) = sorted([self.cell("from"), self.cell("to")])
        if left != right and top != bottom:
            raise BadInput(f"{self.place}: the ship is bent")
        return list(itertools.product(range(left, right + 1), range(top, bottom + 1)))


def cell_of(text: str, place: str) -> Cell:
    """Its column and its row, from 0."""
    letters, digits = (re.findall(part, text) for part in ("[A-Za-z]", r"\d+"))
    if len(letters) != 1 or len(digits) != 1 or not 1 <= int(digits[0]) <= 26:
        raise BadInput(f"{place}: {text!a} is not a cell")
    return ord(letters[0].upper()) - ord("A"), int(digits[0]) - 1


def region_of(text: str, place: str) -> set[Cell]:
    """Cells and rectangles, such as B2 E5:F6."""
    cells: set[Cell] = set()
    for word in re.findall(r"[^\s,+]+", text) if text.lower() != "none" else []:
        corners = [cell_of(corner, place) for corner in word.split(":")]
        sides = [range(min(side), max(side) + 1) for side in zip(*corners, strict=True)]
        cells.update(itertools.product(sides[0], sides[1]))
    return cells


def board_of(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"(\d\d?)(?:x(\d\d?))?", text.lower())):
        raise BadInput(f"{text!r} is not a board")
    return int(sides[1]), int(sides[2] or sides[1])


def read(paths: Sequence[Path], required: Sequence[str]) -> list[Row]:
    """The rows of tables as people and spreadsheets save them."""
    return [row for path in paths for row in read_table(path.read_bytes(), str(path), required)]


def read_table(data: bytes, source: str, required: Sequence[str]) -> list[Row]:
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    # What cannot be decoded is refused only where it is used.
    lines = data.decode(encoding, errors="replace").splitlines()
    seen: list[str] = []
    for start, delimiter in itertools.product(range(min(len(lines), 100)), ",;\t"):
        reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
        names = [name.strip().lower() for name in next(reader)]
        if set(required) <= set(names):
            break
        seen = max(seen, names, key=len)
    else:
        wanted, found = ", ".join(required), textwrap.shorten(repr(seen), 200)
        raise BadInput(f"{source}: found no header row with the columns {wanted}; it has {found}")
    rows = []
    for record in reader:
        values = [value.strip() for value in record]
        place = f"{source}, line {start + reader.line_num}"
        as_names = [value.lower().lstrip("\ufeff") for value in values]
        if set(required) <= set(as_names):  # Files that were joined end to end.
            names = as_names
        elif any(values[len(names) :]):
            raise BadInput(f"{place}: the row has more values than the header has columns")
        # R names even an empty row, in a column with no heading.
        elif set(values if names[0] else values[1:]) - {"", "NA"}:
            rows.append(Row(place, dict(itertools.zip_longest(names, values, fillvalue=""))))
    if not rows:
        raise BadInput(f"{source}: there is no row below the header")
    return rows
