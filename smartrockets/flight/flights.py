"""The record of a swarm's flights."""

from dataclasses import dataclass

import numpy as np

from smartrockets.arrays import Array, Bools, Floats, Ints, Points, to_xy
from smartrockets.flight.clock import GENE_STEPS, STEPS_PER_SECOND
from smartrockets.flight.fuel import burnt, powered_steps
from smartrockets.flight.goals import NEVER, Goals
from smartrockets.flight.kernel.flying import fly
from smartrockets.flight.tables import Outcome, Scratch, Swarm, Task
from smartrockets.flight.world import World
from smartrockets.level import Level
from smartrockets.notebook import Drawable

RESULTS = ("outcome", "steps", "unused", "last", "last_velocity", "too_fast", "touched")
"""The fields of Flights that have one row for each rocket."""
_GENES_AT_ONCE = 4096


@dataclass
class Flights(Drawable):
    """How each rocket's flight went. Arrays have shape (rockets,) unless they say otherwise."""

    genes: Floats
    """The thrust genes that were flown, shape (rockets, genes, 3)."""
    outcome: Array
    steps: Ints
    """The steps flown, the last one included."""
    unused: Floats
    """The share of the last step that was left at the moment of contact."""
    last: Points
    """Where the flight ended, or has got to."""
    states: Points
    """Shape (genes + 1, rockets, 2): position and velocity as each gene begins, while the flight lasts."""
    last_velocity: Points
    """In px/s, as the flight ended."""
    too_fast: Bools
    """It crashed because it touched the target above the landing speed."""
    touched: Ints
    """Shape (rockets, checkpoints + keys): after how many steps it had each, or NEVER."""
    goals: Goals
    level: Level
    integrated: int = 0
    """The body-steps that pymunk took for these flights."""

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def arrived(self) -> Bools:
        return self.outcome == Outcome.ARRIVED.value  # numpy takes three times as long with the enum

    @property
    def crashed(self) -> Bools:
        return self.outcome == Outcome.CRASHED.value

    @property
    def checkpoints(self) -> Ints:
        """How many each rocket passed."""
        return np.count_nonzero(self.touched[:, : self.goals.checkpoints] < NEVER, axis=1)

    @property
    def keys(self) -> Bools:
        """Shape (rockets, keys): which it picked up."""
        return self.touched[:, self.goals.checkpoints :] < NEVER

    @property
    def stage(self) -> Ints:
        """The stage in which each flight ended, or has got to."""
        return (self.touched < NEVER) @ self.goals.gains

    def stage_at(self, rockets: Ints, steps: Ints | int) -> Ints:
        """The stage of some rockets after so many steps."""
        return (self.touched[rockets] <= np.asarray(steps)[..., None]) @ self.goals.gains

    @property
    def fuel_used(self) -> Floats:
        """In seconds of full throttle."""
        return self.fuel_used_at(slice(None), self.steps)

    def fuel_used_at(self, rockets: Ints | slice, steps: Ints | int) -> Floats:
        """What some rockets had burnt after so many steps."""
        genes = self.genes[rockets]
        wanted = burnt(genes, np.arange(len(genes)), np.minimum(steps, self.steps[rockets]))
        return np.minimum(wanted, self.goals.tank)

    @property
    def end(self) -> Floats:
        """Shape (rockets, 2): the rocket's centre when its flight ended."""
        return to_xy(self.last)

    @property
    def velocity(self) -> Floats:
        """Shape (rockets, 2): in px/s, when the flight ended."""
        return to_xy(self.last_velocity)

    @property
    def end_speed(self) -> Floats:
        return np.abs(self.last_velocity)

    def paths(self) -> list[Floats]:
        """For each rocket, shape (steps + 1, 2): the start, then where it was after each step."""
        return [to_xy(path) for path in paths_of(World.of(self.level), self, np.arange(len(self)))]

    @property
    def time(self) -> Floats:
        return self.steps / STEPS_PER_SECOND

    @property
    def exact_steps(self) -> Floats:
        """To the moment of contact. It tells apart arrivals that took the same number of steps."""
        return self.steps - self.unused

    @property
    def genes_used(self) -> Ints:
        """How many genes each rocket began. Its `states` hold for exactly those."""
        return (self.steps + GENE_STEPS - 1) // GENE_STEPS


def run_task(world: World, flights: Flights, task: Task) -> int:
    """Returns how many steps pymunk took. The compiled code checks no index, so they are checked here."""
    count, genes = flights.genes.shape[:2]
    if not len(task.rockets):
        return 0
    whole = flights.states.shape == (genes + 1, count, 2) and flights.touched.shape[1] == world.goals.target
    inside = 0 <= task.rockets.min() <= task.rockets.max() < count and task.first.min() >= 0
    if not (whole and inside and task.stop.max() <= genes):
        raise IndexError("these flights have no such rocket, gene or goal")
    if world.level.rocket.fuel is not None:
        burning = flights.genes[task.rockets, : task.stop.max()]
        task = task._replace(powered=powered_steps(burning, world.goals.tank))
    swarm = Swarm._make(getattr(flights, name) for name in Swarm._fields)
    return fly(world.course, swarm, task, Scratch.of(world.course))


def retrace(world: World, flights: Flights, rockets: Ints, gene: Ints | int) -> Points:
    """Every step of one gene that some rockets began, shape (16, len(rockets)). They stay where they end."""
    first, paths = np.full(len(rockets), gene), np.empty((len(rockets), GENE_STEPS + 1), complex)
    run_task(world, flights, Task(rockets.astype(np.int64), first, first + 1, paths=paths))
    over = first * GENE_STEPS + np.arange(GENE_STEPS + 1)[:, None] >= flights.steps[rockets]
    return np.where(over, flights.last[rockets], paths.T)


def paths_of(world: World, flights: Flights, rockets: Ints) -> list[Points]:
    """Some rockets' positions before their first step and after each."""
    paths = []
    batch = max(_GENES_AT_ONCE // flights.genes.shape[1], 1)
    for first in range(0, len(rockets), batch):
        some = rockets[first : first + batch]
        used = np.maximum(flights.genes_used[some], 1)
        row, gene = np.nonzero(np.arange(flights.genes.shape[1]) < used[:, None])
        steps = retrace(world, flights, some[row], gene)[1:].T
        for rocket, own in zip(some, np.split(steps, np.cumsum(used)[:-1])):
            paths.append(np.concatenate([[world.start], own.ravel()[: flights.steps[rocket]]]))
    return paths


def path_of(world: World, flights: Flights, rocket: int) -> Points:
    return paths_of(world, flights, np.array([rocket]))[0]
