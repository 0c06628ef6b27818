"""Research on Battleship strategies, with seeded games and confidence intervals.

Each experiment of the `battlesim` command is a function here, and its flags are keywords. To write
a strategy, use `Simple` or `Batched`. To train one, use the Gymnasium environment
`battlesim/Battleship-v1`.

>>> import battlesim as bs
>>> results = bs.run(["parity", "density"], games=100_000)
>>> [round(row["mean"]) for row in results.summary()]
[51, 44]
"""

from importlib import metadata, util

from _battlesim.native import Error, InputError, StrategyError

from ._arguments import EPISODE_STEPS
from ._contests import Standings, duel, load_standings, tournament
from ._exact import Analysis, Question, analyze, ask, chances, count
from ._files import compare, merge
from ._games import Recording, Replay, aim, place, record, replay
from ._habits import Expecting, Habit
from ._hiding import GameValue, Learned, equilibrium, learn
from ._history import History
from ._html import report
from ._layouts import Layouts
from ._report import Report
from ._results import Difference, Results, SweepResults, load, load_sweep
from ._review import Losses, Mistake, review
from ._rules import Rules, presets
from ._runs import run, sweep
from ._searches import HiddenLayouts, Training, Tuning, hide, train, tune
from ._solving import (
    BestChance,
    Bounds,
    Optimum,
    WorstCase,
    solve,
    solve_bounds,
    solve_within,
    solve_worst,
)
from ._strategies import Batched, Bot, Simple, strategies
from ._views import View, Views
from ._weights import Trained, Weights

__version__ = metadata.version("battlesim-rs")

__all__ = [
    "Analysis",
    "Batched",
    "BestChance",
    "Bot",
    "Bounds",
    "Difference",
    "Error",
    "Expecting",
    "GameValue",
    "Habit",
    "HiddenLayouts",
    "History",
    "InputError",
    "Layouts",
    "Learned",
    "Losses",
    "Mistake",
    "Optimum",
    "Question",
    "Recording",
    "Replay",
    "Report",
    "Results",
    "Rules",
    "Simple",
    "Standings",
    "StrategyError",
    "SweepResults",
    "Trained",
    "Training",
    "Tuning",
    "View",
    "Views",
    "Weights",
    "WorstCase",
    "aim",
    "analyze",
    "ask",
    "chances",
    "compare",
    "count",
    "duel",
    "equilibrium",
    "hide",
    "learn",
    "load",
    "load_standings",
    "load_sweep",
    "merge",
    "place",
    "presets",
    "record",
    "replay",
    "report",
    "review",
    "run",
    "solve",
    "solve_bounds",
    "solve_within",
    "solve_worst",
    "strategies",
    "sweep",
    "tournament",
    "train",
    "tune",
]

if util.find_spec("gymnasium"):
    import gymnasium

    for _version, _is_full in [(0, False), (1, True)]:
        gymnasium.register(
            f"battlesim/Battleship-v{_version}",
            entry_point="battlesim.env:BattleshipEnv",
            vector_entry_point="battlesim.env:BattleshipVectorEnv",
            max_episode_steps=EPISODE_STEPS,
            kwargs={"full_observations": _is_full},
        )
