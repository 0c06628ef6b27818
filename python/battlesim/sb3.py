"""The vector environment for Stable-Baselines3, and for `MaskablePPO` of its contrib package."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ._pictures import pictures
from .env import BattleshipVectorEnv, Flags, Info, Observations

__all__ = ["BattleshipVecEnv"]

Indices = int | Iterable[int] | None


class BattleshipVecEnv(VecEnv):
    """A Stable-Baselines3 vector environment, which plays `num_envs` games side by side.

    It takes the keywords of `BattleshipVectorEnv`, except `autoreset_mode`. Pass
    `full_observations=True` for the observations of `Battleship-v1`. Wrap it in `VecMonitor` to log
    the length of its games.
    """

    def __init__(self, num_envs: int, **settings: Any) -> None:
        self.env = BattleshipVectorEnv(num_envs, autoreset_mode="SameStep", **settings)
        super().__init__(num_envs, self.env.single_observation_space, self.env.single_action_space)
        self.metadata["render_fps"] = self.env.metadata["render_fps"]

    def reset(self) -> Observations:
        """Starts new games. After a call of `seed`, they start from game 1 of that seed."""
        observations, _ = self.env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        """Keeps the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Observations, NDArray[np.float32], Flags, list[Info]]:
        """Fires the shots, and starts the next game wherever one has ended."""
        observations, rewards, won, truncated, info = self.env.step(self._actions)
        infos: list[Info] = [{"TimeLimit.truncated": cut} for cut in (truncated & ~won).tolist()]
        for index in np.flatnonzero(won | truncated):
            infos[index]["terminal_observation"] = info["final_obs"][index]
        return observations, rewards.astype(np.float32), won | truncated, infos

    def action_masks(self) -> Flags:
        """Returns True for each cell that may be shot, with the shape (games, cells)."""
        return self.env.action_masks()

    def get_images(self) -> list[NDArray[np.uint8]]:
        """Returns a picture of each game. `render` tiles them, for the video recorder."""
        return list(pictures(self.env.views()))

    def env_method(self, method_name: str, *_: Any, indices: Indices = None) -> list[Any]:
        """Returns each game's part of what `action_masks`, `views` or `render` gives."""
        if method_name not in ("action_masks", "views", "render"):
            raise AttributeError(f"the games have no method '{method_name}' of their own")
        results = getattr(self.env, method_name)()
        return [results[index] for index in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """Returns an attribute of the vector environment, once for each game."""
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        """Sets an attribute of the vector environment, such as `repeat_reward`, for all games."""
        if indices is not None:
            raise ValueError("the games share their attributes, so `indices` must be None")
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        """Returns False for each game, because no game has a wrapper of its own."""
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """Closes the vector environment."""
        self.env.close()
