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
    """The text of one page of HTML, with the tables and figures of some results or of their files.

    The page needs no Python and no network. For results that have just been played, it has each
    bot's times and first fault.

    Args:
        output: A file to save it in.
        overwrite: Replaces that file whatever it holds, unless it is among the sources.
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
