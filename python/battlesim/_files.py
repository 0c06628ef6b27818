"""Comparing and joining results."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeVar

from _battlesim import native

from ._report import Report, StrPath
from ._results import Results, SweepResults, from_file
from ._settings import TableSpec, Where, warn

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
) -> Report:
    """The difference of every pair of strategies, among some `Results` or among some files.

    Games are paired where they met the same layouts and were kept, in `shots` or a per-game file.

    Args:
        by_setting: Compares within each setting of the files, such as a sweep's.
        columns: For another program's file, its name for each of our columns.
        where: Keeps the file's rows with these values, by column.
    """
    given: list[Results | StrPath] = flattened(sources)
    runs = [source._results for source in given if isinstance(source, Results)]
    files: list[StrPath] = [one for one in given if isinstance(one, str | os.PathLike)]
    if not given or len(given) not in (len(runs), len(files)):
        raise TypeError("give some Results, or some files; `save` makes a file of a run or a sweep")
    if runs and (by_setting or columns or where):
        raise native.InputError("`by_setting`, `columns` and `where` are for files")
    report, warnings = native.compare(runs, files, TableSpec.of(columns, where), by_setting)
    warn(warnings)
    return Report(report)


def merge(
    *files: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    per_game: StrPath | None = None,
    overwrite: bool = False,
) -> Results | SweepResults | Report:
    """Joins the files of the shards of a run or a sweep. Per-game files give a plain `Report`."""
    merged = native.merge(flattened(files), [output, per_game], overwrite)
    match merged:
        case native.Results():
            return from_file(merged)
        case native.SweepResults():
            return SweepResults(merged)
    return Report(merged)
