"""A line of progress for a terminal or a notebook."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

import numpy as np

from ._arguments import wrong_type

Listener = Callable[[int, int], object]
Progress = bool | Listener | None

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 0.25


class Line:
    def __init__(self) -> None:
        self.due = time.monotonic() + QUIET_SECONDS
        self.width = 0
        # A resumed run starts with some of its work done.
        self.first: tuple[float, int] | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        since, done_before = self.first = self.first or (now, done)
        if now < self.due:
            return
        self.due = now + SECONDS_BETWEEN_LINES
        text = f"{done:,} of {total:,}"
        if done_before < done <= total:
            left = (now - since) * (total - done) / (done - done_before)
            text += f" ({done / total:.0%})"
            if left < timedelta(days=365).total_seconds():
                text += f", {timedelta(seconds=round(left))} left"
        self.show(text)

    def show(self, text: str) -> None:
        print(f"\r{text:{self.width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self.width = len(text)


@contextmanager
def listening(progress: Progress) -> Iterator[Listener | None]:
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if callable(progress):
        yield progress
        return
    if not isinstance(progress, bool | np.bool_):
        raise wrong_type("progress", "True, False or a function", progress)
    if not progress:
        yield None
        return
    line = Line()
    try:
        yield line
    finally:
        if line.width:
            line.show("")
