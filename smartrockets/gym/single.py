"""One rocket as a Gymnasium environment."""

import os
from typing import Any

import gymnasium
import numpy as np

from smartrockets.arrays import Array
from smartrockets.gym import episodes
from smartrockets.level.library import AnyLevel


class RocketEnv(gymnasium.Env[Array, Array]):
    metadata = episodes.METADATA

    def __init__(
        self, level: AnyLevel = "wall", flight_time: float | None = None, render_mode: str | None = None
    ) -> None:
        self._episodes, self.render_mode = episodes.Episodes(level, 1, flight_time, render_mode), render_mode
        self.observation_space, self.action_space = episodes.observation_space(), episodes.action_space()

    def _info(self) -> dict[str, Any]:
        return {name: values.item() for name, values in self._episodes.info().items()}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        return self._episodes.reset()[0], self._info()

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if self._episodes.over[0]:
            raise gymnasium.error.ResetNeeded("the flight has ended; call reset()")
        step = self._episodes.step(np.asarray(action)[None])
        ending = bool(step.terminated[0]), bool(step.truncated[0])
        return step.observations[0], float(step.rewards[0]), *ending, self._info()

    def render(self) -> Any:
        return self._episodes.picture(0) if self.render_mode else None

    @property
    def genes(self) -> Array:
        """Those of this episode, padded with coasting. `fly` repeats the flight from them."""
        return self._episodes.flights.genes[0].copy()

    def save_flight(self, path: str | os.PathLike[str], name: str = "Agent") -> None:
        """Record this episode, to be raced in the window."""
        self._episodes.save(0, path, name)
