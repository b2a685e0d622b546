"""What a pilot senses, as some numbers for each ray.

No input knows its ray's compass bearing, or left from right, so a skill learned one way holds in all.
Speeds and forces are in units of the rocket's own thrust, so it holds for other rockets too. Each input is
scaled so that a useful weight for it is not far from 1.
"""

import math
from collections.abc import Collection
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from smartrockets.arrays import Array, Ints, Points
from smartrockets.controllers.pilot.outlook import THROTTLES, Movers, Paths, wall_risks
from smartrockets.controllers.pilot.sight import COS, DIRECTIONS, RAYS, SIGHT, SIN, Sight, View, along
from smartrockets.controllers.pilot.trail import Recall, Trail
from smartrockets.flight import World
from smartrockets.flight.goals import checkpoints_in, keys_in
from smartrockets.level.model import GENE_TIME

_OF_RAYS = {
    "walls": ("range", "room", "tight", "berth", "swerve", "near", "urgency", "edge", "opening", "squeeze"),
    "movers": ("moving", "threat", "exposure"),
    "goal": ("bearing", "approach", "goal_in_sight", "landing", "overshoot"),
    "speed": ("along", "speed", "drag", "last_heading"),
    "forces": ("force",),
    "trail": ("unseen", "most_unseen", "unvisited", "oldest", "stale", "visits", "familiar"),
}
_RISKS_OF = {"walls": ("scrape", "skid"), "movers": ("struck", "cornered"), "goal": ("too_fast",)}
RISKS = tuple(risk for risks in _RISKS_OF.values() for risk in risks)
"""Each is sensed for a thrust along the ray at each throttle, as an input such as `skid_hard`."""
INPUTS_OF = {
    sense: (*names, *(f"{risk}_{throttle}" for risk in _RISKS_OF.get(sense, ()) for throttle in THROTTLES))
    for sense, names in _OF_RAYS.items()
}
"""The inputs that each sense gives."""
INPUTS = ("bias", *(name for names in INPUTS_OF.values() for name in names))
_ROW = {name: row for row, name in enumerate(INPUTS)}

_BERTH = 12
"""In px: a surface that the hull would pass closer than this counts as in the way."""
_BESIDE = 5
"""How many rays to each side are searched for such a surface."""
_BESIDE_WITHIN = [_BERTH / math.sin(step * math.tau / RAYS) for step in range(1, _BESIDE + 1)]
_CRUISES = np.append(0.6 * DIRECTIONS, 0)
"""A velocity along each ray, and last none."""

Inputs = dict[str, Array]
"""Each has shape (rockets, RAYS), or (rockets, 1) where it is the same for all rays."""

_sights: WeakKeyDictionary[World, Sight] = WeakKeyDictionary()


class Reading(NamedTuple):
    ranges: Array
    """Shape (rockets, RAYS), in px."""
    inputs: Array
    """Shape (INPUTS, rockets, RAYS)."""
    exploring: Array
    """Whether each rocket has ground close by that it has never visited."""


def _share(values: Array) -> Array:
    return np.minimum(np.maximum(values, 0), 1)


def _column(values: Array) -> Array:
    return values.astype(np.float32)[:, None]


def _by_throttle(risks: dict[str, Array]) -> Inputs:
    return {
        f"{risk}_{throttle}": values[:, index * RAYS : (index + 1) * RAYS]
        for risk, values in risks.items()
        for index, throttle in enumerate(THROTTLES)
    }


class Senses:
    """The senses of some rockets through one flight. `working` names those that are switched on."""

    def __init__(self, world: World, rockets: int, working: Collection[str]) -> None:
        if world not in _sights:
            _sights[world] = Sight(world.level)
        self._world, self._sight, self._working = world, _sights[world], working
        self.trail = Trail(world.level.size, rockets)
        self._stage = np.zeros(rockets, np.int64)
        rocket = world.level.rocket
        self._thrust = max(rocket.thrust, 1.0)
        self._unit_speed = self._thrust * GENE_TIME
        self._drag = min(-math.log(max(rocket.damping, 1e-9)) * GENE_TIME, 2)

    def read(self, rockets: Ints, states: Points, stage: Ints, heading: Points, gene: Any) -> Reading:
        """Sense at the start of a gene. `heading` is the way that each pilot chose at the last.

        Where nothing moves, `gene` may be a column with one for each rocket.
        """
        position, velocity = states.T
        if len(onward := rockets[stage != self._stage[rockets]]):  # a new goal may lie back along the trail
            self.trail.forget(onward)
            self._stage[rockets] = stage
        view = self._look(position, stage, gene)
        recall = self.trail.pass_by(rockets, position, view.ranges, gene)
        velocity = velocity / self._unit_speed if "speed" in self._working else np.zeros_like(velocity)
        force = self._force(position)
        paths = Paths.of(velocity * self._unit_speed, force, self._thrust, max(self._drag / GENE_TIME, 0.01))
        inputs = {
            **self._walls(view, velocity),
            **_by_throttle(wall_risks(view.ranges, paths)),
            **self._movers(view, velocity, paths),
            **self._goal(view.ranges, position, velocity, stage, paths),
            **self._speed(velocity, heading),
            "force": along(force) * (2 / self._thrust),
            **_trail(recall),
        }
        stacked = np.zeros((len(INPUTS), len(rockets), RAYS), np.float32)
        stacked[0] = 1
        for sense in self._working:
            for name in INPUTS_OF[sense]:
                if name in inputs:
                    stacked[_ROW[name]] = inputs[name]
        return Reading(view.ranges, stacked, np.count_nonzero(recall.visits[1], axis=1) < RAYS - 1)

    def _look(self, position: Points, stage: Ints, gene: int) -> View:
        if "walls" not in self._working:
            return View(np.full((len(position), RAYS), SIGHT, np.float32), None)
        view = self._sight.look(position, keys_in(stage), gene * GENE_TIME)
        return view if "movers" in self._working else View(view.ranges, None)

    def _safe_speed(self, distance: Array) -> Array:
        """The speed from which a rocket can coast for a gene and still stop within a distance."""
        return np.minimum(np.sqrt(distance * (2 / self._unit_speed / GENE_TIME) + 1) - 1, 3)

    def _walls(self, view: View, velocity: Points) -> Inputs:
        ranges = view.ranges
        wrapped = np.concatenate([ranges[:, -_BESIDE:], ranges, ranges[:, :_BESIDE]], axis=1)
        beside = [
            (wrapped[:, _BESIDE - step :][:, :RAYS], wrapped[:, _BESIDE + step :][:, :RAYS])
            for step in range(1, _BESIDE + 1)
        ]
        berth = ranges
        for (right, left), within in zip(beside, _BESIDE_WITHIN):
            side = np.minimum(right, left)
            berth = np.where(side < within, np.minimum(berth, side), berth)
        shorter, longer = np.minimum(*beside[0]), np.maximum(*beside[0])
        room, tight = self._safe_speed(ranges), self._safe_speed(np.minimum(shorter, ranges)) - 1

        # A rocket that turns toward a ray goes somewhere between that ray and its present course.
        course = np.arctan2(_column(velocity.imag) + 0.7 * SIN, _column(velocity.real) + 0.7 * COS)
        course_ray = np.rint(course * (RAYS / math.tau)).astype(np.intp) % RAYS
        closing = along(velocity)
        if view.motion is not None:
            closing -= (view.motion[0].real * COS + view.motion[0].imag * SIN) / self._unit_speed
        near = 15 / (ranges + 15)
        return {
            "range": ranges / 150,
            "room": room - 1,
            "tight": tight,
            "berth": self._safe_speed(berth) - 1,
            "swerve": tight.take(course_ray + np.arange(len(ranges))[:, None] * RAYS),
            "near": 3 * near,
            "urgency": np.minimum(np.maximum(closing, 0) / (room + 0.2), 2) ** 2,
            "edge": _share((ranges - shorter) / 100),
            "opening": _share((longer - ranges) / 100),
            "squeeze": 2 * near.max(axis=1, keepdims=True) - 0.7,
        }

    def _movers(self, view: View, velocity: Points, paths: Paths) -> Inputs:
        """How close the moving surfaces in sight would come, if the rocket cruised along each ray or none."""
        if view.motion is None or not view.motion[0].any():
            return {}
        movers = Movers(view.ranges, view.motion)
        courses = ((0.3 * velocity[:, None] + _CRUISES) * self._unit_speed).astype(np.complex64)
        miss = movers.miss(*(movers.seen_from(courses * time, time) for time in (0.1, 0.7)))
        threat = 4 / (1 + (miss / 25) ** 2)
        return {
            "moving": 2.0 * (view.motion[0] != 0),
            "threat": threat[:, :RAYS],
            "exposure": threat[:, RAYS:] / 2,
            **_by_throttle(movers.risks(paths)),
        }

    def _goal(self, ranges: Array, position: Points, velocity: Points, stage: Ints, paths: Paths) -> Inputs:
        goals = self._world.goals
        goal = goals.nearest(stage, position) if goals.staged else np.zeros(len(position), np.intp)
        offset = goals.centers[goal] - position
        distance, ahead, miss = _passing(offset, ranges)
        in_sight = _touching(miss, goals.reach[goal], distance)
        inputs = {"bearing": ahead / distance, "approach": 2 - 2 * miss / distance}
        if math.isfinite(goals.max_speed):
            braking = self._safe_speed(np.maximum(distance - _column(goals.reach[goal]), 0))
            slowness = np.maximum(2 - goals.max_speed / self._unit_speed - braking, 0)
            seen = (goal == goals.target) & in_sight.any(axis=1)
            inputs["landing"] = np.where(seen[:, None], 2 * slowness, 0)
            inputs["overshoot"] = inputs["landing"] * along(velocity)
            inputs |= _by_throttle({"too_fast": np.where(seen[:, None], self._too_fast(offset, paths), 0)})
        if goals.staged:  # any goal that is worth a touch may come into sight before the nearest does
            rocket, other = goals.wanted(stage)
            finishing = np.flatnonzero(checkpoints_in(stage) == goals.checkpoints)
            rocket, other = np.append(rocket, finishing), np.append(other, [goals.target] * len(finishing))
            other = other.astype(np.intp)
            distance, _, miss = _passing(goals.centers[other] - position[rocket], ranges[rocket])
            np.maximum.at(in_sight, rocket, _touching(miss, goals.reach[other], distance))
        return inputs | {"goal_in_sight": 2 * in_sight}

    def _too_fast(self, to_target: Points, paths: Paths) -> Array:
        """By how much each thrust leaves the rocket faster than a soft landing allows from that far out."""
        goals = self._world.goals
        distance = np.maximum(np.abs(to_target[:, None] - paths.end) - goals.reach[goals.target], 0)
        excess = (np.abs(paths.velocity) - 0.6 * goals.max_speed - 2 * distance) / self._unit_speed
        return 4 * _share(2 * excess)

    def _speed(self, velocity: Points, heading: Points) -> Inputs:
        ahead = along(velocity)
        speed = _column(np.sqrt(velocity.real**2 + velocity.imag**2))
        return {
            "along": ahead,
            "speed": speed - 0.7,
            "drag": ahead * self._drag,
            "last_heading": along(heading),
        }

    def _force(self, position: Points) -> Points:
        level, force = self._world.level, np.zeros_like(position)
        if "forces" not in self._working:
            return force
        return (self._world.push(position) if level.fields else force) + complex(*level.gravity)


def _passing(offset: Points, ranges: Array) -> tuple[Array, Array, Array]:
    """For a point: its distance, how far it lies along each ray, and how close each ray gets to it."""
    distance, ahead = _column(np.sqrt(offset.real**2 + offset.imag**2) + 1e-3), along(offset)
    closest = np.minimum(np.maximum(ahead, 0), ranges)
    return distance, ahead, np.sqrt(np.maximum(distance**2 - closest * (2 * ahead - closest), 0))


def _touching(miss: Array, reach: Array, distance: Array) -> Array:
    """1 for a ray that runs through a goal in sight, down to 0 for one that misses it."""
    return np.where(distance < SIGHT + _column(reach), _share(1.5 - miss / _column(reach)), 0)


def _trail(recall: Recall) -> Inputs:
    in_sight = recall.in_sight
    unseen = in_sight / (1 + 0.3 * recall.looks)
    age, visits = 0.4 * np.log(recall.age) * in_sight, np.log(recall.visits + 1)
    return {
        "unseen": unseen.sum(axis=0) / 2,
        "most_unseen": 3.5 * unseen.max(axis=0),
        "unvisited": np.where(recall.visits == 0, in_sight, 0).sum(axis=0) / 2,
        "oldest": 1.5 * age.max(axis=0) - 2.5,
        "stale": age.sum(axis=0) / (in_sight.sum(axis=0) + 0.3) - 1.5,
        "visits": visits[1:].sum(axis=0) / 3,
        "familiar": visits[0].sum(axis=1, keepdims=True) / RAYS - 1,
    }
