"""Single games: their layouts, their shots, and a strategy's choices."""

from typing import NamedTuple, overload

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import Count, count_of, flag
from ._history import Given, spec_of_given
from ._layouts import Layouts
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules
from ._settings import Placer, Settings, warn
from ._strategies import Strategy, spec_of
from ._views import View, Views


class Replay(Report):
    """One game: a row for each shot."""

    shots: int
    """Its score in the run."""
    layout: Layouts
    """Where the fleet lay."""

    def __init__(self, report: native.Report, shots: int, layout: native.Layouts) -> None:
        super().__init__(report)
        self.shots, self.layout = shots, Layouts._of(layout)


class RecordedArrays(NamedTuple):
    observations: NDArray[np.uint8]
    """What the environment shows before it: shots by planes by rows by columns."""
    actions: NDArray[np.int64]
    """Its cell, as row * width + column."""
    games: NDArray[np.int64]
    """The number of its game."""


class Recording(RecordedArrays):
    """A strategy's games, with an entry for each shot in order. `chances` takes it too."""

    # Each game's position before its last shot, which holds all the earlier ones.
    _ends: native.Positions


def replay(
    strategy: Strategy = native.DEFAULT_STRATEGY,
    *,
    game: Count = 1,
    rules: Rules | str = native.DEFAULT_RULES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    adjust: bool = False,
) -> Replay:
    """The shots of one game of a `run`. Games count from 1, and `adjust` adds each shot's luck."""
    settings = Settings.of(rules, [spec_of(strategy)], placer, seed=seed)
    settings.adjust = flag("adjust", adjust)
    return Replay(*native.replay(settings, count_of("game", game)))


def place(
    games: Count = 1,
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    given: Given | None = None,
    threads: int | None = None,
) -> Layouts:
    """The layouts of the first games of a `run`, or "all" that there are: up to 1,000,000.

    With `given`, a `History` or shots, they are independent draws from that position, each with its
    true chance. `threads` draw them, by default all cores, and do not change them.
    """
    settings = Settings.of(rules, (), placer, games, seed, threads)
    if given is None:
        return Layouts._of(native.place(settings))
    drawn, weights, warnings = native.draw_layouts(settings, spec_of_given(given))
    warn(warnings)
    layouts = Layouts._of(drawn)
    if weights is not None:
        layouts.exact, layouts.weights = False, np.array(weights)
    return layouts


def record(
    strategy: Strategy,
    *,
    games: Count = 1000,
    rules: Rules | str = native.DEFAULT_RULES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    full_observations: bool = False,
    progress: Progress = None,
) -> Recording:
    """The games of a `run` as arrays, for a learner to imitate: up to 4 GB of them.

    The observations are those of `Battleship-v0`, or with `full_observations` of `Battleship-v1`.
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, [spec_of(strategy)], placer, games, seed, progress=listener)
        is_full = flag("full_observations", full_observations)
        observations, actions, numbers, ends = native.record(settings, is_full)
    recording = Recording(observations, actions, numbers)
    recording._ends = ends
    return recording


@overload
def aim(strategy: Strategy, views: Views) -> NDArray[np.int64]: ...
@overload
def aim(strategy: Strategy, views: View) -> int: ...
def aim(strategy: Strategy, views: Views | View) -> NDArray[np.int64] | int:
    """A strategy's shot in each position, as row * width + column, or -1 where the game is won.

    >>> aim("density", Views(["A1 hit, B1 hit", "A1 hit, A2 hit"])).tolist()
    [2, 20]
    """
    if not isinstance(views, Views | View):
        raise TypeError(f"`views` must be a Views or a View, not {type(views).__name__}")
    shots = native.aim(spec_of(strategy), views._positions)
    return shots if isinstance(views, Views) else int(shots[0])
