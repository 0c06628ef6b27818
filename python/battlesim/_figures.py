"""The figures of `scripts/plot.py`, whose text the native module carries."""

import io
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from _battlesim import native

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@cache
def script() -> ModuleType:
    # Dataclasses look their module up by name.
    module = sys.modules["battlesim._plot"] = ModuleType("battlesim._plot")
    try:
        exec(compile(native.PLOT_SCRIPT, "plot.py", "exec"), module.__dict__)
    except ModuleNotFoundError as missing:
        missing.add_note("Figures need matplotlib and SciPy: pip install matplotlib scipy")
        raise
    return module


def draw(kind: str, tables: str | list[str], title: str | None, note: str | None) -> "Figure":
    """The `tables` are the CSV files that the script takes for that kind of figure."""
    plot = script()
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, table in enumerate([tables] if isinstance(tables, str) else tables):
            paths.append(Path(folder, f"table{number}.csv"))
            paths[-1].write_text(table, encoding="utf-8")
        try:
            figure: Figure = plot.figure_of(kind, paths, title, note)
        except plot.BadInput as error:
            raise native.InputError(str(error)) from None

    def picture() -> bytes:
        data = io.BytesIO()
        figure.savefig(data, format="png", bbox_inches="tight")
        return data.getvalue()

    # A notebook shows it by this, whether or not pyplot has been started.
    figure._repr_png_ = picture  # type: ignore[attr-defined]
    return figure
