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


def plain_design(rockets: int, steps: int = 480) -> float:
    """Rocket-steps a second with one space, a shape for each rocket, a group filter and a Python loop."""
    space = pymunk.Space()
    space.damping = 0.1
    space.add(pymunk.Poly(space.static_body, [(625, 180), (655, 180), (655, 540), (625, 540)]))
    bodies = [pymunk.Body(1, 1) for _ in range(rockets)]
    for body in bodies:
        body.position = 100, 360
        hull = pymunk.Circle(body, 6)
        hull.filter = pymunk.ShapeFilter(group=1)
        space.add(body, hull)
    forces = np.random.default_rng(0).normal(0, 370, (steps // 15, rockets, 2)).tolist()
    began = time.perf_counter()
    for step in range(steps):
        for body, force in zip(bodies, forces[step // 15]):
            body.force = force
        space.step(1 / 60)
    return rockets * steps / (time.perf_counter() - began)
