"""Gymnasium environments, registered as `battlesim/Battleship-v1` for `make` and `make_vec`.

An action is the cell to shoot, as row * width + column. `info["action_mask"]` marks the cells that
may be shot. The reward for each shot is -1.

An observation is an array of 0 and 1 with the shape (planes, rows, columns). The first four planes
are the unshot cells, the candidates, the hits and the open hits, as `Views` describes them. Under a
salvo, a fifth has the pending cells. `Battleship-v0` has only these planes. If the rules announce
sinkings, `Battleship-v1` adds:

- One plane with the hits that sank a ship.
- One plane for each ship, which is all ones until that ship is known to have sunk.
- One plane for each sinking, in order. It shows the sunk ship if the rules reveal its cells, and
  otherwise all the hits up to that sinking.
- If answers name ships, one plane for each shape, with the cells whose answers named it. Under
  reveal="labels" there is one for each ship.
"""

import dataclasses
from typing import Any

import gymnasium
import numpy as np
from _battlesim import native
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arguments import EPISODE_STEPS, cell_indices, dict_of, flag, real, whole
from ._pictures import pictures
from ._rules import Rules, rules_of
from ._settings import Placer, placer_spec
from ._views import View, Views

__all__ = ["BattleshipEnv", "BattleshipVectorEnv"]

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
# Gymnasium's `max_episode_steps` for games that are never truncated.
NO_LIMIT = -1
# A smaller seed is that of a run. Gymnasium's own have 128 bits.
RUN_SEEDS = 2**64


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole("seed", seed, 0, 2**128)


class BattleshipVectorEnv(VectorEnv[Observations, NDArray[np.int64], NDArray[Any]]):
    """A Gymnasium vector environment, which plays `num_envs` games side by side.

    After `reset(seed=S)`, the games have the same layouts as those of a `run` with seed S. The
    first environment plays games 1, 1 + `num_envs` and so on, and the second starts with game 2. If
    you replace `np_random` or draw from it, the next `reset()` draws a new seed from it.

    Args:
        rules: `Rules`, or the name of a preset. Keywords such as `board=6` change them.
        placer: How the ships are placed, as for `run`.
        full_observations: True gives the observations of `Battleship-v1`, and False the smaller
            ones of `Battleship-v0`.
        repeat_reward: The reward for a shot at land, or at a cell that was already shot. Such a
            shot changes nothing.
        max_episode_steps: The number of steps after which a game is truncated, by default 1,000.
            With -1 it never is.
        autoreset_mode: "NextStep", "SameStep" or "Disabled", as Gymnasium defines them.
        render_mode: "ansi" makes `render` return text, and "rgb_array" makes it return pictures.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    _spec: EnvSpec | None = None

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: Rules | str = native.DEFAULT_RULES,
        placer: Placer = native.DEFAULT_PLACER,
        full_observations: bool = False,
        repeat_reward: float = -1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **flags: Any,
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            modes = '"ansi", "rgb_array" or None'
            raise native.InputError(f"`render_mode` is {modes}, not {render_mode!r}")
        if autoreset_mode not in [*AutoresetMode, *(mode.value for mode in AutoresetMode)]:
            modes = '"NextStep", "SameStep" or "Disabled"'
            raise native.InputError(f"`autoreset_mode` is {modes}, not {autoreset_mode!r}")
        self.num_envs = whole("num_envs", num_envs, 1, native.MAX_SLOTS)
        self.rules = Rules(**(rules_of(rules).to_dict() | flags))
        self.repeat_reward, self.render_mode = real("repeat_reward", repeat_reward), render_mode
        steps = EPISODE_STEPS if max_episode_steps is None else max_episode_steps
        self.max_episode_steps = None if steps == NO_LIMIT else whole("max_episode_steps", steps)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self._mode}
        self._games = native.Environment(
            self.rules._native,
            placer_spec("placer", placer),
            self.num_envs,
            flag("full_observations", full_observations),
        )
        # Which games ended at the last step, or None before the first reset.
        self._ended: Flags | None = None
        # The state of the generator when the games were last seeded.
        self._seeded_at = ""

        shape = (self._games.planes(), *self.rules.shape)
        self.single_observation_space = spaces.Box(0, 1, shape, np.uint8)
        self.single_action_space = spaces.Discrete(self.rules.height * self.rules.width)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def spec(self) -> EnvSpec | None:
        """The spec that `make_vec` used, with the limit on steps that is now in force."""
        if self._spec is None:
            return None
        return dataclasses.replace(self._spec, max_episode_steps=self.max_episode_steps)

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = spec

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Starts a new game in every environment.

        With a `seed`, they start again from game 1 of that seed. Without one, they go on to their
        next games. To start new games in only some environments, pass `options={"reset_mask":
        mask}` with a boolean for each.
        """
        marks = dict_of("options", options).get("reset_mask")
        if marks is None:
            super().reset(seed=checked_seed(seed))
            self._start(self, is_seeded=seed is not None)
        elif seed is not None or self._ended is None:
            raise native.InputError("`reset_mask` is for after a first reset, and takes no `seed`")
        else:
            marks = np.broadcast_to(marks, self.num_envs).astype(bool)
            self._games.restart(marks)
            self._ended = self._ended & ~marks
        return self._games.observations(), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        """Fires one shot in each game. A volley is answered after its last shot."""
        if self._ended is None or (self._mode is AutoresetMode.DISABLED and self._ended.any()):
            raise gymnasium.error.ResetNeeded("call `reset` first, and after a game has ended")
        try:
            shots = cell_indices(actions, self.num_envs)
        except ValueError as fault:
            raise native.InputError(f"the actions have {fault}") from None
        # The action of a game that has ended is ignored, whatever it is.
        repeated, won, steps = self._games.fire(np.where(self._ended, 0, shots))
        rewards = np.where(repeated, self.repeat_reward, -1.0)
        truncated = steps >= (self.max_episode_steps or np.inf)
        if self._mode is AutoresetMode.NEXT_STEP:
            self._games.restart(self._ended)
            rewards[self._ended], won[self._ended], truncated[self._ended] = 0, False, False
        ended, final = won | truncated, {}
        if self._mode is not AutoresetMode.SAME_STEP:
            self._ended = ended
        elif ended.any():
            final = self._final(ended)
            self._games.restart(ended)
        return self._games.observations(), rewards, won, truncated, self._info() | final

    def action_masks(self) -> Flags:
        """Returns True for each cell that may be shot, with the shape (games, cells)."""
        return self._games.masks().view(np.bool_)

    def views(self) -> Views:
        """Returns the current positions, which you can pass to `aim` or `chances`."""
        return Views._of(self._games.positions())

    def render(self) -> Any:
        """Returns a drawing of each game, as `render_mode` says."""
        if self.render_mode == "rgb_array":
            return tuple(pictures(self.views()))
        return tuple(map(str, self.views())) if self.render_mode else None

    def _start(self, source: "BattleshipVectorEnv | BattleshipEnv", is_seeded: bool) -> None:
        """Starts a game in each environment, by the generator and the seed of `source`."""

        def state() -> str:
            return repr((source.np_random_seed, source.np_random.bit_generator.state))

        seed = source.np_random_seed
        # A new seed would take a list of layouts back to its first.
        has_changed = state() != self._seeded_at and self._games.is_random()
        if is_seeded and seed is not None and seed < RUN_SEEDS:
            self._games.reset(seed)
        elif is_seeded or has_changed or self._ended is None:
            self._games.reset(int(source.np_random.integers(native.MAX_SEED)))
        else:
            self._games.restart(np.ones(self.num_envs, np.bool_))
        self._seeded_at = state()
        self._ended = np.zeros(self.num_envs, np.bool_)

    def _info(self) -> Info:
        # `Discrete.sample` takes a mask of int8 only.
        masks = self._games.masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def _final(self, ended: Flags) -> Info:
        observations, kept = self._games.observations(), np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            kept[index] = observations[index].copy()
        info = self._info() | {"_action_mask": ended}
        return {"final_obs": kept, "_final_obs": ended, "final_info": info, "_final_info": ended}


class BattleshipEnv(gymnasium.Env[Observations, int | np.integer[Any]]):
    """A Gymnasium environment, which plays one game at a time.

    It takes the keywords of `BattleshipVectorEnv`, except `num_envs` and `autoreset_mode`.
    """

    metadata = METADATA

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        self._all = BattleshipVectorEnv(
            1, autoreset_mode=AutoresetMode.DISABLED, render_mode=render_mode, **settings
        )
        self._has_given_limit = settings.get("max_episode_steps") is not None
        self.rules, self.render_mode = self._all.rules, render_mode
        self.observation_space = self._all.single_observation_space
        self.action_space = self._all.single_action_space

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Starts game 1 of `seed`. Without a seed, it starts the next game."""
        if self.spec is not None and not self._has_given_limit:
            # `gymnasium.make` keeps the limit to itself, and puts a `TimeLimit` around this.
            self._all.max_episode_steps = None
        super().reset(seed=checked_seed(seed))
        self._all._start(self, is_seeded=seed is not None)
        mask = self._all._info()["action_mask"][0]
        return self._all._games.observations()[0], {"action_mask": mask}

    def step(self, action: int | np.integer[Any]) -> tuple[Observations, float, bool, bool, Info]:
        """Fires a shot."""
        observations, rewards, won, truncated, info = self._all.step(np.reshape(action, -1))
        mask = {"action_mask": info["action_mask"][0]}
        return observations[0], float(rewards[0]), bool(won[0]), bool(truncated[0]), mask

    def action_masks(self) -> Flags:
        """Returns True for each cell that may be shot. `MaskablePPO` calls this method."""
        return self._all.action_masks().reshape(-1)

    def view(self) -> View:
        """Returns the current position, which you can pass to `aim` or `chances`."""
        return self._all.views()[0]

    def render(self) -> Any:
        """Returns a drawing of the game, as `render_mode` says."""
        return self._all.render()[0] if self.render_mode else None
