"""Arguments as the native module takes them."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from _battlesim import native

from ._arguments import (
    Count,
    StrPath,
    count_of,
    dict_of,
    flag,
    optional_path,
    real,
    seed_of,
    text_of,
    texts_of,
    whole,
    wrong_type,
)
from ._habits import Expected, Habit, habit_of
from ._layouts import Layouts
from ._progress import Listener
from ._rules import Rules, rules_of
from ._strategies import StrategySpec

Placer = str | os.PathLike[str] | Layouts | Habit
PlacerSpec = str | native.Layouts | native.Habit
Names = str | Iterable[str]


def placer_spec(name: str, placer: Placer) -> PlacerSpec:
    match placer:
        case str():
            return placer
        case os.PathLike():
            return f"file:{os.fspath(placer)}"
        case Layouts():
            return placer._unweighted()
        case Habit():
            return placer._native
    raise wrong_type(name, "a name, a Path, Layouts or a Habit", placer)


def expected_placer(expect: Expected) -> Placer:
    """For `expect` where it may also be "sequential", which is not a habit."""
    return "sequential" if expect == "sequential" else habit_of("expect", expect)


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
    output: str | None = None
    per_game: str | None = None
    resume: bool = False
    overwrite: bool = False
    vouch: Sequence[str] = ()
    baseline: str | None = None
    change: str | None = None

    @classmethod
    def of(
        cls,
        rules: Rules | str,
        strategies: Sequence[StrategySpec] = (),
        placer: Placer | None = None,
        games: Count | None = None,
        seed: int = native.DEFAULT_SEED,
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
            None if placer is None else placer_spec("placer", placer),
            None if games is None else count_of("games", games),
            seed_of(seed),
            None if threads is None else whole("threads", threads, 1, native.MAX_THREADS),
            progress,
        )

    def set_goal(self, until_precision: float | None, until_decided: bool, margin: float) -> None:
        if until_precision is not None:
            self.until_precision = real("until_precision", until_precision)
        margin = real("margin", margin)
        self.margin = margin if flag("until_decided", until_decided) else None

    def save_to(self, output: StrPath | None, overwrite: bool) -> None:
        self.output = optional_path("output", output)
        self.overwrite = flag("overwrite", overwrite)

    def set_resume(self, resume: bool, vouch: Names) -> None:
        """For games that are saved as they are played. It comes after `save_to`."""
        self.resume = flag("resume", resume)
        self.vouch = texts_of("vouch", vouch)
        if self.resume and (self.output is None or self.overwrite):
            raise native.InputError("`resume` needs `output`, and cannot go with `overwrite`")


Where = Mapping[str, object]


@dataclass
class TableSpec:
    columns: list[tuple[str, str]]
    rows_where: list[tuple[str, str]]
    ignore: list[str]
    count_from: int | None

    @classmethod
    def of(
        cls,
        columns: Mapping[str, str] | None,
        where: Where | None,
        ignore: Names,
        count_from: int | None = None,
    ) -> Self:
        rows_where = []
        for column, wanted in dict_of("where", where).items():
            values = wanted if isinstance(wanted, list | tuple | set) else [wanted]
            rows_where += [(column, str(value)) for value in values]
        first = None if count_from is None else whole("count_from", count_from, 0, 1)
        names = dict_of("columns", columns).items()
        wanted_type = "a dict whose values are str"
        pairs = [(ours, text_of("columns", theirs, wanted_type)) for ours, theirs in names]
        return cls(pairs, rows_where, texts_of("ignore", ignore), first)

    def check_unused(self) -> None:
        """For a call that reads no file."""
        if self.columns or self.rows_where or self.ignore or self.count_from is not None:
            raise native.InputError("`columns`, `where`, `ignore` and `count_from` are for files")


@dataclass
class HistorySpec:
    file: str | None
    drawing: str | None
    typed: str
    clues: list[str]
    rows_lettered: bool
    land: str | None
    table: TableSpec


def warn(messages: Iterable[str]) -> None:
    """Passes on the library's warnings, as from the line that called a public function."""
    for message in messages:
        warnings.warn(message, stacklevel=3)
