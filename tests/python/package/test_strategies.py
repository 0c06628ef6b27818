"""Strategies that are written in Python, and what they are shown."""

import sys
import threading

import battlesim as bs
import numpy as np
import pytest
from conftest import ROOT

SMALL = bs.Rules(board="7x5", fleet=[3, 2, 2])


def first_free(views):
    return views.candidates.reshape(len(views), -1).argmax(1)


def hunter(views, eagerness=9):
    hits = np.pad(views.open_hits, [(0, 0), (1, 1), (1, 1)])
    beside = hits[:, :-2, 1:-1] | hits[:, 2:, 1:-1] | hits[:, 1:-1, :-2] | hits[:, 1:-1, 2:]
    return views.pick(1 + eagerness * beside)


def test_a_sweep_of_the_board_ends_at_the_last_ship():
    forms = {
        "batched": bs.Batched(first_free),
        "index": bs.Simple(lambda view: view.unshot.argmax()),
        "pair": bs.Simple(lambda view: np.argwhere(view.unshot)[0]),
        "name": bs.Simple(lambda view: view.rules.cell(view.best(view.unshot))),
    }
    ships = bs.place(60, rules=SMALL).ships.reshape(60, -1) > 0
    last = 35 - ships[:, ::-1].argmax(1)
    assert (bs.run(forms, rules=SMALL, games=60).shots == last[:, None]).all()


@pytest.mark.parametrize(
    "rules",
    [SMALL, "russian", "hasbro", bs.Rules(board="26x3", reveal="sinks"), bs.Rules(salvo=4)],
    ids=str,
)
def test_a_wrapped_strategy_plays_the_same_games(rules):
    wrapped = bs.Batched(lambda views: bs.aim("density", views))
    shots = bs.run([wrapped, "density"], rules=rules, games=40).shots
    assert (shots[:, 0] == shots[:, 1]).all()


def test_it_works_wherever_a_strategy_does():
    own = bs.Batched(lambda views: bs.aim("density", views), "density")
    calls = [
        lambda s: bs.run(s, games=300, adjust=True, rules=SMALL),
        lambda s: bs.sweep(s, vary={"touch": ["any", "none"]}, games=50, rules=SMALL),
        lambda s: bs.duel(s, "hunt", games=50, rules=SMALL),
        lambda s: bs.duel("hunt", s, games=20, rules="salvo"),
        lambda s: bs.tournament(["hunt", s, "parity"], games=50, rules=SMALL),
        lambda s: bs.replay(s, game=3, rules=SMALL),
        lambda s: bs.analyze("B2 hit", strategy=s, rules=SMALL),
    ]
    for call in calls:
        assert call(own).summary() == call("density").summary()
    before, after = bs.hide(own, layouts=20, games=5000, rules=SMALL).summary()
    assert after["mean"] > before["mean"] + 1


def test_tune_finds_that_eagerness_pays():
    strategy = bs.Batched(hunter, parameters={"eagerness": 1})
    tuning = bs.tune(strategy, ranges={"eagerness": (0, 100)}, games=20_000, rules=SMALL)
    fitted = tuning.strategy.parameters["eagerness"]
    assert fitted > 5 and float(str(tuning).split("Fitted: hunter:eagerness=")[1]) == fitted


def test_a_sweep_varies_the_parameters_of_a_strategy_in_python():
    seen = set()

    def noting(views, eagerness, Mood):
        seen.add((type(eagerness), Mood))
        return hunter(views, eagerness)

    mine = bs.Batched(noting, "mine", parameters={"eagerness": 1, "Mood": "calm"})
    vary = {"mine:eagerness": [0, 50], "touch": ["any", "none"], "mine:Mood": ["calm", "wild"]}
    swept = bs.sweep([mine, "hunt"], vary=vary, games=30, rules=SMALL)
    assert seen == {(int, "calm"), (int, "wild")}
    listed = [
        mine.with_parameters(eagerness=eagerness, Mood=mood)
        for eagerness in (0, 50)
        for mood in ("calm", "wild")
    ]
    assert swept.runs[0].to_csv() == bs.run([*listed, "hunt"], games=30, rules=SMALL).to_csv()
    assert swept.plot().axes[-1].get_xlabel() == "mine:eagerness"
    renamed = bs.sweep({"new": mine}, vary={"new:eagerness": [2, 3]}, games=5, rules=SMALL)
    assert renamed.runs[0].strategies == ["new:eagerness=2", "new:eagerness=3"]
    with pytest.raises(bs.InputError, match="'mine:depth'.*eagerness, Mood"):
        bs.sweep(mine, vary={"mine:depth": [1]})


def test_randomness_depends_on_the_seed_and_the_game_alone():
    def shots(strategy, **settings):
        return bs.run(strategy, rules=SMALL, **settings).shots[:30].tolist()

    batched = bs.Batched(hunter)
    assert shots(batched, games=30) == shots(batched, games=5000, threads=2)
    one = bs.Layouts([["A1-A3", "C1-D1", "F4-G4"]], rules=SMALL)
    for strategy in [batched, bs.Simple(lambda v: v.rng.choice(np.flatnonzero(v.unshot)))]:
        played = shots(strategy, games=30, placer=one)
        assert played == shots(strategy, games=30, placer=one)
        assert played != shots(strategy, games=30, placer=one, seed=2)


def test_random_shots_have_the_exact_mean():
    anywhere = bs.Batched(lambda views: views.pick(views.unshot))
    row = bs.run(anywhere, rules=SMALL, games=20_000).summary()[0]
    assert abs(row["mean"] - 7 * 36 / 8) < row["ci_high"] - row["ci_low"]


def test_best_and_pick_keep_to_unshot_cells():
    views = bs.Views(["A1 miss"] * 4000, rules=bs.Rules(board=2, fleet=[1]))
    for scores in ([9, -np.inf, -np.inf, -np.inf], [np.nan] * 4, [True] * 4, [9, 0, 0, 0]):
        assert set(views.best(scores)) == {1}
    shares = np.bincount(views.pick([[5, 1], [0, 3]])) / 4000
    assert shares == pytest.approx([0, 0.25, 0, 0.75], abs=0.03)
    assert set(views.pick([1, 0, 0, 0])) == {1, 2, 3}
    assert (views.random() != views.random()).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unit", [5e307, 5e-324, 10**30, np.float32(1e38), np.longdouble(1e300)])
def test_extreme_weights_keep_their_proportions(unit):
    views = bs.Views(["A1 miss"] * 4000, rules=bs.Rules(board=2, fleet=[1]))
    weights = [3 * unit, unit, 0 * unit, 3 * unit]
    picked = views.pick(weights)
    assert set(picked) == {1, 3} and set(views.best(weights)) == {3}
    assert (picked == 3).mean() == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize("weight", [np.inf, np.nan, -1])
def test_a_weight_that_makes_no_sense_counts_only_on_an_unshot_cell(weight):
    view = bs.View("A1 miss", rules=bs.Rules(board=2, fleet=[1]))
    assert view.pick([weight, 0, 1, 0]) == view.best([weight, 0, 1, 0]) == 2
    assert view.best([weight] * 4) == 1
    with pytest.raises(bs.InputError, match="finite"):
        view.pick([1, weight, 1, 1])


def test_a_view_shows_what_was_told():
    view = bs.View("A1 hit, B1 sunk 2, D3 hit, G5 miss", rules=SMALL)

    def cells(plane):
        return [view.rules.cell(index) for index in np.flatnonzero(plane)]

    assert cells(~view.unshot) == ["A1", "B1", "D3", "G5"]
    assert (cells(view.hits), cells(view.open_hits)) == (["A1", "B1", "D3"], ["D3"])
    assert (cells(view.misses), cells(view.sinkings)) == (["G5"], ["B1"])
    assert cells(view.lengths == 2) == ["B1"] and view.afloat.tolist() == [True, True, False]
    assert str(view).splitlines()[3] == " 3 . . . X . . ."
    assert (bs.View(view.history, rules=SMALL).observation == view.observation).all()
    assert bs.View("B2 hit", rules="russian").candidates.sum() == 95


def test_what_is_kept_never_changes():
    kept = []

    def keeper(views):
        kept.append((views, views.unshot, views.unshot.copy()))
        return first_free(views)

    bs.run(bs.Batched(keeper), rules=SMALL, games=20)
    for views, unshot, copy in kept:
        assert (unshot == copy).all() and ((views.hits | views.misses) == ~copy).all()


def test_it_is_called_on_the_callers_thread():
    threads = set()

    def noting(views):
        threads.add(threading.current_thread())
        return first_free(views)

    bs.run(bs.Batched(noting), rules=SMALL, games=9000, threads=3)
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize("form", [bs.Batched, bs.Simple])
def test_an_exception_comes_back_with_its_traceback(form):
    def broken(_):
        return 1 // 0

    for call in (bs.run, bs.replay, bs.hide, bs.record, lambda s: bs.duel(s, "hunt")):
        with pytest.raises(ZeroDivisionError) as caught:
            call(form(broken))
        assert caught.traceback[-1].name == "broken"


def raising_batched(views):
    if (views.games % 10 == 3).any():
        raise ZeroDivisionError("unlucky")
    return np.where(views.games % 10 == 6, -1, first_free(views))


def raising_simple(view):
    if view.game % 10 == 3:
        raise ZeroDivisionError("unlucky")
    return "Z9" if view.game % 10 == 6 else view.candidates.argmax()


@pytest.mark.parametrize("rules", [SMALL, bs.Rules(board=5, fleet=[2, 2], salvo="ships")], ids=str)
@pytest.mark.parametrize("faulty", [bs.Batched(raising_batched), bs.Simple(raising_simple)])
def test_a_fault_in_a_tournament_forfeits_only_its_game(faulty, rules):
    with pytest.warns(UserWarning, match="(?s)mine forfeits.*ZeroDivisionError: unlucky"):
        standings = bs.tournament(
            {"a": "hunt", "mine": faulty, "b": "random"}, games=20, rules=rules
        )
    # A contest's game g is the solo game 2g - 1 for side A, and 2g for side B.
    as_b, others, as_a = standings.summary()
    assert (as_a["a_crashes"], as_a["a_illegal"], as_a["a_forfeits"]) == (4, 0, 4)
    assert (as_b["b_crashes"], as_b["b_illegal"], as_b["b_forfeits"]) == (0, 4, 4)
    assert others == bs.duel("a=hunt", "b=random", games=20, rules=rules).summary()[0]
    assert list(standings.tracebacks) == ["mine"] and not standings.disqualified
    assert "in raising_" in standings.tracebacks["mine"]


@pytest.mark.parametrize("form", [bs.Simple, bs.Batched])
@pytest.mark.parametrize("kind", [SystemExit, GeneratorExit, BaseException])
def test_an_entrant_that_exits_forfeits_and_the_tournament_goes_on(form, kind):
    def quitter(_):
        raise kind(3)

    with pytest.warns(UserWarning, match=f"(?s)quitter forfeits.*{kind.__name__}: 3"):
        standings = bs.tournament([form(quitter), "hunt"], games=5, rules=SMALL)
    assert standings.summary()[0]["a_crashes"] == 5
    with pytest.raises(kind):
        bs.run(form(quitter), games=5)


def test_a_simple_entrant_is_never_asked_twice_and_ctrl_c_stops_a_tournament():
    asked = []

    def noting(view):
        asked.append((view.game, view.history))
        return raising_simple(view)

    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="noting forfeits"):
        bs.tournament([bs.Simple(noting), "hunt"], games=9, rules=SMALL)
    assert len(asked) == len(set(asked))
    for form in (bs.Simple, bs.Batched):
        with pytest.raises(KeyboardInterrupt):
            bs.tournament([form(interrupted), "hunt"], games=9)


@pytest.mark.parametrize(
    ("strategy", "fault"),
    [
        (bs.Batched(lambda v: first_free(v)[:, None]), r"games 1 to 9.*\(9, 1\).*\(9,\)"),
        (bs.Batched(lambda v: first_free(v) + 0.5), "float64"),
        (bs.Batched(lambda v: None), "returned None"),
        (bs.Batched(lambda v: np.where(v.games == 7, 0, first_free(v))), "game 7, at shot 2.*A1"),
        (bs.Batched(lambda v: first_free(v) - (v.games == 4)), "game 4.*cell -1"),
        (bs.Simple(lambda v: (0, 10)), r"game 1.*\(0, 10\)"),
        (bs.Simple(lambda v: "K1"), "game 1.*K1"),
        (bs.Simple(lambda v: None), "game 1.*None"),
    ],
)
def test_a_wrong_answer_is_named_with_its_game(strategy, fault):
    with pytest.raises(bs.StrategyError, match=fault):
        bs.run(strategy, games=9)


def test_a_recording_has_the_games_of_a_run():
    observations, actions, games = bs.record("hunt", games=50, rules=SMALL, seed=3)
    shots = bs.run("hunt", games=50, rules=SMALL, seed=3).shots[:, 0]
    assert (np.bincount(games)[1:] == shots).all()
    assert observations.shape == (shots.sum(), 4, 5, 7)
    assert observations[:, 0].reshape(-1, 35)[np.arange(len(actions)), actions].all()
    replayed = bs.replay("hunt", game=8, rules=SMALL, seed=3).summary()
    assert list(map(SMALL.cell, actions[games == 8])) == [row["cell"] for row in replayed]


def test_a_bot_plays_and_a_broken_one_is_disqualified():
    bot = bs.Bot([sys.executable, ROOT / "examples/bot.py"], name="example")
    broken = bs.Bot([sys.executable, "-c", "("], name="broken")
    with pytest.warns(UserWarning, match="broken is disqualified"):
        standings = bs.tournament([bot, broken, "random"], games=20)
    assert list(standings.disqualified) == ["broken"]
    assert standings.ratings.summary()[0]["strategy"] == "example"
