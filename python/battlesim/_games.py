"""Single games: their layouts, their shots, and a strategy's choices."""

from typing import NamedTuple, overload

import numpy as np
from _battlesim import native
from numpy.typing import NDArray

from ._arguments import Count, count_of, flag, whole
from ._history import ShotsOrHistory, history_of
from ._layouts import Layouts
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules
from ._settings import Placer, Settings, warn
from ._strategies import Strategy, spec_of
from ._views import View, Views


class Replay(Report):
    """This is one game, with a row for each shot. Its figure is "replay"."""

    score: int
    """A run counts this many shots for the game."""
    layout: Layouts
    """This says where the fleet lay."""

    def __init__(self, report: native.Report, score: int, layout: native.Layouts) -> None:
        super().__init__(report)
        self.score, self.layout = score, Layouts._of(layout)

    def _figure_tables(self) -> dict[str, list[str]]:
        return {"replay": [self.render("csv"), self.layout.render("csv")]}


class RecordedArrays(NamedTuple):
    observations: NDArray[np.uint8]
    """The environment shows this before each shot: shots by planes by rows by columns."""
    actions: NDArray[np.int64]
    """These are the cells shot, each as row * width + column."""
    games: NDArray[np.int64]
    """Each shot has the number of its game."""


class Recording(RecordedArrays):
    """This holds a strategy's games, with an entry for each shot. `chances` takes it too."""

    # Each game's position before its last shot, which holds all the earlier ones.
    _ends: native.Positions


def replay(
    strategy: Strategy = native.DEFAULT_STRATEGY,
    *,
    game: Count = 1,
    shot: int | None = None,
    rules: Rules | str = native.DEFAULT_RULES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    adjust: bool = False,
) -> Replay:
    """Plays one game of a `run` again. Games count from 1, and `adjust` adds each shot's luck."""
    spec, number = spec_of(strategy), count_of("game", game)
    settings = Settings.of(rules, [spec], placer, seed=seed)
    settings.adjust = flag("adjust", adjust)
    shown = None if shot is None else whole("shot", shot)
    played = Replay(*native.replay(settings, number, shown))
    played._note = f"{spec.name or spec.text}, game {number:,}, seed {settings.seed}"
    return played


def place(
    games: Count = 1,
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    shots: ShotsOrHistory | None = None,
    threads: int | None = None,
) -> Layouts:
    """Returns the layouts of the first games of a `run`, or "all" that there are, up to 1,000,000.

    With `given`, a `History` or shots, they are independent draws from that position, each with its
    true chance. `threads` draw them, by default all cores, and do not change them.
    """
    settings = Settings.of(rules, (), placer, games, seed, threads)
    if shots is None:
        drawn, weights = native.place(settings), None
    else:
        drawn, weights, warnings = native.draw_layouts(settings, history_of(shots))
        warn(warnings)
    layouts = Layouts._of(drawn)
    layouts._note = f"seed {settings.seed}"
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
    """Returns the games of a `run` as up to 4 GB of arrays, for a learner to imitate.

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
    """Returns a strategy's shot in each position: row * width + column, or -1 in a won game.

    >>> aim("density", Views(["A1 hit, B1 hit", "A1 hit, A2 hit"])).tolist()
    [2, 20]
    """
    if not isinstance(views, Views | View):
        raise TypeError(f"`views` must be a Views or a View, not {type(views).__name__}")
    cells = native.aim(spec_of(strategy), views._positions)
    return cells if isinstance(views, Views) else int(cells[0])
