"""Rockets as pymunk bodies, stepped in batches.

The bodies have no shapes, because pymunk pairs overlapping shapes before it filters them, which is
quadratic for rockets that share a path. They also keep nothing between calls: any rocket's state can be
loaded into any body, so only living rockets are stepped, and a flight can resume from any gene.
"""

import threading
from collections.abc import Callable

import numpy as np
import pymunk

from smartrockets.arrays import Points
from smartrockets.flight.clock import DT
from smartrockets.flight.native import ffi, handle, lib

BLOCK = 256
"""The most bodies in one space. So few stay in the processor's cache from step to step."""

_SET = ffi.addressof(lib, "pmSpaceBodySetIteratorFuncBatched")
_GET = ffi.addressof(lib, "pmSpaceBodyGetIteratorFuncBatched")


class _Channel:
    """A numpy array that pymunk's batch functions read from or append to, a row for each body."""

    def __init__(self, fields: int, values: Points) -> None:
        self.values = values
        self._memory = ffi.from_buffer("cpFloat[]", values)
        # pymunk reallocates an array that it finds full, so claim more room than it will ever use.
        self.cursor = ffi.new("pmFloatArray *", {"arr": self._memory, "max": 2**30})
        self.data = ffi.new("pmBatchedData *", {"fields": fields, "floatArray": self.cursor})


class _Block:
    """A space with a fixed number of bodies."""

    def __init__(self, size: int, most_steps: int) -> None:
        self.space = pymunk.Space()
        self.space.add(*(pymunk.Body(1, 1) for _ in range(size)))
        self.size = size
        self.state = _Channel(lib.POSITION | lib.VELOCITY, np.zeros((size, 2), complex))
        self.force = _Channel(lib.FORCE, np.zeros(size, complex))
        self.speed = _Channel(lib.VELOCITY, np.zeros(size, complex))
        self.path = _Channel(lib.POSITION, np.zeros((most_steps, size), complex))


class _Blocks(threading.local):
    def __init__(self) -> None:
        self._by_size: dict[int, _Block] = {}

    def holding(self, count: int, steps: int) -> _Block:
        grain = 1 if count <= 4 else 4 if count <= 32 else 16
        size = -(-count // grain) * grain
        if size not in self._by_size or len(self._by_size[size].path.values) < steps:
            self._by_size[size] = _Block(size, steps)
        return self._by_size[size]


_blocks = _Blocks()


class Bodies:
    """Integrates rockets in free flight, as if the level had no obstacles."""

    def __init__(
        self, gravity: tuple[float, float], damping: float, fields: Callable[[Points], Points] | None
    ) -> None:
        self.gravity, self.damping, self.fields = gravity, damping, fields

    def glide(
        self, position: Points, velocity: Points, thrusts: Points, steps: int
    ) -> tuple[Points, Points, int]:
        """Apply each row of `thrusts`, shape (rows, rockets), for so many steps.

        Returns the positions before and after every step, shape (rows * steps + 1, rockets); the
        velocities before and after every row, shape (rows + 1, rockets); and the body-steps taken.
        """
        rows, rockets = thrusts.shape
        path = np.empty((rows * steps + 1, rockets), complex)
        velocities = np.empty((rows + 1, rockets), complex)
        path[0], velocities[0] = position, velocity
        stepped = 0
        for first in range(0, rockets, BLOCK):
            part = slice(first, first + BLOCK)
            stepped += self._glide_block(path[:, part], velocities[:, part], thrusts[:, part], steps)
        return path, velocities, stepped

    def _glide_block(self, path: Points, velocities: Points, thrusts: Points, steps: int) -> int:
        count, fields = thrusts.shape[1], self.fields
        block = _blocks.holding(count, steps)
        space, each, step = handle(block.space), lib.cpSpaceEachBody, lib.cpSpaceStep
        lib.cpSpaceSetGravity(space, self.gravity)
        lib.cpSpaceSetDamping(space, self.damping)
        block.state.values[:count, 0], block.state.values[:count, 1] = path[0], velocities[0]
        block.state.cursor.num = 0
        each(space, _SET, block.state.data)
        force, trace = block.force.values[:count], block.path.values[:steps, :count]
        force_cursor, force_data, path_data = block.force.cursor, block.force.data, block.path.data
        for row, thrust in enumerate(thrusts):
            force[:] = thrust
            block.path.cursor.num = block.speed.cursor.num = 0
            for index in range(steps):
                if fields:
                    force[:] = thrust + fields(trace[index - 1] if index else path[row * steps])
                force_cursor.num = 0
                each(space, _SET, force_data)  # pymunk clears forces after every step
                step(space, DT)
                each(space, _GET, path_data)
            each(space, _GET, block.speed.data)
            path[row * steps + 1 : (row + 1) * steps + 1] = trace
            velocities[row + 1] = block.speed.values[:count]
        return block.size * len(thrusts) * steps
