"""Every result can be printed, and turned into rows, a DataFrame or a figure."""

import html
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from _battlesim import native

from ._arguments import optional_text, text_of
from ._figures import draw

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure

Format = Literal["table", "csv", "json", "markdown", "latex"]

MOST_ROWS_SHOWN = 120


class Report:
    """A result that can be printed, turned into rows or drawn. All result classes extend it.

    `print` shows it as the command does. A notebook shows it as a table.
    """

    # The figures' captions add this, for facts that their tables lack, such as the seed.
    _note: str | None = None

    def __init__(self, report: native.Report | native.Layouts) -> None:
        self._report = report

    def render(self, format: Format = "table") -> str:
        """Returns the text that the command prints with that `--format`.

        The formats are "table", "csv", "json", "markdown" and "latex". The last two give a short,
        rounded table for a paper.
        """
        return self._report.render(text_of("format", format))

    def summary(self) -> list[dict[str, Any]]:
        """Returns the rows of the command's CSV, as dicts. An unknown value is None."""
        rows: list[dict[str, Any]] = json.loads(self.render("json"))
        return rows

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns the rows of `summary` as a DataFrame. This needs pandas."""
        import pandas

        return pandas.DataFrame(self.summary())

    def plot(self, figure: str | None = None, *, title: str | None = None) -> "Figure":
        """Draws the result, and returns a matplotlib figure that you can save with `savefig`.

        This needs matplotlib and SciPy.

        Args:
            figure: Which figure to draw. The help of each result class lists its figures, and the
                first one is the default.
            title: A title to use in place of the usual one.
        """
        tables = self._figure_tables()
        kind = next(iter(tables), "") if figure is None else text_of("figure", figure)
        if kind not in tables:
            known = ", ".join(tables) or "none"
            raise native.InputError(f"there is no figure '{kind}' of this result; it has {known}")
        return draw(kind, tables[kind], optional_text("title", title), self._note)

    def _figure_tables(self) -> Mapping[str, str | list[str]]:
        """Maps each figure's name to the CSV that it is drawn from."""
        return {}

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        if isinstance(self._report, native.Report):
            table, caption = self._report.short()
            rows = json.loads(table, parse_float=str)  # 50.0 keeps its rounding.
        else:
            rows, caption = self.summary(), None
        captions = [caption] if caption else []
        names = "".join(f"<th>{html.escape(name)}</th>" for row in rows[:1] for name in row)
        lines = [f"<thead><tr>{names}</tr></thead>"]
        for row in rows[:MOST_ROWS_SHOWN]:
            lines.append(f"<tr>{''.join(map(table_cell, row.values()))}</tr>")
        if len(rows) > MOST_ROWS_SHOWN:
            captions.append(f"The first {MOST_ROWS_SHOWN} of {len(rows):,} rows.")
        if captions:
            lines.insert(0, f"<caption>{html.escape(' '.join(captions))}</caption>")
        # The classes keep a notebook from reading `$` in a name as a formula.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(lines)}</table>'


def table_cell(value: object) -> str:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    return f"<td>{html.escape(text)}</td>"
