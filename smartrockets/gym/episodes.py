"""The observations, rewards and pictures of any number of episodes. Both environments are made of this."""

import os
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box

from smartrockets.arrays import Array, Bools, Floats, Ints, to_points
from smartrockets.controllers.agents import Agents
from smartrockets.controllers.pilot.senses import INPUTS
from smartrockets.controllers.pilot.sight import RAYS
from smartrockets.fitness import Fitness
from smartrockets.flight import Outcome, World
from smartrockets.level import load_level
from smartrockets.level.library import AnyLevel
from smartrockets.level.model import GENE_TIME
from smartrockets.picture.viewer import Viewer
from smartrockets.settings import Settings
from smartrockets.store.flightfile import save_flight

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": round(1 / GENE_TIME)}
SENSED = INPUTS[1:]
"""The names of an observation's rows. The first input is only a constant."""
_LARGEST_INPUT = 20
ARRIVAL, CRASH = 1.0, -1.0


def observation_space() -> Box:
    return Box(-_LARGEST_INPUT, _LARGEST_INPUT, (len(SENSED) * RAYS + 1,), np.float32)


def action_space() -> Box:
    return Box(-1, 1, (2,), np.float32)


class Step(NamedTuple):
    observations: Array
    rewards: Floats
    terminated: Bools
    truncated: Bools


class Episodes:
    def __init__(
        self, level: AnyLevel, count: int, flight_time: float | None, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f'render_mode must be "rgb_array" or None; found {render_mode!r}')
        self.level = load_level(level)
        if flight_time is not None:
            self.level = self.level.but(flight_time=flight_time)
        world = World.of(self.level)
        self._agents = Agents(world, count, self.level.genes)
        self._fitness = Fitness(world, Settings(route=True))
        self.flights = self._agents.flights
        self._remaining = np.ones(count)

    @property
    def over(self) -> Bools:
        return self.flights.outcome != Outcome.FLYING

    def reset(self) -> Array:
        self._restart(self._agents.all)
        return self._observe()

    def _restart(self, rockets: Ints) -> None:
        self._agents.restart(rockets)
        self._remaining[rockets] = 1

    def step(self, actions: Array) -> Step:
        """An episode that was over starts again instead, with no reward."""
        actions, over = np.asarray(actions, float), self.over
        if actions.shape != (len(over), 2) or not np.isfinite(actions).all():
            raise ValueError("an action must be two finite numbers: the thrust in x and in y")
        self._agents.steer(np.flatnonzero(~over), to_points(actions[~over]))
        self._restart(np.flatnonzero(over))
        flights, before = self.flights, self._remaining
        remaining = self._fitness.remaining(self._agents.states()[:, 0].copy(), flights.stage)
        self._remaining = np.where(flights.arrived, 0, np.where(over, 1, remaining))
        rewards = before - self._remaining + np.select([flights.arrived, flights.crashed], [ARRIVAL, CRASH])
        terminated, truncated = flights.arrived | flights.crashed, flights.outcome == Outcome.TIMED_OUT
        return Step(self._observe(), rewards, terminated, truncated)

    def _observe(self) -> Array:
        sensed = self._agents.sense()[1:].transpose(1, 0, 2).reshape(len(self.flights), -1)
        observations = np.column_stack([sensed, self._agents.fuel_left().astype(np.float32)])
        return observations.clip(-_LARGEST_INPUT, _LARGEST_INPUT, out=observations)

    def info(self) -> dict[str, Array]:
        return {"arrived": self.flights.arrived, "time": self.flights.time}

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer(self._agents.world)

    def picture(self, rocket: int) -> Array:
        return np.array(self._viewer.image(self.flights, rocket))

    def save(self, rocket: int, path: str | os.PathLike[str], name: str) -> None:
        save_flight(self.level, self.flights.genes[rocket], path, name)
