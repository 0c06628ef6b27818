"""The Gymnasium environments, and the adapter for Stable-Baselines3."""

import importlib
import sys
from types import SimpleNamespace

import battlesim as bs
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv

NAME = "battlesim/Battleship-v0"
SMALL = bs.Rules(board="5x4", fleet=[3, 2])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "russian", "salvo", "hasbro", SMALL], ids=str)
def test_check_env_passes(rules):
    check_env(gymnasium.make(NAME, rules=rules, render_mode="ansi").unwrapped)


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
    env = gymnasium.make(NAME, board=6, repeat_reward=-5)
    env.reset(seed=1)
    before = env.step(7)[0]
    steps = [env.step(7) for _ in range(359)]
    assert all((observation == before).all() and reward == -5 for observation, reward, *_ in steps)
    assert [truncated for *_, truncated, _ in steps] == [False] * 358 + [True]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(8)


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
        self.num_envs, self._seeds = num_envs, [4]

    def _reset_seeds(self):
        self._seeds = [None]

    def _get_indices(self, indices):
        return range(self.num_envs) if indices is None else indices


def test_the_adapter_keeps_the_vector_api_of_stable_baselines(monkeypatch):
    stand_in = SimpleNamespace(VecEnv=VecEnv)
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", stand_in)
    env = importlib.import_module("battlesim.sb3").BattleshipVecEnv(1, rules=SMALL)
    observations, actions, games = bs.record("hunt", games=2, rules=SMALL, seed=4)
    observation = env.reset()
    for shot in np.flatnonzero(games == 1):
        assert (env.env_method("action_masks")[0] == observation[0, 0].ravel()).all()
        env.step_async(actions[[shot]])
        observation, rewards, done, [info] = env.step_wait()
        assert (observation[0] == observations[shot + 1]).all() and rewards == [-1]
        assert done[0] == (games[shot + 1] == 2) == ("terminal_observation" in info)
    assert info["terminal_observation"][2].sum() == 5 and not info["TimeLimit.truncated"]
