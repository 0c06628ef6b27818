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
    """The result of `replay`, which is one game with a row for each shot. `plot` draws "replay".

    Attributes:
        score: The number of shots that a run counts for this game.
        layout: Where the ships lay.
    """

    score: int
    layout: Layouts

    def __init__(self, report: native.Report, score: int, layout: native.Layouts) -> None:
        super().__init__(report)
        self.score, self.layout = score, Layouts._of(layout)

    def _figure_tables(self) -> dict[str, list[str]]:
        return {"replay": [self.render("csv"), self.layout.render("csv")]}


class RecordedArrays(NamedTuple):
    observations: NDArray[np.uint8]
    actions: NDArray[np.int64]
    games: NDArray[np.int64]


class Recording(RecordedArrays):
    """The result of `record`. It is a tuple of three arrays, each with one entry for each shot.

    You can also pass it to `chances`.

    Attributes:
        observations: What the environment shows just before the shot. The shape is (shots, planes,
            rows, columns).
        actions: The cell that was shot, as row * width + column.
        games: The number of the game that the shot belongs to, from 1.
    """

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
    """Plays one game of a run again, so that you can look at each shot.

    Give the same `rules`, `seed` and `placer` as the run had.

    Args:
        game: The number of the game, from 1.
        shot: Draw only this shot, counted from 1, when the result is printed.
        adjust: Also give the luck of each shot.
    """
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
    """Returns the layouts that a run would use for its first games.

    Args:
        games: The number of layouts, at most 1,000,000. "all" gives every possible layout once.
        shots: The shots so far, such as "E5 miss, F6 hit", or a `History`. The layouts are then
            drawn at random from those that agree with it, independently and each with its true
            chance.
        threads: The number of threads that draw those layouts, by default one for each core. It
            does not change the layouts.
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
    """Plays a run, and returns every position and shot as arrays, for imitation learning.

    The arrays may take up to 4 GB. `run` describes the arguments that are not listed here.

    Args:
        full_observations: Record the observations of `Battleship-v1`. By default they are the
            smaller ones of `Battleship-v0`.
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
    """Returns the cell that a strategy would shoot in each position.

    A cell is given as row * width + column. A game that is already won gives -1.

    >>> aim("density", Views(["A1 hit, B1 hit", "A1 hit, A2 hit"])).tolist()
    [2, 20]
    """
    if not isinstance(views, Views | View):
        raise TypeError(f"`views` must be a Views or a View, not {type(views).__name__}")
    cells = native.aim(spec_of(strategy), views._positions)
    return cells if isinstance(views, Views) else int(cells[0])
