"""A stretch of free flight, and the contacts found along it."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points, firsts
from smartrockets.flight.clock import STEPS_PER_SECOND


class Stretch(NamedTuple):
    """Some legs of equally many steps, flown by each of some rockets. A leg is a gene, or one step."""

    path: Points
    """Shape (legs * steps + 1, rockets)."""
    stride: Floats
    """Shape (legs, rockets): no step of the leg is longer."""
    clock: Ints
    """Shape (rockets,): the steps flown before this stretch."""
    steps: int

    def middles(self) -> tuple[Points, Floats]:
        """For each leg, a point on it and a radius about that point that holds all of it."""
        half = self.steps // 2
        return self.path[half : -1 : self.steps], self.stride * (self.steps - half)

    def places(self, leg: Ints, rocket: Ints) -> Ints:
        """Where some legs' points are in the flattened path, shape (len(leg), steps + 1)."""
        rockets = self.path.shape[1]
        return (leg * (self.steps * rockets) + rocket)[:, None] + np.arange(self.steps + 1) * rockets


class Contacts(NamedTuple):
    """Moments at which rockets touched something."""

    rocket: Ints
    step: Ints
    """Counted from 0 within the stretch."""
    fraction: Floats
    """Of that step."""
    touch: Ints

    def take(self, which: Array) -> "Contacts":
        return Contacts._make(column[which] for column in self)

    def joined(self, other: "Contacts") -> "Contacts":
        return Contacts._make(map(np.concatenate, zip(self, other)))

    def merged(self, other: "Contacts") -> "Contacts":
        """The earliest for each rocket, of these and those."""
        if not len(other.rocket):
            return self
        both = self.joined(other)
        order = np.lexsort((both.touch, both.fraction, both.step, both.rocket))
        return both.take(order[firsts(both.rocket[order])])

    def moved(self, rockets: Ints, steps: int) -> "Contacts":
        """These, found for a choice of `rockets` and from a later step, as the whole stretch numbers them."""
        return Contacts(rockets[self.rocket], self.step + steps, self.fraction, self.touch)

    def until(self, endings: "Contacts", rockets: int) -> "Contacts":
        """Those that come no later than their rocket's ending."""
        if not len(self.rocket):
            return self
        step, fraction = np.full(rockets, np.inf), np.zeros(rockets)
        step[endings.rocket], fraction[endings.rocket] = endings.step, endings.fraction
        step, fraction = step[self.rocket], fraction[self.rocket]
        return self.take((self.step < step) | ((self.step == step) & (self.fraction <= fraction + 1e-9)))

    def states(self, path: Points) -> Points:
        """The position and the velocity at each, shape (2, contacts)."""
        before = path[self.step, self.rocket]
        way = path[self.step + 1, self.rocket] - before
        return np.array([before + way * self.fraction, way * STEPS_PER_SECOND])


NO_CONTACTS = Contacts(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0), np.empty(0, np.int8))
