"""The record of a swarm's flights."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from smartrockets.arrays import Array, Bools, Floats, Ints, Points, to_xy
from smartrockets.flight.clock import GENE_STEPS, STEPS_PER_SECOND
from smartrockets.flight.fuel import burnt
from smartrockets.flight.goals import NEVER, Goals

RESULTS = ("outcome", "steps", "unused", "last", "end_speed", "too_fast", "touched")
"""The fields of Flights that have one row for each rocket."""


class Outcome(IntEnum):
    FLYING = 0
    ARRIVED = 1
    CRASHED = 2
    TIMED_OUT = 3

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass
class Flights:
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
    end_speed: Floats
    """In px/s, as the flight ended."""
    too_fast: Bools
    """It crashed because it touched the target above the landing speed."""
    touched: Ints
    """Shape (rockets, checkpoints + keys): after how many steps it had each, or NEVER."""
    goals: Goals
    integrated: int = 0
    """The body-steps that pymunk took for these flights."""

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def arrived(self) -> Bools:
        return self.outcome == Outcome.ARRIVED

    @property
    def crashed(self) -> Bools:
        return self.outcome == Outcome.CRASHED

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
