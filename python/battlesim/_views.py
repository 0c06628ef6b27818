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
        """These are the rules of the game."""
        return Rules._of(self._positions.rules())

    @cached_property
    def unshot(self) -> Cells:
        """These cells may be shot."""
        return self._plane("unshot")

    @cached_property
    def candidates(self) -> Cells:
        """These are the unshot cells that the answers do not directly rule out.

        A cell is ruled out if the touching rule or a wreck shows that no ship afloat is there. A
        candidate may still lie in a gap that no ship afloat would fit.
        """
        return self._plane("candidates")

    @cached_property
    def hits(self) -> Cells:
        """These cells were hit."""
        return self._plane("hits")

    @cached_property
    def open_hits(self) -> Cells:
        """These hits are not yet known to belong to a sunk ship."""
        return self._plane("open_hits")

    @cached_property
    def misses(self) -> Cells:
        """These cells were shot and missed."""
        return self._plane("misses")

    @cached_property
    def land(self) -> Cells:
        """These cells hold no ship, and cannot be shot."""
        return self._plane("land")

    @cached_property
    def sinkings(self) -> Cells:
        """These hits were answered "sunk"."""
        return self._plane("sinkings")

    @cached_property
    def pending(self) -> Cells:
        """Under a salvo, these cells of the volley are called and not yet answered."""
        return self._plane("pending")

    @cached_property
    def lengths(self) -> NDArray[np.int8]:
        """Each cell has the length of the ship that its answer told of, or 0."""
        return self._told("lengths")

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        """Each cell has the first place in `rules.shapes`, from 1, of the shape told, or 0."""
        return self._told("kinds")

    @cached_property
    def labels(self) -> NDArray[np.int8]:
        """Under reveal="labels", each hit has the number of its ship, from 1. The rest are 0."""
        return self._told("labels")

    @cached_property
    def afloat(self) -> NDArray[np.bool_]:
        """Each ship of `rules.fleet` has True until such a ship is known to have sunk."""
        return self._part(self._positions.afloat())


class Views(Shown):
    """This holds many positions. Arrays of cells are games by rows by columns.

    A `Batched` strategy is handed one. To test it, make one from the history of each position:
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
        """These are the numbers of the games, from 1. In a duel, a number may come twice."""
        return self._positions.games()

    @cached_property
    def observations(self) -> NDArray[np.uint8]:
        """`Battleship-v0` would show this array of games by planes by rows by columns."""
        return self._positions.observations(False)

    @cached_property
    def full_observations(self) -> NDArray[np.uint8]:
        """`Battleship-v1` would show this array, which is all that the rules reveal."""
        return self._positions.observations(True)

    def random(self, *shape: int) -> NDArray[np.float64]:
        """Returns numbers in [0, 1), games by `shape`. Each call gives new ones.

        Those of a game depend on the seed, its number and its shot, never on the other games.
        """
        sides = [whole("shape", side) for side in shape]
        numbers = self._positions.random(whole("shape", math.prod(sides), 1, 65_535), self._draws)
        self._draws += 1
        return numbers.reshape(len(self), *sides)

    def best(self, scores: ArrayLike) -> NDArray[np.int64]:
        """Returns each game's first unshot cell with the highest score. NaN counts as lowest."""
        scores = self._by_cell("scores", scores)
        if not np.isfinite(scores).all():  # An unshot cell must beat the shot ones.
            scores = np.nan_to_num(scores, nan=np.finfo(scores.dtype).min)
        return np.where(self.unshot.reshape(len(self), -1), scores, -np.inf).argmax(1)

    def pick(self, weights: ArrayLike) -> NDArray[np.int64]:
        """Draws an unshot cell of each game in proportion to `weights`, which may be booleans.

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
    """This holds one position. Arrays of cells are rows by columns, and `print` draws it.

    A `Simple` strategy is handed one. To test it, make one: `View("E5 miss, F6 hit")`.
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
        """This is the game's number, from 1, which tells interleaved games apart."""
        return int(self._positions.games()[0])

    @property
    def history(self) -> str:
        """This text has the shots and answers so far, as `analyze` and `View` take them."""
        return self._positions.history(0)

    @cached_property
    def observation(self) -> NDArray[np.uint8]:
        """`Battleship-v0` would show this array of planes by rows by columns."""
        return self._part(self._positions.observations(False))

    @cached_property
    def full_observation(self) -> NDArray[np.uint8]:
        """`Battleship-v1` would show this array, which is all that the rules reveal."""
        return self._part(self._positions.observations(True))

    @cached_property
    def rng(self) -> np.random.Generator:
        """This generator depends only on the seed, the game's number and the shot."""
        return np.random.default_rng(self._positions.seeds())

    def best(self, scores: ArrayLike) -> int:
        """Returns the index of the first unshot cell with the highest score."""
        return int(self._alone.best(scores)[0])

    def pick(self, weights: ArrayLike) -> int:
        """Draws an unshot cell in proportion to `weights`, or any if none has weight."""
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
