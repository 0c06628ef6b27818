"""Shapes, heads and land, and the observations that show all that the rules reveal."""

import itertools
import pickle

import battlesim as bs
import gymnasium
import numpy as np
import pytest

ISLAND = bs.Rules(board="5x4", fleet={"Kite": "HX/X.", "Tug": 2}, land=["C2", "E3:E4"])


def test_rules_have_shapes_and_land():
    assert (ISLAND.shapes, ISLAND.fleet) == (["HX/X.", "2"], [3, 2])
    assert np.argwhere(ISLAND.land).tolist() == [[1, 2], [2, 4], [3, 4]]
    assert bs.Rules(**ISLAND.to_dict()) == pickle.loads(pickle.dumps(ISLAND)) == ISLAND
    assert bs.Rules(fleet=["1x4", "xxx"]) == bs.Rules(fleet=[4, 3], land=[])
    assert bs.count(bs.Rules(board=6, fleet=[4, 3, 2], land="B2 C2 E5")) == 22_519
    with pytest.raises(bs.InputError, match="land at K1 is off"):
        bs.Rules(land="K1")


def test_layouts_keep_their_heads_and_stay_off_the_land():
    layouts = bs.place(50, rules=ISLAND)
    assert (layouts.ships[layouts.heads] == 1).all() and layouts.heads.sum() == 50
    assert not layouts.ships[:, ISLAND.land].any()
    assert (pickle.loads(pickle.dumps(layouts)).heads == layouts.heads).all()


def test_a_view_tells_land_from_misses_and_shapes_from_each_other():
    rules = bs.Rules(board=4, fleet=[3, "XX/X."], land="D4", reveal="ships")
    view = bs.View("A1 hit XX/X., D1 hit 3, A4 miss", rules=rules)
    assert (view.kinds[0].tolist(), view.lengths[0].tolist()) == ([2, 0, 0, 1], [3, 0, 0, 3])
    assert view.misses.sum() == view.land.sum() == 1 and not view.unshot[3, 3]
    with pytest.raises(bs.StrategyError, match="D4 .* which is land"):
        bs.run([bs.Simple(lambda view: "D4")], rules=rules, games=1)


@pytest.mark.parametrize("reveal", ["hits", "sinks", "wrecks", "labels"])
def test_the_environment_ends_when_the_heads_are_hit(reveal):
    env = gymnasium.make("battlesim/Battleship-v1", rules=ISLAND, reveal=reveal).unwrapped
    _, info = env.reset(seed=3)
    assert (info["action_mask"] == ~ISLAND.land.ravel()).all()
    layout = bs.place(rules=env.rules, seed=3)
    vital = np.flatnonzero(layout.heads[0] | (layout.ships[0] == 2))
    steps = [env.step(cell) for cell in [ISLAND.index("C2"), *vital]]
    assert [won for _, _, won, _, _ in steps] == [False, False, False, True]
    assert (steps[-1][0] == env.view().full_observation).all()
    assert bs.aim("random", pickle.loads(pickle.dumps(env.view()))) == -1


@pytest.mark.parametrize("reveal", ["sinks", "names", "wrecks", "ships", "labels"])
def test_positions_that_look_the_same_have_the_same_layouts(reveal):
    rules = bs.Rules(board="6x1", fleet=[3, 2], reveal=reveal)
    layouts = bs.place("all", rules=rules)
    orders = np.array(list(itertools.permutations(range(6), 4)))
    # For each order of shots, the layouts that give each list of answers.
    agreeing, views = {}, {}
    for number, layout in enumerate(layouts):
        placer = bs.Layouts([layout], rules=rules)
        envs = gymnasium.make_vec(
            "battlesim/Battleship-v1", len(orders), rules=rules, placer=placer
        )
        envs.reset(seed=1)
        for shots in orders.T:
            observations = envs.step(shots)[0]
        for view, observation in zip(envs.views(), observations, strict=True):
            agreeing.setdefault(view.history, set()).add(number)
            views[view.history] = (view.observation.tobytes(), observation.tobytes())

    def is_enough(version):
        seen = {}
        return all(
            seen.setdefault(views[shots][version], left) == left for shots, left in agreeing.items()
        )

    assert is_enough(1)
    assert reveal != "ships" or not is_enough(0)
