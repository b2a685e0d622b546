"""Many rockets as one vector environment. They fly as one swarm, each at its own moment of its episode."""

import os
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from smartrockets.arrays import Array
from smartrockets.gym import episodes
from smartrockets.level.library import AnyLevel


class RocketVectorEnv(VectorEnv[Array, Array, Array]):
    metadata = episodes.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        level: AnyLevel = "wall",
        flight_time: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self._episodes = episodes.Episodes(level, num_envs, flight_time, render_mode)
        self.single_observation_space = episodes.observation_space()
        self.single_action_space = episodes.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self) -> dict[str, Any]:
        info = self._episodes.info()
        return info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        return self._episodes.reset(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        return *self._episodes.step(actions), self._info()

    def render(self) -> Any:
        return tuple(map(self._episodes.picture, range(self.num_envs))) if self.render_mode else None

    def save_flight(self, index: int, path: str | os.PathLike[str], name: str = "Agent") -> None:
        """Record one rocket's episode, before the next step starts it again."""
        self._episodes.save(index, path, name)
