"""A stretch of free flight, and the contacts found along it."""

from typing import NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points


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
    """The first contact of each rocket that had one."""

    rocket: Ints
    step: Ints
    """Counted from 0 within the stretch."""
    fraction: Floats
    """Of that step."""
    touch: Ints

    @classmethod
    def none(cls) -> Self:
        return cls(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0), np.empty(0, np.int8))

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
        return both.take(order[np.unique(both.rocket[order], return_index=True)[1]])

    def where(self, path: Points) -> Points:
        before = path[self.step, self.rocket]
        return before + (path[self.step + 1, self.rocket] - before) * self.fraction
