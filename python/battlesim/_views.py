"""What the rules reveal to a shooter, as arrays."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np
from _battlesim import native
from numpy.typing import ArrayLike, NDArray

from ._arguments import seed_of, text_of, texts_of, whole
from ._rules import Rules, column_letter, rules_of

Cells = NDArray[np.bool_]

# Once glibc has freed a block this large, it keeps smaller ones for reuse. Or else every batch's
# arrays would be fresh pages, which can double the cost of a shot.
np.empty(16 << 20, np.uint8)


class Shown:
    """The arrays that `View` and `Views` share. Each is made when it is first used."""

    _positions: native.Positions

    def _part(self, array: NDArray[Any]) -> NDArray[Any]:
        """This object's part of an array whose first axis is the games."""
        return array

    def _plane(self, name: str) -> Cells:
        return self._part(self._positions.plane(name).view(np.bool_))

    def _told(self, what: str) -> NDArray[np.int8]:
        return self._part(self._positions.told(what).reshape(-1, *self.rules.shape))

    @cached_property
    def rules(self) -> Rules:
        """The rules of the game."""
        return Rules._of(self._positions.rules())

    @cached_property
    def unshot(self) -> Cells:
        """True for each cell that may still be shot. Land and pending cells may not."""
        return self._plane("unshot")

    @cached_property
    def candidates(self) -> Cells:
        """True for each unshot cell that the answers have not directly ruled out.

        If ships may not touch, some cells next to a hit or a sunk ship must be empty, so they are
        not candidates. Nothing deeper is worked out: a candidate may lie in a gap that is too small
        for any ship afloat. Under the classic rules, every unshot cell is a candidate.
        """
        return self._plane("candidates")

    @cached_property
    def hits(self) -> Cells:
        """True for each cell where a shot hit a ship."""
        return self._plane("hits")

    @cached_property
    def open_hits(self) -> Cells:
        """True for each hit that is not yet known to belong to a sunk ship."""
        return self._plane("open_hits")

    @cached_property
    def misses(self) -> Cells:
        """True for each cell where a shot missed."""
        return self._plane("misses")

    @cached_property
    def land(self) -> Cells:
        """True for each cell of land, which holds no ship and cannot be shot."""
        return self._plane("land")

    @cached_property
    def sinkings(self) -> Cells:
        """True for each hit whose answer was "sunk"."""
        return self._plane("sinkings")

    @cached_property
    def pending(self) -> Cells:
        """Under a salvo, True for each cell of this volley that is chosen but not yet answered."""
        return self._plane("pending")

    @cached_property
    def lengths(self) -> NDArray[np.int8]:
        """For each cell, the size of the ship in cells if the answer revealed it, or else 0."""
        return self._told("lengths")

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        """For each cell, the shape of the ship if the answer revealed it, or else 0.

        A value k above 0 stands for `rules.shapes[k - 1]`. Ships of one shape share the lowest such
        k.
        """
        return self._told("kinds")

    @cached_property
    def labels(self) -> NDArray[np.int8]:
        """Under reveal="labels", the number of the ship at each hit, from 1. Other cells are 0."""
        return self._told("labels")

    @cached_property
    def afloat(self) -> NDArray[np.bool_]:
        """For each ship of `rules.fleet`, True until it is known to have sunk.

        If several ships have the same shape, the last of them turns False first.
        """
        return self._part(self._positions.afloat())


class Views(Shown):
    """What the shooter knows in many games. A `Batched` strategy is called with one.

    An array of cells has the shape (games, rows, columns). It is a snapshot, which does not change
    as the games go on. `views[i]` is the `View` of one game.

    To test a strategy, make your own from the shots of each position: `Views(["E5 miss, F6 hit",
    "A1 hit"])`.
    """

    # The calls of `random` so far.
    _draws = 0

    def __init__(
        self,
        positions: Iterable[str],
        *,
        rules: Rules | str = native.DEFAULT_RULES,
        seed: int = native.DEFAULT_SEED,
    ) -> None:
        texts = texts_of("positions", positions)
        self._positions = native.Positions(rules_of(rules)._native, texts, seed_of(seed))

    @classmethod
    def _of(cls, positions: native.Positions) -> Self:
        made = cls.__new__(cls)
        made._positions = positions
        return made

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, index: int) -> "View":
        return View._of(self._positions.only(range(len(self))[index]))

    def __iter__(self) -> Iterator["View"]:
        return (View._of(self._positions.only(index)) for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<Views of {len(self)} games>"

    @cached_property
    def games(self) -> NDArray[np.int64]:
        """The number of each game, from 1. In a duel, side A has the odd numbers."""
        return self._positions.games()

    @cached_property
    def observations(self) -> NDArray[np.uint8]:
        """The observations of `Battleship-v0`: (games, planes, rows, columns)."""
        return self._positions.observations(False)

    @cached_property
    def full_observations(self) -> NDArray[np.uint8]:
        """The observations of `Battleship-v1`: (games, planes, rows, columns)."""
        return self._positions.observations(True)

    def random(self, *shape: int) -> NDArray[np.float64]:
        """Returns random numbers in [0, 1), as an array with the shape (games, *shape).

        Each call gives new numbers. Those of one game depend only on the seed, the number of the
        game and the number of the shot, so results can be reproduced.
        """
        sides = [whole("shape", side) for side in shape]
        numbers = self._positions.random(whole("shape", math.prod(sides), 1, 65_535), self._draws)
        self._draws += 1
        return numbers.reshape(len(self), *sides)

    def best(self, scores: ArrayLike) -> NDArray[np.int64]:
        """Returns, for each game, the index of the unshot cell with the highest score.

        Give a score for each cell of each game, or one board of scores for all games. A tie goes to
        the lowest index, and NaN counts as the lowest score.
        """
        scores = self._by_cell("scores", scores)
        if not np.isfinite(scores).all():  # An unshot cell must beat the shot ones.
            scores = np.nan_to_num(scores, nan=np.finfo(scores.dtype).min)
        return np.where(self.unshot.reshape(len(self), -1), scores, -np.inf).argmax(1)

    def pick(self, weights: ArrayLike) -> NDArray[np.int64]:
        """Draws an unshot cell at random for each game, and returns the indices.

        The chance of a cell is proportional to its weight. The weights may be booleans. If no
        unshot cell of a game has any weight, all its unshot cells are equally likely.
        """
        unshot = self.unshot.reshape(len(self), -1)
        weights = np.where(unshot, self._by_cell("weights", weights), False)
        if not (np.isfinite(weights) & (weights >= 0)).all():
            raise native.InputError("`weights` must be finite and not negative")
        weights = np.where(weights.any(1, keepdims=True), weights, unshot)
        if weights.dtype.kind == "f" and weights.itemsize >= 8:
            # Their sum could overflow or underflow. Scaling by a power of two rounds nothing.
            _, exponents = np.frexp(weights.max(1, keepdims=True))
            weights = np.ldexp(weights, -exponents)
        totals = weights.cumsum(1, dtype=np.float64)
        return (totals > self.random(1) * totals[:, -1:]).argmax(1)

    def _by_cell(self, name: str, values: ArrayLike) -> NDArray[Any]:
        """Games by cells, from a board's values for each game or for all."""
        array, (rows, columns) = np.asarray(values), self.rules.shape
        if array.dtype.kind == "O" and all(isinstance(value, Real) for value in array.flat):
            array = array.astype(np.float64)  # NumPy has no type for an int of over 64 bits.
        if array.dtype.kind not in "biuf":
            raise TypeError(f"`{name}` must be numbers or booleans, not of type {array.dtype}")
        if array.shape in [(len(self), rows * columns), (len(self), rows, columns)]:
            return array.reshape(len(self), -1)
        if array.shape in [(rows * columns,), (rows, columns)]:
            return array.reshape(1, -1)
        wanted = (len(self), rows, columns)
        raise native.InputError(f"`{name}` has the shape {array.shape}, and needs {wanted}")


class View(Shown):
    """What the shooter knows in one game. A `Simple` strategy is called with one.

    An array of cells has the shape (rows, columns). `print(view)` draws the board.

    To test a strategy, make your own from some shots: `View("E5 miss, F6 hit")`.
    """

    def __init__(
        self,
        history: str = "",
        *,
        rules: Rules | str = native.DEFAULT_RULES,
        seed: int = native.DEFAULT_SEED,
    ) -> None:
        texts = [text_of("history", history)]
        self._positions = native.Positions(rules_of(rules)._native, texts, seed_of(seed))

    @classmethod
    def _of(cls, position: native.Positions) -> Self:
        made = cls.__new__(cls)
        made._positions = position
        return made

    def _part(self, array: NDArray[Any]) -> NDArray[Any]:
        return array[0]

    @property
    def game(self) -> int:
        """The number of the game, from 1. Use it as the key for anything that you remember."""
        return int(self._positions.games()[0])

    @property
    def history(self) -> str:
        """The shots so far with their answers, as text that `analyze` and `View` accept."""
        return self._positions.history(0)

    @cached_property
    def observation(self) -> NDArray[np.uint8]:
        """The observation of `Battleship-v0`: (planes, rows, columns)."""
        return self._part(self._positions.observations(False))

    @cached_property
    def full_observation(self) -> NDArray[np.uint8]:
        """The observation of `Battleship-v1`: (planes, rows, columns)."""
        return self._part(self._positions.observations(True))

    @cached_property
    def rng(self) -> np.random.Generator:
        """A NumPy generator that depends only on the seed, the game and the number of the shot."""
        return np.random.default_rng(self._positions.seeds())

    def best(self, scores: ArrayLike) -> int:
        """Returns the index of the unshot cell with the highest score, or the first in a tie."""
        return int(self._alone.best(scores)[0])

    def pick(self, weights: ArrayLike) -> int:
        """Draws an unshot cell with a chance proportional to its weight, and returns its index.

        If no unshot cell has any weight, they are all equally likely.
        """
        return int(self._alone.pick(weights)[0])

    @cached_property
    def _alone(self) -> Views:
        return Views._of(self._positions)

    def __repr__(self) -> str:
        return f"<View of {self.history!r}>"

    def __str__(self) -> str:
        kinds = [self.open_hits, self.hits, self.misses, self.pending, self.land]
        marks = np.select(kinds, ["X", "#", "o", "?", "^"], ".")
        letters = map(column_letter, range(self.rules.width))
        rows = [f"{number:2} {' '.join(row)}" for number, row in enumerate(marks, 1)]
        return "\n".join([f"   {' '.join(letters)}", *rows])
