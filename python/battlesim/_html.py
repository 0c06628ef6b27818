"""One page of HTML from some results."""

from collections.abc import Iterable

from _battlesim import native

from ._arguments import StrPath, flag, optional_path, path_of
from ._contests import Standings
from ._files import flattened
from ._results import Results, SweepResults

Source = Results | SweepResults | Standings | StrPath


def report(
    *sources: Source | Iterable[Source], output: StrPath | None = None, overwrite: bool = False
) -> str:
    """Makes one HTML page with the tables and figures of some results, and returns its text.

    The page opens without Python or a network. It shows each bot's times and first fault, but only
    for results that were played in this process.

    Args:
        sources: Results of runs, sweeps and contests, or the paths of their files.
        output: A file in which to save the page.
        overwrite: Replace that file whatever it holds. A file among the sources is never replaced.
    """
    given: list[Source] = flattened(sources)
    if not given:
        raise TypeError("`sources` must be some results, or their files")
    output, overwrite = optional_path("output", output), flag("overwrite", overwrite)
    return native.html_report([unwrapped(source) for source in given], output, overwrite)


def unwrapped(source: Source) -> native.Results | native.SweepResults | native.Standings | str:
    match source:
        case Results() | SweepResults():
            return source._results
        case Standings():
            return source._standings
    return path_of("sources", source)
