"""The Gymnasium environments, and the adapter for Stable-Baselines3."""

import copy
import importlib
import pickle
import sys
from types import SimpleNamespace

import battlesim as bs
import gymnasium
import numpy as np
import pytest
from battlesim.env import BattleshipEnv
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv

NAME = "battlesim/Battleship-v0"
FULL = "battlesim/Battleship-v1"
# Gymnasium says so of every version but the latest.
OUT_OF_DATE = "ignore:.*Battleship-v0 is out of date"
SMALL = bs.Rules(board="5x4", fleet=[3, 2])


@pytest.mark.filterwarnings("error", OUT_OF_DATE)
@pytest.mark.parametrize(
    "rules", ["classic", "russian", "salvo", "hasbro", "planes", SMALL], ids=str
)
@pytest.mark.parametrize(("name", "mode"), [(NAME, "ansi"), (FULL, "ansi"), (FULL, "rgb_array")])
def test_check_env_passes(rules, name, mode):
    check_env(gymnasium.make(name, rules=rules, render_mode=mode).unwrapped)


@pytest.mark.parametrize("rules", [SMALL, "russian", "salvo", bs.Rules(board="26x9")], ids=str)
def test_it_plays_the_games_of_a_run(rules):
    observations, actions, games = bs.record("hunt", games=3, rules=rules, seed=8)
    env = gymnasium.make(NAME, rules=rules)
    for game in (1, 2, 3):
        observation, info = env.reset(seed=8 if game == 1 else None)
        for shot in np.flatnonzero(games == game):
            assert (observation == observations[shot]).all()
            assert (info["action_mask"] == observation[0].ravel()).all()
            observation, reward, won, truncated, info = env.step(actions[shot])
            is_last = shot == np.flatnonzero(games == game)[-1]
            assert (reward, won, truncated) == (-1, is_last, False)


def test_a_repeated_shot_has_its_cost_and_changes_nothing():
    env = gymnasium.make(NAME, board=6, repeat_reward=-5, max_episode_steps=360)
    env.reset(seed=1)
    before = env.step(7)[0]
    steps = [env.step(7) for _ in range(359)]
    assert all((observation == before).all() and reward == -5 for observation, reward, *_ in steps)
    assert [truncated for *_, truncated, _ in steps] == [False] * 358 + [True]


def steps_until_truncated(env, action):
    env.reset(seed=1)
    return next((step for step in range(1, 1300) if np.all(env.step(action)[3])), None)


@pytest.mark.parametrize(("given", "limit"), [(None, 1000), (1200, 1200), (7, 7), (-1, None)])
def test_max_episode_steps_is_kept_and_shown(given, limit):
    settings = {"rules": SMALL} | ({} if given is None else {"max_episode_steps": given})
    single, many = gymnasium.make(NAME, **settings), gymnasium.make_vec(NAME, 2, **settings)
    assert steps_until_truncated(single, 0) == single.spec.max_episode_steps == limit
    assert steps_until_truncated(many, [0, 0]) == many.spec.max_episode_steps == limit
    assert steps_until_truncated(BattleshipEnv(**settings), 0) == limit


def test_a_game_that_has_ended_needs_a_reset():
    env = BattleshipEnv(max_episode_steps=1)
    env.reset()
    env.step(7)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(8)


def next_layouts(env, seed=None):
    """The hits of three games, in which each cell is shot in turn."""
    hits = []
    for game in range(3):
        env.reset(seed=None if game else seed)
        for cell in range(20):
            observation, _, won, *_ = env.step(np.full(env.action_space.shape, cell))
            if won:
                break
        hits.append(observation.reshape(4, -1)[2].tolist())
    return hits


MAKERS = [gymnasium.make, gymnasium.make_vec]


@pytest.mark.parametrize("make", MAKERS)
def test_np_random_controls_the_games(make):
    first, second = make(NAME, rules=SMALL), make(NAME, rules=SMALL)
    of_seed = next_layouts(first, seed=5)
    for env in (first, second):
        env.np_random = np.random.default_rng(5)
    games = next_layouts(first)
    assert games == next_layouts(second) and games != of_seed and games[0] != games[1]
    first.np_random.bit_generator.state = np.random.default_rng(5).bit_generator.state
    assert next_layouts(first) == games


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("seed", [None, 3])
def test_np_random_seed_plays_the_games_again(make, seed):
    env = make(NAME, rules=SMALL)
    assert next_layouts(env, seed) == next_layouts(env, env.np_random_seed)


def test_a_list_of_layouts_goes_on_whatever_is_drawn():
    layouts = bs.place(3, rules=SMALL)
    env = gymnasium.make(NAME, rules=SMALL, placer=layouts)
    for game in (1, 2, 3):
        env.np_random.random()
        env.reset()
        assert env.unwrapped.view().game == game


def test_episodes_are_counted_rightly_under_same_step():
    env = gymnasium.make_vec(NAME, 1, rules=SMALL, autoreset_mode="SameStep")
    counting = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    counting.reset(seed=2)
    while len(counting.length_queue) < 3:
        counting.step(bs.aim("density", env.views()))
    shots = bs.run("density", rules=SMALL, games=3, seed=2).shots[:, 0]
    assert list(counting.length_queue) == shots.tolist()


@pytest.mark.filterwarnings("error", OUT_OF_DATE)
def test_a_picture_has_a_colour_for_each_kind_of_cell():
    rules = bs.Rules(board="5x4", fleet=[2, 1], salvo=3)
    settings = {"rules": rules, "placer": bs.Layouts([["A1-B1", "E4"]], rules=rules)}
    env = gymnasium.make(NAME, render_mode="rgb_array", **settings)
    env.reset()
    for cell in (0, 19, 7, 8):
        env.step(cell)
    picture = env.render()
    assert picture.shape == (4 * 32, 5 * 32, 3) and picture.dtype == np.uint8
    colours = picture[16::32, 16::32].reshape(20, 3)
    assert len(np.unique(colours[[0, 19, 7, 8, 1]], axis=0)) == len(np.unique(colours, axis=0)) == 5
    many = gymnasium.make_vec(NAME, 2, render_mode="rgb_array", **settings)
    many.reset()
    assert [frame.shape for frame in many.render()] == [picture.shape] * 2


class EveryThird(gymnasium.Wrapper):
    """The games that one of three environments gets."""

    def __init__(self, first):
        super().__init__(gymnasium.make(NAME, rules=SMALL).unwrapped)
        self.game = first - 3

    def reset(self, *, seed=None, options=None):
        self.game += 3
        start = self.env.reset(seed=5)
        for _ in range(self.game - 1):
            start = self.env.reset()
        return start


def assert_same(ours, theirs):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for key in ours:
            marks = ours.get(f"_{key}", ...) if isinstance(ours[key], np.ndarray) else None
            assert_same(*(own[key] if marks is None else own[key][marks] for own in (ours, theirs)))
    else:
        assert np.array_equal(list(ours), list(theirs))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_is_gymnasiums_own_of_single_ones(mode):
    ours = gymnasium.make_vec(NAME, 3, rules=SMALL, max_episode_steps=45, autoreset_mode=mode)
    singles = [gymnasium.wrappers.TimeLimit(EveryThird(first), 45) for first in (1, 2, 3)]
    theirs = SyncVectorEnv([lambda env=env: env for env in singles], autoreset_mode=mode)
    assert isinstance(ours, bs.env.BattleshipVectorEnv) and ours.metadata["autoreset_mode"] == mode
    ours.action_space.seed(1)
    steps = [(ours.reset(seed=5), theirs.reset())]
    for _ in range(600):
        actions = ours.action_space.sample()
        steps.append((ours.step(actions), theirs.step(actions)))
        ended = steps[-1][0][2] | steps[-1][0][3]
        if mode == AutoresetMode.DISABLED and ended.any():
            starts = [env.reset(options={"reset_mask": ended})[:1] for env in (ours, theirs)]
            steps.append(starts)
    for own, other in steps:
        for parts in zip(own, other, strict=True):
            assert_same(*parts)
    endings = np.array([own[2:4] for own, _ in steps if len(own) == 5])
    assert endings[:, 0].any() and endings[:, 1].any()


def test_a_built_in_strategy_can_drive_it():
    env = gymnasium.make_vec(NAME, 30, rules=SMALL, placer="edge")
    env.reset(seed=2)
    shots = np.zeros(30, int)
    for step in range(1, 21):
        won = env.step(bs.aim("density", env.views()))[2]
        shots[won & (shots == 0)] = step
    assert (shots == bs.run("density", games=30, rules=SMALL, placer="edge", seed=2).shots.T).all()


@pytest.mark.parametrize(
    ("actions", "cause"), [([1, 100], "1 is 100"), ([1], r"\(1,\)"), ([1.0, 2.0], "float")]
)
def test_a_bad_action_is_named_and_changes_nothing(actions, cause):
    env = gymnasium.make_vec(NAME, 2)
    env.reset()
    with pytest.raises(bs.InputError, match=cause):
        env.step(actions)
    assert env.action_masks().all()


class VecEnv:
    """As much of that class as the adapter uses. The real one needs all of PyTorch."""

    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self._seeds, self.metadata = num_envs, [4], {}

    def _reset_seeds(self):
        self._seeds = [None]

    def _get_indices(self, indices):
        return range(self.num_envs) if indices is None else indices


@pytest.fixture
def adapter(monkeypatch):
    stand_in = SimpleNamespace(VecEnv=VecEnv)
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", stand_in)
    return importlib.import_module("battlesim.sb3").BattleshipVecEnv


def test_the_adapter_has_what_a_video_recorder_asks_for(adapter):
    env = adapter(2, rules=SMALL, render_mode="rgb_array")
    env.reset()
    assert env.get_attr("render_mode") == ["rgb_array"] * 2 and env.metadata["render_fps"] == 4
    assert [image.shape for image in env.get_images()] == [(4 * 32, 5 * 32, 3)] * 2


def test_a_copy_of_the_adapter_plays_on_alike_and_alone(adapter):
    def play(env):
        seen = []
        for _ in range(45):
            env.step_async(env.action_masks().argmax(1))
            seen.append(env.step_wait()[0].tolist())
        return seen

    env = adapter(2, rules=SMALL)
    env.reset()
    play(env)
    pickled, copied = pickle.loads(pickle.dumps(env)), copy.deepcopy(env)
    assert play(env) == play(pickled) == play(copied)


def test_the_adapter_keeps_the_vector_api_of_stable_baselines(adapter):
    env = adapter(1, rules=SMALL)
    observations, actions, games = bs.record("hunt", games=2, rules=SMALL, seed=4)
    observation = env.reset()
    for shot in np.flatnonzero(games == 1):
        assert (env.env_method("action_masks")[0] == observation[0, 0].ravel()).all()
        env.step_async(actions[[shot]])
        observation, rewards, done, [info] = env.step_wait()
        assert (observation[0] == observations[shot + 1]).all() and rewards == [-1]
        assert done[0] == (games[shot + 1] == 2) == ("terminal_observation" in info)
    assert info["terminal_observation"][2].sum() == 5 and not info["TimeLimit.truncated"]
