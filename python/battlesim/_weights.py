"""What `lookahead` has learned."""

from dataclasses import dataclass
from typing import Self

from _battlesim import native

from ._habits import Expecting
from ._report import StrPath


class Weights:
    """What `train` has learned, from the path of a weights file. `Trained` plays by them."""

    def __init__(self, path: StrPath) -> None:
        self._native = native.Weights(path)

    @classmethod
    def _of(cls, weights: native.Weights) -> Self:
        own = cls.__new__(cls)
        own._native = weights
        return own

    @classmethod
    def from_json(cls, text: str) -> Self:
        """From the text of a weights file."""
        return cls._of(native.Weights.from_json(text))

    def to_json(self) -> str:
        """The text of a weights file."""
        return self._native.to_json()

    def save(self, path: StrPath) -> None:
        """Writes a weights file."""
        self._native.save(path)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native.name())

    def __repr__(self) -> str:
        return f"<Weights {self._native.name()}>"


def weights_of(weights: Weights | StrPath) -> native.Weights:
    return (weights if isinstance(weights, Weights) else Weights(weights))._native


@dataclass(frozen=True)
class Trained:
    """`lookahead` with other weights, as by `lookahead:weights=PATH`."""

    weights: Weights | StrPath
    strategy: str | Expecting = "lookahead"
