"""Rockets as pymunk bodies, stepped in batches.

The bodies have no shapes, because pymunk pairs overlapping shapes before it filters them, which is
quadratic for rockets that share a path. They also keep nothing between calls: any rocket's state can be
loaded into any body, so only living rockets are stepped, and a flight can resume from any gene.
"""

import math
import threading

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.flight.clock import DT, GENE_STEPS
from smartrockets.flight.fields import Fields
from smartrockets.flight.native import BodyBatch
from smartrockets.level.fields import Push

BATCH = 1024
"""The most bodies in one space. So few stay in the processor's cache from step to step."""
MOST_GENES = 16
"""In one glide."""
_DT = np.array(complex(DT))
"""numpy would convert a Python number each time it met it."""


class _Batches(threading.local):
    def __init__(self) -> None:
        self._by_size: dict[int, BodyBatch] = {}

    def holding(self, count: int) -> BodyBatch:
        """Sizes are rounded up, so that a few batches serve every count."""
        grain = 1 if count <= 32 else 4 if count <= 256 else 32
        size = math.ceil(count / grain) * grain
        if size not in self._by_size:
            self._by_size[size] = BodyBatch(size, MOST_GENES * GENE_STEPS)
        return self._by_size[size]


_batches = _Batches()


class Bodies:
    """Integrates rockets in free flight, as if the level had no obstacles."""

    def __init__(self, gravity: tuple[float, float], damping: float, fields: Fields | None) -> None:
        self.gravity, self.damping, self.fields = gravity, damping, fields

    def glide(
        self, position: Points, velocity: Points, thrusts: Points, power: Floats | None
    ) -> tuple[Points, Points]:
        """Apply each row of `thrusts`, shape (genes, rockets), for a gene.

        `power`, shape (steps, rockets), scales the thrust of single steps. Returns the positions before
        and after every step, and the velocities before and after every gene.
        """
        genes, rockets = thrusts.shape
        path = np.empty((genes * GENE_STEPS + 1, rockets), complex)
        velocities = np.empty((genes + 1, rockets), complex)
        path[0], velocities[0] = position, velocity
        for first in range(0, rockets, BATCH):
            part = slice(first, first + BATCH)
            shares = None if power is None else power[:, part]
            self._glide_batch(path[:, part], velocities[:, part], thrusts[:, part], shares)
        return path, velocities

    def step(self, position: Points, velocity: Points, thrust: Points) -> tuple[Points, Points]:
        """One step of at most BATCH rockets. Returns their positions and velocities after it."""
        batch, count = _batches.holding(len(position)), len(position)
        batch.load(position, velocity, self.gravity, self.damping)
        batch.force[:count] = thrust + self.fields.push(position) if self.fields else thrust
        batch.step(1)
        return batch.path[0, :count].copy(), batch.velocities()[:count].copy()

    def _glide_batch(self, path: Points, velocities: Points, thrusts: Points, power: Floats | None) -> None:
        count = thrusts.shape[1]
        batch = _batches.holding(count)
        batch.load(path[0], velocities[0], self.gravity, self.damping)
        force, trace = batch.force[:count], batch.path[: len(path) - 1, :count]
        for gene, thrust in enumerate(thrusts):
            steps = slice(gene * GENE_STEPS, (gene + 1) * GENE_STEPS)
            here = trace[steps.start - 1] if gene else path[0]
            engine = thrust if power is None else thrust * power[steps]
            if self.fields and (push := self.fields.near(here, velocities[gene], GENE_STEPS * DT)):
                _step_through_fields(batch, push, engine, here, trace[steps])
            elif power is not None:
                for pushed in engine:
                    force[:] = pushed
                    batch.step(1)
            else:
                force[:] = thrust
                batch.step(GENE_STEPS)
            velocities[gene + 1] = batch.velocities()[:count]
        path[1:] = trace


def _step_through_fields(batch: BodyBatch, push: Push, engine: Points, start: Points, trace: Points) -> None:
    """One gene, whose positions pymunk writes to `trace`. `engine` is for the gene, or for each step.

    pymunk moves a body before it applies the force, so where a step will end is known as it begins. That
    lets one look at the fields serve two steps, and for a small swarm the looks are most of the work.
    """
    count = len(start)
    force, places = batch.force[:count], np.empty((2, count), complex)
    here, there = places
    for step in range(0, GENE_STEPS, 2):
        here[:] = trace[step - 1] if step else start
        np.multiply(batch.velocities()[:count], _DT, out=there)
        there += here
        pushes = push(places.ravel())
        for later in range(min(2, GENE_STEPS - step)):
            own = engine if engine.ndim == 1 else engine[step + later]
            np.add(own, pushes[later * count : (later + 1) * count], out=force)
            batch.step(1)
