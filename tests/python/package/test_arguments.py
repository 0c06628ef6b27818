"""An argument of the wrong type is named, before any work."""

import inspect

import battlesim as bs
import numpy as np
import pytest
from battlesim.env import BattleshipVectorEnv
from conftest import ROOT

WEIGHTS = ROOT / "core/src/strategies/lookahead/weights/shipped/general.json"
TINY = bs.Rules(board=3, fleet=[2])
RESULTS = bs.run("hunt,parity", rules=TINY, games=5)
LAYOUTS = bs.place(rules=TINY)
VIEWS = bs.Views(["A1 miss"], rules=TINY)


def run_made_by(kind):
    def call(**arguments):
        return bs.run(kind(**arguments))

    call.__signature__, call.__qualname__ = inspect.signature(kind), kind.__name__
    return call


# Each with the arguments that it cannot do without.
CALLS = {
    bs.run: {},
    bs.sweep: {"vary": {"board": [8]}},
    bs.duel: {"a": "hunt", "b": "hunt"},
    bs.tournament: {"strategies": "hunt,parity"},
    bs.count: {},
    bs.analyze: {},
    bs.solve: {"rules": TINY},
    bs.solve_within: {"limit": 3, "rules": TINY},
    bs.solve_worst: {"rules": TINY},
    bs.solve_bounds: {"rules": TINY},
    bs.ask: {"region": "A1"},
    bs.chances: {"positions": VIEWS},
    bs.History: {},
    bs.replay: {},
    bs.place: {},
    bs.record: {"strategy": "hunt"},
    bs.aim: {"strategy": "hunt", "views": VIEWS},
    bs.tune: {},
    bs.train: {},
    bs.hide: {},
    bs.learn: {"seen": LAYOUTS},
    bs.equilibrium: {},
    bs.compare: {"sources": "a.csv"},
    bs.merge: {"files": "a.csv"},
    bs.report: {"sources": RESULTS},
    RESULTS.change: {"other": RESULTS, "a": "hunt", "b": "parity"},
    RESULTS.baseline: {},
    bs.load: {},
    bs.load_sweep: {},
    bs.load_standings: {},
    bs.Rules: {},
    bs.Habit: {},
    bs.Habit.from_json: {},
    bs.Habit("edge").save: {"path": "a.json"},
    bs.Weights: {},
    bs.Weights.from_json: {},
    bs.Layouts: {"layouts": [["A1-A2"]], "rules": TINY},
    bs.View: {},
    bs.Views: {"positions": [""]},
    bs.Batched: {"function": len},
    run_made_by(bs.Bot): {"command": "true"},
    run_made_by(bs.Expecting): {"habit": "edge"},
    run_made_by(bs.Trained): {"weights": WEIGHTS},
    BattleshipVectorEnv: {},
    TINY.index: {},
    TINY.cell: {},
    VIEWS.best: {},
    VIEWS.pick: {},
    LAYOUTS.save: {"path": "a.csv"},
    RESULTS.difference: {"a": "hunt", "b": "parity"},
    RESULTS.within: {},
    RESULTS.render: {},
    RESULTS.plot: {},
    RESULTS.save: {"path": "a.csv"},
}
CASES = [
    pytest.param(call, parameter, id=f"{call.__qualname__}-{parameter.name}")
    for call in CALLS
    for parameter in inspect.signature(call).parameters.values()
    if parameter.kind != parameter.VAR_KEYWORD
]


@pytest.mark.parametrize(("call", "parameter"), CASES)
def test_every_argument_is_checked(call, parameter, sh):
    # Any text would count as true.
    wrong = "no" if isinstance(parameter.default, bool) else object()
    arguments = CALLS[call] | {parameter.name: wrong}
    listed = [arguments.pop(name) for name in ("sources", "files") if name in arguments]
    with pytest.raises((TypeError, bs.InputError), match=f"`{parameter.name}`"):
        call(*listed, **arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bs.run(adjust="no"), "`adjust` must be True or False, not 'no'"),
        (lambda: bs.run(shard=(0, 3)), '`shard` must be a str such as "2/8"'),
        (lambda: bs.run({1: "hunt"}), "`strategies` must be a dict whose keys are str"),
        (lambda: bs.run(vouch=[1]), "`vouch` must be a str or a list"),
        (lambda: bs.analyze([("E5", "miss")]), "`shots` must be a str or a list"),
        (lambda: bs.compare("a.csv", columns={"shots": 3}), "`columns` must be a dict"),
        (lambda: bs.Layouts([[("A1", "A2")]]), "`layouts` must be"),
        (
            lambda: bs.tune(bs.Batched(len, parameters={"a": 1}), ranges={"a": 5}),
            "must be a pair of numbers",
        ),
    ],
)
def test_the_error_says_what_is_wanted(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_a_count_is_read_as_the_command_reads_it():
    for games in ("1k", "1,000", "1e3", 1e3, np.int64(1000)):
        assert bs.run("hunt", rules=TINY, games=games, adjust=np.False_).games == 1000
    with pytest.raises(bs.InputError, match="`games` must be a number such as"):
        bs.run(games="1.000")


def test_a_message_names_a_setting_as_python_has_it():
    with pytest.raises(bs.InputError, match='`adjust=True` needs .* `placer="uniform"`'):
        bs.run("hunt", games=10, placer="sequential", adjust=True)
