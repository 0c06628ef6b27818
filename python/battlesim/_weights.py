"""What `lookahead` has learned."""

import os
from dataclasses import dataclass
from typing import Self

from _battlesim import native

from ._arguments import StrPath, flag, path_of, text_of, wrong_type
from ._habits import Expecting


class Weights:
    """Weights for `lookahead`, read from a file that `train` wrote. `Trained` plays with them."""

    # The file that they were read from, if any, which no output may replace.
    _files: tuple[str, ...] = ()

    def __init__(self, path: StrPath) -> None:
        self._native = native.Weights(path_of("path", path))
        self._files = (os.path.abspath(path),)

    @classmethod
    def _of(cls, weights: native.Weights) -> Self:
        made = cls.__new__(cls)
        made._native = weights
        return made

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Makes weights from the text of a weights file."""
        return cls._of(native.Weights.from_json(text_of("text", text)))

    def to_json(self) -> str:
        """Returns the text of a weights file."""
        return self._native.to_json()

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Writes a weights file. To replace a file, pass `overwrite=True`."""
        self._native.save(path_of("path", path), flag("overwrite", overwrite))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native.name())

    def __repr__(self) -> str:
        return f"<Weights {self._native.name()}>"


def weights_of(name: str, weights: Weights | StrPath) -> Weights:
    if not isinstance(weights, Weights | str | os.PathLike):
        raise wrong_type(name, "Weights or a path", weights)
    return weights if isinstance(weights, Weights) else Weights(weights)


@dataclass(frozen=True)
class Trained:
    """The strategy `lookahead` with weights of your own, like `lookahead:weights=PATH`.

    Attributes:
        weights: `Weights`, or the path of a weights file.
        strategy: To tell it a habit as well, give an `Expecting` here.
    """

    weights: Weights | StrPath
    strategy: str | Expecting = "lookahead"
