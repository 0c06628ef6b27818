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
    """Each layout is a list of its ships' places. They serve as a `placer`.

    Their figure is "layouts".

    >>> Layouts([["A1-A3", "C2-D2"]], rules=Rules(board=4, fleet=[3, 2]))[0]
    ['A1-A3', 'C2-D2']
    """

    exact: bool = True
    """This is False for draws from a position that do not come with just their true chances."""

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
        """The layouts keep these rules."""
        return Rules._of(self._layouts.rules())

    @cached_property
    def ships(self) -> NDArray[np.int8]:
        """This array of layouts by rows by columns has each ship's number from 1, or 0."""
        return self._layouts.ships()

    @cached_property
    def heads(self) -> NDArray[np.bool_]:
        """This array of layouts by rows by columns says whether each cell is a ship's head."""
        return self._layouts.heads().view(np.bool_)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """These say how much each counts in an average. All are 1 if they are `exact`."""
        return np.ones(len(self))

    def render(self, format: Format = "table") -> str:
        """Returns what `place` prints with that `--format`, with the weights of inexact draws."""
        weights = [] if self.exact else self.weights.tolist()
        return self._layouts.render(text_of("format", format), weights)

    def _unweighted(self) -> native.Layouts:
        """For a use in which every layout counts alike."""
        if not self.exact:
            raise native.InputError("these draws are not exact, and their weights would be lost")
        return self._layouts

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes a layouts file. Only `overwrite` replaces a file.

        To play it later, give `Path(path)` as the `placer`.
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
