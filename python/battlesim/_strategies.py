"""Strategies: by name, as bots, and written in Python."""

import copy
import numbers
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from _battlesim import native
from numpy.typing import ArrayLike, NDArray

from ._habits import Expecting, habit_of
from ._numbers import cell_indices, whole
from ._views import View, Views
from ._weights import Trained, weights_of


@dataclass(frozen=True)
class StrategySpec:
    """A strategy as the native module takes it."""

    text: str
    name: str | None = None
    function: Callable[[native.Positions, list[float]], NDArray[np.int64]] | None = None
    revision: int = 1
    times: tuple[float, float] | None = None
    habit: native.Habit | None = None
    weights: native.Weights | None = None


class InPython:
    """What `Batched` and `Simple` share."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str | None = None,
        *,
        parameters: Mapping[str, float] | None = None,
        revision: int = 1,
    ) -> None:
        if not callable(function):
            raise TypeError(f"a strategy is made from a function, not from {function!r}")
        self.function = function
        own_name: str = getattr(function, "__name__", type(function).__name__)
        self.name = own_name.strip("<>") if name is None else name
        self.parameters = dict(parameters or {})
        self.revision = whole("revision", revision, 0, 2**32 - 1)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._full_name()}>"

    def with_parameters(self, **parameters: float) -> Self:
        """This strategy with other values of some parameters."""
        changed = copy.copy(self)
        changed.parameters = self.parameters | parameters
        return changed

    def _full_name(self) -> str:
        return self.name + "".join(f":{key}={value}" for key, value in self.parameters.items())

    def _shots(self, views: Views, parameters: Mapping[str, float]) -> NDArray[np.int64]:
        raise NotImplementedError

    def _spec(self, tuned: Sequence[str] = ()) -> StrategySpec:
        """A search gives the values of the parameters in `tuned`, and adds them to the name."""
        fixed = copy.copy(self)
        fixed.parameters = {key: v for key, v in self.parameters.items() if key not in tuned}

        def shots(positions: native.Positions, values: list[float]) -> NDArray[np.int64]:
            parameters = fixed.parameters | dict(zip(tuned, values, strict=True))
            return self._shots(Views._of(positions), parameters)

        return StrategySpec(fixed._full_name(), function=shots, revision=self.revision)


class Batched(InPython):
    """A strategy that answers for thousands of positions at once.

    `function(views)` gets a `Views`, and returns an integer for each: row * width + column.

        >>> first_free = Batched(lambda views: views.best(views.candidates), "first_free")

    `parameters` go to it by keyword, show in its name, and can be searched by `tune`. Raise
    `revision` when you change it, so that a file of its old games is not resumed or merged.
    It is called on the thread that started the work, one batch at a time.
    """

    def _shots(self, views: Views, parameters: Mapping[str, float]) -> NDArray[np.int64]:
        returned: ArrayLike = self.function(views, **parameters)
        try:
            return cell_indices(returned, len(views))
        except ValueError as fault:
            games = f"games {views.games.min()} to {views.games.max()}"
            message = f"in {games}, the strategy '{self.name}' returned {fault}"
            raise native.StrategyError(message) from None


class Simple(InPython):
    """A strategy that answers for one position at a time. It is easier than `Batched`, and slower.

    `function(view)` gets a `View`, and returns a cell: "F7", (row, column) from 0, or its index.

        >>> anywhere = Simple(lambda view: view.pick(view.unshot), "anywhere")

    Many games are played in turn, so it must remember nothing between calls but by `view.game`.
    The other arguments are those of `Batched`.
    """

    def _shots(self, views: Views, parameters: Mapping[str, float]) -> NDArray[np.int64]:
        return np.array([self._shot(view, parameters) for view in views], dtype=np.int64)

    def _shot(self, view: View, parameters: Mapping[str, float]) -> int:
        try:
            cell = self.function(view, **parameters)
        except Exception as error:
            error.add_note(f"It was game {view.game}, in the position View({view.shots!r}).")
            raise
        try:
            if isinstance(cell, numbers.Integral):
                return whole("index", cell, 0, view.rules.height * view.rules.width - 1)
            return view.rules.index(cell)
        except (TypeError, ValueError):
            raise native.StrategyError(
                f"in game {view.game}, the strategy '{self.name}' returned {cell!r}, which is no "
                'cell of the board: return "F7", (row, column) or row * width + column'
            ) from None


@dataclass(frozen=True)
class Bot:
    """A program that speaks the bot protocol, with the seconds that it has to move and to start.

    `command` is a command line, or a list of its words.
    """

    command: str | Sequence[str]
    name: str | None = None
    move_time: float = 5
    start_time: float = 20


Strategy = str | InPython | Bot | Expecting | Trained
Strategies = Strategy | Iterable[Strategy] | Mapping[str, Strategy]


def spec_of(strategy: Strategy) -> StrategySpec:
    match strategy:
        case str():
            return StrategySpec(strategy)
        case Expecting(habit, built_in):
            return StrategySpec(built_in, habit=habit_of(habit))
        case Trained(weights, built_in):
            return replace(spec_of(built_in), weights=weights_of(weights))
        case InPython():
            return strategy._spec()
        case Bot(command, name, move_time, start_time):
            line = command if isinstance(command, str) else shlex.join(map(str, command))
            return StrategySpec(line, name, times=(move_time, start_time))
    hint = "; wrap a function in Batched or Simple" if callable(strategy) else ""
    raise TypeError(f"{strategy!r} is not a strategy{hint}")


def specs_of(given: Strategies) -> list[StrategySpec]:
    if isinstance(given, Mapping):
        return [replace(spec_of(strategy), name=name) for name, strategy in given.items()]
    if isinstance(given, str):
        given = [given] if "bot:" in given else given.split(",")
    return [spec_of(one) for one in given] if isinstance(given, Iterable) else [spec_of(given)]


def strategies() -> dict[str, str]:
    """The names of the built-in strategies, and what each one shoots."""
    return dict(native.built_in())
