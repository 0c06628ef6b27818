"""Layouts of a fleet."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import StrPath, flag, list_of, path_of, text_of, texts_of
from ._report import Format, Report
from ._rules import Rules, rules_of


class Layouts(Report):
    """A list of layouts. Each layout is a list of berths, with one for each ship.

    Pass it as `placer` to play games on these layouts. `plot` draws "layouts".

    Attributes:
        exact: False if `place` could not draw from a position with exactly the true chances. You
            must then use `weights` in any average.

    >>> Layouts([["A1-A3", "C2-D2"]], rules=Rules(board=4, fleet=[3, 2]))[0]
    ['A1-A3', 'C2-D2']
    """

    exact: bool = True

    def __init__(
        self, layouts: Iterable[Iterable[str]], *, rules: Rules | str = native.DEFAULT_RULES
    ) -> None:
        given = list_of("layouts", layouts)
        if not given or any(isinstance(layout, str) for layout in given):
            raise native.InputError('give a list of layouts, each a list such as ["A1-A3", "C2"]')
        berths = [texts_of("layouts", layout) for layout in given]
        self._layouts = native.Layouts(rules_of(rules)._native, berths)
        super().__init__(self._layouts)

    @classmethod
    def _of(cls, layouts: native.Layouts) -> Self:
        made = cls.__new__(cls)
        made._report = made._layouts = layouts
        return made

    @property
    def rules(self) -> Rules:
        """The rules that the layouts obey."""
        return Rules._of(self._layouts.rules())

    @cached_property
    def ships(self) -> NDArray[np.int8]:
        """The number of the ship in each cell, from 1, or 0 for none: (layouts, rows, columns)."""
        return self._layouts.ships()

    @cached_property
    def heads(self) -> NDArray[np.bool_]:
        """Whether each cell is the head of a ship: (layouts, rows, columns)."""
        return self._layouts.heads().view(np.bool_)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """The weight of each layout in an average. All are 1 if the layouts are `exact`."""
        return np.ones(len(self))

    def render(self, format: Format = "table") -> str:
        """Returns what `battlesim place` prints with that `--format`, including any weights."""
        weights = [] if self.exact else self.weights.tolist()
        return self._layouts.render(text_of("format", format), weights)

    def _unweighted(self) -> native.Layouts:
        """For a use in which every layout counts alike."""
        if not self.exact:
            raise native.InputError("these draws are not exact, and their weights would be lost")
        return self._layouts

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes a layouts file. To replace a file, pass `overwrite=True`.

        To play on these layouts later, pass `placer=Path(path)`.
        """
        self._unweighted().save(path_of("path", path), flag("overwrite", overwrite))

    @cached_property
    def _berths(self) -> list[list[str]]:
        return self._layouts.berths()

    def _figure_tables(self) -> dict[str, str]:
        return {"layouts": self.render("csv")}

    def __len__(self) -> int:
        return len(self._layouts)

    def __getitem__(self, index: int) -> list[str]:
        return self._berths[index]

    def __iter__(self) -> Iterator[list[str]]:
        return iter(self._berths)

    def __repr__(self) -> str:
        return super().__repr__() if len(self) <= 10 else f"<{len(self):,} layouts>"
