"""Comparing and joining results."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeVar

from _battlesim import native

from ._arguments import StrPath, flag, optional_path, path_of, texts_of
from ._report import Report
from ._results import Results, SweepResults, from_file
from ._settings import Names, TableSpec, Where, warn

Item = TypeVar("Item")


def flattened(arguments: Iterable[Item | Iterable[Item]]) -> list[Item]:
    """The arguments, with the items of any list among them."""
    items: list[Item] = []
    for one in arguments:
        items += one if isinstance(one, Iterable) and not isinstance(one, str) else [one]
    return items


def compare(
    *sources: Results | StrPath | Iterable[Results | StrPath],
    by_setting: bool = False,
    columns: Mapping[str, str] | None = None,
    where: Where | None = None,
    ignore: Names = (),
) -> Report:
    """Compares every pair of strategies in some `Results`, or in some files.

    A comparison is paired, and so more precise, if both strategies met the same layouts and the
    score of each game is known. `Results.shots` and per-game files have those scores.

    Args:
        sources: Either some `Results` or some paths, but not a mixture.
        by_setting: Compare strategies only within each setting of the files, such as those of a
            sweep.
        columns: For another program's file, its name for each of our columns, such as {"shots":
            "moves"}.
        where: Read only the rows that have these values, such as {"won": 1}.
        ignore: Columns to leave unread. Without this, a column that seems to affect the result is
            refused.
    """
    by_setting = flag("by_setting", by_setting)
    given: list[Results | StrPath] = flattened(sources)
    runs = [source._results for source in given if isinstance(source, Results)]
    files: list[StrPath] = [one for one in given if isinstance(one, str | os.PathLike)]
    if not given or len(given) not in (len(runs), len(files)):
        raise TypeError("`sources` must be some Results, or some files; `save` makes a file")
    table = TableSpec.of(columns, where, ignore)
    if runs:
        table.check_unused()
        if by_setting:
            raise native.InputError("`by_setting` is for files")
    report, warnings = native.compare(runs, files, table, by_setting)
    warn(warnings)
    return Report(report)


def merge(
    *files: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    per_game: StrPath | None = None,
    overwrite: bool = False,
    vouch: Names = (),
) -> Results | SweepResults | Report:
    """Joins the files that the shards of a run or a sweep have written.

    It returns `Results` or `SweepResults` for results files, and a plain `Report` for per-game
    files. `run` describes the keywords.
    """
    given: list[StrPath] = flattened(files)
    paths = [path_of("files", file) for file in given]
    outputs = [optional_path("output", output), optional_path("per_game", per_game)]
    merged = native.merge(paths, outputs, flag("overwrite", overwrite), texts_of("vouch", vouch))
    match merged:
        case native.Results():
            return from_file(merged)
        case native.SweepResults():
            return SweepResults(merged)
    return Report(merged)
