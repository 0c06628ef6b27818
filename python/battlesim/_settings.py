"""Arguments as the native module takes them."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from _battlesim import native

from ._habits import Habit
from ._layouts import Layouts
from ._numbers import seed_of, whole
from ._progress import Listener
from ._report import StrPath as StrPath
from ._rules import Rules, rules_of
from ._strategies import StrategySpec

Placer = str | os.PathLike[str] | Layouts | Habit
PlacerSpec = str | native.Layouts | native.Habit
Games = float | Literal["all"] | None


def placer_spec(placer: Placer) -> PlacerSpec:
    match placer:
        case str():
            return placer
        case os.PathLike():
            return f"file:{os.fspath(placer)}"
        case Layouts():
            return placer._layouts
        case Habit():
            return placer._native
    raise TypeError(f"`placer` must be a name, a Path, Layouts or a Habit, not {placer!r}")


@dataclass
class Settings:
    rules: native.Rules
    strategies: Sequence[StrategySpec]
    placer: PlacerSpec | None
    games: int | None
    seed: int
    threads: int | None
    progress: Listener | None
    adjust: bool = False
    until_precision: float | None = None
    margin: float | None = None
    shard: str | None = None
    output: StrPath | None = None
    per_game: StrPath | None = None
    resume: bool = False
    overwrite: bool = False

    @classmethod
    def of(
        cls,
        rules: Rules | str,
        strategies: Sequence[StrategySpec] = (),
        placer: Placer | None = None,
        games: Games = None,
        seed: int = 1,
        threads: int | None = None,
        progress: Listener | None = None,
    ) -> Self:
        if isinstance(games, str) and games == "all":
            if placer not in (None, "uniform", "all"):
                raise native.InputError('games="all" plays every layout, so it takes no `placer`')
            placer, games = "all", None
        return cls(
            rules_of(rules)._native,
            strategies,
            None if placer is None else placer_spec(placer),
            None if games is None else whole("games", games),
            seed_of(seed),
            None if threads is None else whole("threads", threads, 1, 1024),
            progress,
        )

    def save_to(self, output: StrPath | None, resume: bool, overwrite: bool) -> None:
        if resume and (output is None or overwrite):
            raise native.InputError("`resume` needs `output`, and cannot go with `overwrite`")
        self.output, self.resume, self.overwrite = output, bool(resume), bool(overwrite)


Where = Mapping[str, object]


@dataclass
class TableSpec:
    columns: list[tuple[str, str]]
    rows_where: list[tuple[str, str]]
    count_from: int | None

    @classmethod
    def of(
        cls, columns: Mapping[str, str] | None, where: Where | None, count_from: int | None = None
    ) -> Self:
        rows_where = []
        for column, wanted in (where or {}).items():
            values = wanted if isinstance(wanted, list | tuple | set) else [wanted]
            rows_where += [(column, str(value)) for value in values]
        first = None if count_from is None else whole("count_from", count_from, 0, 1)
        return cls(list((columns or {}).items()), rows_where, first)


@dataclass
class HistorySpec:
    file: StrPath | None
    typed: str
    rows_lettered: bool
    table: TableSpec


def warn(messages: Iterable[str]) -> None:
    """Passes on the library's warnings, as from the line that called a public function."""
    for message in messages:
        warnings.warn(message, stacklevel=3)
