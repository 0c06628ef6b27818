"""Everything can be pickled and deep-copied, and sent to another process."""

import copy
import multiprocessing
import pickle
import sys
from pathlib import Path

import battlesim as bs
import gymnasium
import numpy as np
import pytest
from conftest import ROOT

NAME = "battlesim/Battleship-v0"
SMALL = bs.Rules(board=5, fleet=[3, 2])
TINY = bs.Rules(board=3, fleet=[2])
HABIT = '{"battlesim_habit": 1, "board": "5", "kinds": [{"cells": {"A1": 0.1, "C3": 7.3}}]}'
WEIGHTS = ROOT / "core/src/strategies/lookahead/weights/shipped/general.json"
PAIR = ["hunt", "density"]

pytestmark = pytest.mark.filterwarnings("ignore:.*(other rules|plays as)")


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=[through_pickle, copy.deepcopy])
def copied(request):
    return request.param


def anywhere(views, bias=0):
    return views.pick(views.unshot + bias)


def run(strategies=PAIR, **settings):
    return bs.run(strategies, **{"rules": SMALL, "games": 60} | settings)


def loaded(results):
    results.save("r.csv")
    return bs.load("r.csv")


def facts(value):
    """All that a user can read of it, as plain values."""
    match value:
        case np.ndarray():
            return value.tolist()
        case list():
            return list(map(facts, value))
        case bs.Batched():
            return repr(value)
        case bs.Report():
            found = [value.render(format) for format in ("table", "csv", "json", "markdown")]
            for name in dir(value):
                try:
                    member = None if name.startswith("_") else getattr(value, name)
                except bs.Error as error:
                    member = str(error)
                found.append(facts(member() if name == "to_csv" else member))
            return [fact for fact in found if not callable(fact)]
    return value


RUNS = {
    "plain": run,
    "adjusted": lambda: run(adjust=True, games=200).within(12),
    "decided": lambda: run(until_decided=True, games=300),
    "missed goal": lambda: run(until_precision=0.001),
    "shard": lambda: run(shard="2/3", keep_scores=False),
    "no games": lambda: run(shard="1/100"),
    "every layout": lambda: run(rules=TINY, games="all"),
    "list": lambda: run(placer=bs.place(7, rules=SMALL)),
    "salvo": lambda: run(rules=bs.Rules(board=5, fleet={"Big": 3, "Little": 2}, salvo=2)),
    "odd names": lambda: run({"=a,b": "hunt", "NA": "density"}),
    "unpaired": lambda: loaded(run(adjust=True)),
}


@pytest.mark.parametrize("kind", RUNS)
def test_a_copy_of_results_gives_the_same_answers(copied, kind, sh):
    results = RUNS[kind]()
    twin = copied(results)
    assert facts(twin) == facts(results)
    # These are worked out afresh, and not copied as text.
    assert facts(twin.within(15)) == facts(results.within(15))
    if results.games:
        assert facts(bs.compare(twin)) == facts(bs.compare(results))
        for adjusted in (None, False):
            gap = results.difference(*results.strategies, adjusted=adjusted)
            assert twin.difference(*results.strategies, adjusted=adjusted) == gap


def test_a_copy_pairs_with_another_run(copied):
    first, second = run("hunt", adjust=True), run("density", adjust=True)
    comparison = bs.compare(copied(first), second)
    assert comparison.summary()[0]["paired"]
    assert facts(comparison) == facts(bs.compare(first, second))


def test_a_copy_of_a_sweep_keeps_its_pairs_and_its_unplayable_settings(copied):
    sweep = bs.sweep(PAIR, vary={"board": [1, 4, 5]}, rules=SMALL, games=30, adjust=True)
    assert facts(copied(sweep).within(9)) == facts(sweep.within(9))


CONTESTS = {
    "duel": lambda: bs.duel(*PAIR, rules=SMALL, games=200, until_decided=True, placer_b="edge"),
    "tournament": lambda: bs.tournament(
        [*PAIR, bs.Bot([sys.executable, "-c", "("], "broken")], rules=SMALL, games=20
    ),
}


@pytest.mark.filterwarnings("ignore:broken is disqualified")
@pytest.mark.parametrize("kind", CONTESTS)
def test_a_copy_of_standings_is_whole(copied, kind, sh):
    standings = CONTESTS[kind]()
    twin = copied(standings)
    assert facts(twin) == facts(bs.Standings(twin._standings)) == facts(standings)
    standings.save("first.csv")
    twin.save("second.csv")
    assert Path("first.csv").read_text() == Path("second.csv").read_text()


OTHERS = {
    "analysis": lambda: bs.analyze("B2 hit", rules=SMALL),
    "optimum": lambda: bs.solve("A1 miss", rules=TINY),
    "replay": lambda: bs.replay(rules=SMALL),
    "layouts": lambda: bs.place(9, rules="hasbro"),
    "comparison": lambda: bs.compare(run()),
    "tuning": lambda: bs.tune("density", rules=TINY, games=1000),
    "training": lambda: bs.train(rules=TINY, games=2000),
    "hidden layouts": lambda: bs.hide(rules=SMALL, layouts=3, games=200),
    "learned": lambda: bs.learn({"A1": 9, "B1": 3}, rules=bs.Rules(board="2x1", fleet=[1])),
    "game value": lambda: bs.equilibrium(TINY),
    "recording": lambda: list(bs.record("hunt", rules=SMALL, games=2)),
    "rules": lambda: [*map(bs.Rules, bs.presets()), bs.Rules(fleet={"Big One": 4, "Dinghy": 1})],
    "habits": lambda: [bs.Habit("people"), bs.Habit.from_json(HABIT), bs.Habit.safest(SMALL)],
    "weights": lambda: bs.Weights(WEIGHTS),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_a_copy_of_anything_else_is_the_same(kind):
    value = OTHERS[kind]()
    assert facts(through_pickle(value)) == facts(copy.deepcopy(value)) == facts(value)


def test_a_copy_of_a_strategy_plays_the_same_games_under_the_same_identity(copied):
    strategies = [
        bs.Batched(anywhere, parameters={"bias": 2}),
        bs.Simple(anywhere, "simple", revision=3),
        bs.Bot([sys.executable, ROOT / "examples/bot.py"]),
        bs.Expecting(bs.Habit.from_json(HABIT)),
        bs.Trained(bs.Weights(WEIGHTS), bs.Expecting("edge")),
    ]
    assert run(copied(strategies), games=3).to_csv() == run(strategies, games=3).to_csv()


PLANES = [
    "unshot",
    "candidates",
    "hits",
    "open_hits",
    "misses",
    "sinkings",
    "pending",
    "lengths",
    "labels",
    "afloat",
]


@pytest.mark.parametrize(
    "rules", ["classic", "hasbro", "russian", "salvo", bs.Rules(salvo=4)], ids=str
)
def test_a_copy_of_views_shows_and_draws_the_same(copied, rules):
    def checking(views):
        views.random()
        twin = copied(views)
        for name in [*PLANES, "games", "observations"]:
            assert np.array_equal(getattr(twin, name), getattr(views, name)), name
        assert np.array_equal(twin.random(3), views.random(3))
        view = views[0]
        view.rng.random()
        single = copied(view)
        assert (single.history, single.rng.random()) == (view.history, view.rng.random())
        shots = bs.aim("density", views)
        assert np.array_equal(bs.aim("density", twin), shots)
        return shots

    assert bs.run(bs.Batched(checking), rules=rules, games=2).finished


def play(env, steps):
    """What some steps of `hunt` bring, through the ends of games."""
    seen = []
    for _ in range(steps):
        if isinstance(env, gymnasium.vector.VectorEnv):
            step = env.step(bs.aim("hunt", env.views()))
        else:
            step = env.step(bs.aim("hunt", env.unwrapped.view()))
            if step[2] or step[3]:
                env.reset()
        seen.append([np.asarray(part).tolist() for part in step[:4]])
    return seen


@pytest.mark.parametrize(
    "make", [gymnasium.make, lambda name, **more: gymnasium.make_vec(name, 3, **more)]
)
@pytest.mark.parametrize("placer", ["uniform", "habit:habit.json", "file:layouts.csv"])
@pytest.mark.parametrize("seed", [7, None])
def test_a_copy_of_an_environment_plays_on_alike_and_alone(copied, make, placer, seed, sh):
    rules = bs.Rules(board=5, fleet=[3, 2, 2], reveal="labels", salvo=3)
    Path("habit.json").write_text(HABIT)
    bs.place(5, rules=rules).save("layouts.csv")
    env = make(NAME, rules=rules, placer=placer, max_episode_steps=19)
    sh("rm habit.json layouts.csv")
    env.reset(seed=seed)
    play(env, 29)
    twin = copied(env)
    assert play(env, 50) == play(twin, 50)


def test_an_error_can_be_pickled():
    for kind in (bs.InputError, bs.Error, bs.StrategyError):
        assert repr(through_pickle(kind("why"))) == repr(kind("why"))


def two_threads(strategy):
    return run(strategy, games=5000, threads=2)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_another_process_runs_after_this_one_has_and_returns_its_results(method):
    strategies = ["hunt", bs.Batched(anywhere)]
    here = list(map(two_threads, strategies))
    with multiprocessing.get_context(method).Pool(1) as pool:
        there = pool.map_async(two_threads, strategies).get(timeout=300)
    assert facts(there) == facts(here)
