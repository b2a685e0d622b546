"""The two pymunk programs that simulation speed is measured against."""

import time

import numpy as np
import pymunk
import pymunk.batch
from pymunk.batch import BodyFields


def bare_pymunk(rockets: int, seconds: float = 0.5) -> float:
    """Rocket-steps a second for shapeless bodies: batch-set forces, step, batch-get positions."""
    space = pymunk.Space()
    space.damping = 0.1
    space.add(*(pymunk.Body(1, 1) for _ in range(rockets)))
    forces, positions = pymunk.batch.Buffer(), pymunk.batch.Buffer()
    forces.set_float_buf(np.random.default_rng(0).normal(0, 500, rockets * 2))
    steps, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        for _ in range(60):
            pymunk.batch.set_space_bodies(space, BodyFields.FORCE, forces)
            space.step(1 / 60)
            positions.clear()
            pymunk.batch.get_space_bodies(space, BodyFields.POSITION, positions)
        steps += 60
    return rockets * steps / elapsed
