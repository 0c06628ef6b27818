"""Handing the games of a run or a sweep to a `concurrent.futures.Executor`."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from _battlesim import native

from ._arguments import whole, wrong_type
from ._settings import Settings
from ._variations import Variations

# With several tasks for each worker, the workers finish at about the same time.
TASKS_FOR_A_CORE = 8
MOST_TASKS = 1_000_000
# Between two polls the run looks at its files, its progress and Ctrl-C.
POLL_SECONDS = 0.05


def play_task(settings: Settings, variations: Variations | None, task: str) -> str:
    """Plays one task in a worker. The task and its results are JSON."""
    return native.play_task(settings, variations, task)


class ExecutorSpec:
    """An executor as the native module takes it."""

    def __init__(self, executor: Executor, tasks: int, play: Callable[[str], str]) -> None:
        self.executor, self.tasks, self.play = executor, tasks, play
        self.unread: set[Future[str]] = set()

    def submit(self, task: str) -> Callable[[], str | None]:
        future = self.executor.submit(self.play, task)
        self.unread.add(future)
        return partial(self.poll, future)

    def poll(self, future: Future[str]) -> str | None:
        wait([future], POLL_SECONDS)
        if not future.done():
            return None
        self.unread.remove(future)
        return future.result()


@contextmanager
def submitting(
    executor: Executor | None,
    tasks: int | None,
    settings: Settings,
    variations: Variations | None = None,
) -> Iterator[ExecutorSpec | None]:
    """Gives the executor, if there is one, and at the end cancels the tasks that are left."""
    if executor is None:
        if tasks is not None:
            raise native.InputError("`tasks` needs `executor`")
        yield None
        return
    if not isinstance(executor, Executor):
        wanted = "a concurrent.futures.Executor, such as Dask's `client.get_executor()`"
        raise wrong_type("executor", wanted, executor)
    count = TASKS_FOR_A_CORE * (os.cpu_count() or 1) if tasks is None else tasks
    of_worker = replace(settings, threads=settings.threads or 1, progress=None)
    play = partial(play_task, of_worker, variations)
    spec = ExecutorSpec(executor, whole("tasks", count, 1, MOST_TASKS), play)
    try:
        yield spec
    finally:
        for future in spec.unread:
            future.cancel()
