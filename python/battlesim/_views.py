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
from ._rules import Rules, rules_of

Cells = NDArray[np.bool_]

# Once glibc has freed a block this large, it keeps smaller ones for reuse. Or else every batch's
# arrays would be fresh pages, which can double the cost of a shot.
np.empty(16 << 20, np.uint8)


class Shown:
    """The arrays that one position and many have alike. Each is made when first asked for."""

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
        """The cells that may be shot."""
        return self._plane("unshot")

    @cached_property
    def candidates(self) -> Cells:
        """The unshot cells, less those that are shown to hold no ship afloat."""
        return self._plane("candidates")

    @cached_property
    def hits(self) -> Cells:
        """Every hit."""
        return self._plane("hits")

    @cached_property
    def open_hits(self) -> Cells:
        """The hits that are not yet put down to a sunk ship."""
        return self._plane("open_hits")

    @cached_property
    def misses(self) -> Cells:
        """Every miss."""
        return self._plane("misses")

    @cached_property
    def land(self) -> Cells:
        """The cells that hold no ship, and cannot be shot."""
        return self._plane("land")

    @cached_property
    def sinkings(self) -> Cells:
        """The hits that were answered "sunk"."""
        return self._plane("sinkings")

    @cached_property
    def pending(self) -> Cells:
        """Under a salvo, the cells of this volley that are called and not yet answered."""
        return self._plane("pending")

    @cached_property
    def lengths(self) -> NDArray[np.int8]:
        """For each cell, the length of the ship that its answer told of, or 0."""
        return self._told("lengths")

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        """For each cell, the first place in `rules.shapes`, from 1, of the shape told; or 0."""
        return self._told("kinds")

    @cached_property
    def labels(self) -> NDArray[np.int8]:
        """Under reveal="labels", the number of the ship in each hit cell, from 1; else 0."""
        return self._told("labels")

    @cached_property
    def afloat(self) -> NDArray[np.bool_]:
        """For each ship of `rules.fleet`, whether such a ship is not known to have sunk."""
        return self._part(self._positions.afloat())


class Views(Shown):
    """Many positions. Arrays of cells are games by rows by columns.

    A `Batched` strategy is handed one. To test it, make one from the shots of each position:
    `Views(["E5 miss, F6 hit", "A1 hit"])`. Neither it nor its arrays change as the games go on.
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
        """The number of each game, from 1. In a duel, a number may come twice."""
        return self._positions.games()

    @cached_property
    def observations(self) -> NDArray[np.uint8]:
        """What `Battleship-v0` would show: games by planes by rows by columns."""
        return self._positions.observations(False)

    @cached_property
    def full_observations(self) -> NDArray[np.uint8]:
        """What `Battleship-v1` would show, which is all that the rules reveal."""
        return self._positions.observations(True)

    def random(self, *shape: int) -> NDArray[np.float64]:
        """Numbers in [0, 1), games by `shape`, and new ones at each call.

        Those of a game depend on the seed, its number and its shot, never on the other games.
        """
        sides = [whole("shape", side) for side in shape]
        numbers = self._positions.random(whole("shape", math.prod(sides), 1, 65_535), self._draws)
        self._draws += 1
        return numbers.reshape(len(self), *sides)

    def best(self, scores: ArrayLike) -> NDArray[np.int64]:
        """For each game, the index of the first unshot cell with the highest score; NaN is last."""
        scores = self._by_cell("scores", scores)
        if not np.isfinite(scores).all():  # An unshot cell must beat the shot ones.
            scores = np.nan_to_num(scores, nan=np.finfo(scores.dtype).min)
        return np.where(self.unshot.reshape(len(self), -1), scores, -np.inf).argmax(1)

    def pick(self, weights: ArrayLike) -> NDArray[np.int64]:
        """For each game, an unshot cell drawn in proportion to `weights`, which may be booleans.

        Where no unshot cell has any weight, each has the same.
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
    """One position. Arrays of cells are rows by columns, and `print` draws it.

    A `Simple` strategy is handed one. To test it, make one: `View("E5 miss, F6 hit")`.
    """

    def __init__(
        self,
        shots: str = "",
        *,
        rules: Rules | str = native.DEFAULT_RULES,
        seed: int = native.DEFAULT_SEED,
    ) -> None:
        texts = [text_of("shots", shots)]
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
        """The game's number, from 1."""
        return int(self._positions.games()[0])

    @property
    def shots(self) -> str:
        """The shots and answers so far, as `analyze` takes them."""
        return self._positions.history(0)

    @cached_property
    def observation(self) -> NDArray[np.uint8]:
        """What `Battleship-v0` would show: planes by rows by columns."""
        return self._part(self._positions.observations(False))

    @cached_property
    def full_observation(self) -> NDArray[np.uint8]:
        """What `Battleship-v1` would show, which is all that the rules reveal."""
        return self._part(self._positions.observations(True))

    @cached_property
    def rng(self) -> np.random.Generator:
        """Randomness that depends on the seed, the game's number and its shot alone."""
        return np.random.default_rng(self._positions.seeds())

    def best(self, scores: ArrayLike) -> int:
        """The index of the first unshot cell with the highest score."""
        return int(self._alone.best(scores)[0])

    def pick(self, weights: ArrayLike) -> int:
        """An unshot cell drawn in proportion to `weights`, or any if none has weight."""
        return int(self._alone.pick(weights)[0])

    @cached_property
    def _alone(self) -> Views:
        return Views._of(self._positions)

    def __repr__(self) -> str:
        return f"<View of {self.shots!r}>"

    def __str__(self) -> str:
        kinds = [self.open_hits, self.hits, self.misses, self.pending, self.land]
        marks = np.select(kinds, ["X", "#", "o", "?", "^"], ".")
        letters = [chr(ord("A") + column) for column in range(self.rules.width)]
        rows = [f"{number:2} {' '.join(row)}" for number, row in enumerate(marks, 1)]
        return "\n".join([f"   {' '.join(letters)}", *rows])
