"""Strategies: by name, as bots, and written in Python."""

import copy
import numbers
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
from _battlesim import native
from numpy.typing import ArrayLike, NDArray

from ._arguments import (
    cell_indices,
    dict_of,
    list_of,
    optional_text,
    real,
    text_of,
    whole,
    wrong_type,
)
from ._habits import Expecting, habit_of
from ._views import View, Views
from ._weights import Trained, weights_of


@dataclass(frozen=True)
class StrategySpec:
    """A strategy as the native module takes it."""

    text: str
    name: str | None = None
    function: Callable[[native.Positions, list[float]], NDArray[np.int64]] | None = None
    revision: int = 1
    is_simple: bool = False
    on_fault: Callable[[str, int, BaseException], None] | None = None
    times: tuple[float, float] | None = None
    habit: native.Habit | None = None
    weights: native.Weights | None = None
    files: tuple[str, ...] = ()


class InPython:
    """The part that `Batched` and `Simple` share."""

    _is_simple = False

    def __init__(
        self,
        function: Callable[..., Any],
        name: str | None = None,
        *,
        parameters: Mapping[str, Any] | None = None,
        revision: int = 1,
    ) -> None:
        if not callable(function):
            raise wrong_type("function", "a function", function)
        self.function = function
        function_name: str = getattr(function, "__name__", type(function).__name__)
        self.name = function_name.strip("<>") if name is None else text_of("name", name)
        self.parameters = dict_of("parameters", parameters)
        self.revision = whole("revision", revision, 0, 2**32 - 1)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._full_name()}>"

    def with_parameters(self, **parameters: Any) -> Self:
        """Returns a copy of this strategy with new values for some of its parameters.

        The other parameters keep their values, and this strategy does not change.

        >>> Simple(lambda view, depth: 0, "mine", parameters={"depth": 2}).with_parameters(depth=3)
        <Simple mine:depth=3>
        """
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
        # Unlike a closure, a partial can be pickled for an executor's workers.
        function = partial(fixed._answer, tuned)
        return StrategySpec(
            fixed._full_name(), function=function, revision=self.revision, is_simple=self._is_simple
        )

    def _answer(
        self, tuned: Sequence[str], positions: native.Positions, values: list[float]
    ) -> NDArray[np.int64]:
        parameters = self.parameters | dict(zip(tuned, values, strict=True))
        return self._shots(Views._of(positions), parameters)


class Batched(InPython):
    """A strategy made from a function that chooses shots for many games at once.

    The function is called with one batch at a time, on the thread that started the work.

    Args:
        function: It takes a `Views` of up to 2,048 positions. It returns an array of integers with
            one cell for each position, as row * width + column.
        name: The name in results. By default it is the name of the function.
        parameters: Values that are passed to the function by keyword. They become part of the name.
            `sweep` can vary them, and `tune` can search for the best ones.
        revision: A number that is saved with the results. Raise it when you change the function, so
            that `resume` and `merge` do not mix old games with new ones.

    >>> first_free = Batched(lambda views: views.best(views.candidates), "first_free")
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
    """A strategy made from a function that chooses one shot in one game.

    It is easier to write than `Batched`, and slower. Many games are played side by side, so two
    calls in a row are usually about different games. If the function remembers anything between
    shots, keep it in a dict under the key `view.game`.

    `Batched` describes the other arguments.

    Args:
        function: It takes a `View` and returns a cell. The cell is a name such as "F7", a pair
            (row, column) counted from 0, or the index row * width + column.

    >>> anywhere = Simple(lambda view: view.pick(view.unshot), "anywhere")
    """

    _is_simple = True

    def _shots(self, views: Views, parameters: Mapping[str, float]) -> NDArray[np.int64]:
        return np.array([self._shot(view, parameters) for view in views], dtype=np.int64)

    def _shot(self, view: View, parameters: Mapping[str, float]) -> int:
        try:
            cell = self.function(view, **parameters)
        except BaseException as error:
            error.add_note(f"It was game {view.game}, in the position View({view.history!r}).")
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
    """A strategy that is a separate program, which plays over standard input and output.

    Attributes:
        command: The command line that starts the program, or a list of its words.
        name: The name in results, if you want to choose it.
        move_time: The seconds that the bot may take for each answer.
        start_time: The seconds that the bot may take to start.
    """

    command: str | Sequence[str]
    name: str | None = None
    move_time: float = native.DEFAULT_MOVE_TIME
    start_time: float = native.DEFAULT_START_TIME


Strategy = str | InPython | Bot | Expecting | Trained
Strategies = Strategy | Iterable[Strategy] | Mapping[str, Strategy]
# A strategy with the name that a dict gave it, if any.
Named = tuple[str | None, Strategy]


def spec_of(strategy: Strategy, argument: str = "strategy") -> StrategySpec:
    match strategy:
        case str():
            return StrategySpec(strategy)
        case Expecting():
            habit = habit_of("habit", strategy.habit)
            text = text_of("strategy", strategy.strategy)
            return StrategySpec(text, habit=habit._native, files=habit._files)
        case Trained():
            weights = weights_of("weights", strategy.weights)
            spec = spec_of(strategy.strategy)
            return replace(spec, weights=weights._native, files=spec.files + weights._files)
        case InPython():
            return strategy._spec()
        case Bot():
            return spec_of_bot(strategy)
    hint = "; wrap a function in Batched or Simple" if callable(strategy) else ""
    raise TypeError(f"`{argument}` has {strategy!r}, which is not a strategy{hint}")


def spec_of_bot(bot: Bot) -> StrategySpec:
    command = bot.command
    if not isinstance(command, str):
        command = shlex.join(map(str, list_of("command", command, "a str or a list of words")))
    times = real("move_time", bot.move_time), real("start_time", bot.start_time)
    return StrategySpec(command, optional_text("name", bot.name), times=times)


def named_strategies(given: Strategies) -> list[Named]:
    if isinstance(given, Mapping):
        return list(dict_of("strategies", given).items())
    if isinstance(given, str):
        given = [given] if "bot:" in given else given.split(",")
    listed = given if isinstance(given, Iterable) else [given]
    return [(None, strategy) for strategy in listed]


def spec_of_named(named: Named) -> StrategySpec:
    name, strategy = named
    spec = spec_of(strategy, "strategies")
    return spec if name is None else replace(spec, name=name)


def specs_of(given: Strategies) -> list[StrategySpec]:
    return [spec_of_named(named) for named in named_strategies(given)]


def strategies() -> dict[str, str]:
    """Returns the names of the built-in strategies, with a description of each."""
    return dict(native.built_in())
