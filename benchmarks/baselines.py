"""The pymunk programs that simulation speed is measured against."""

import time

import numpy as np
import pymunk
import pymunk.batch
from pymunk.batch import BodyFields

from smartrockets.level.outline import box_outline

_ROCKET, _TARGET = 1, 2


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


def plain_design(level, genomes, together):
    """Fly genomes as a pymunk tutorial would, with a shape for each rocket. Returns which of them crashed.

    They share one space or have one each. A flight ends at its first contact, and is not stepped after it.
    """
    length = np.hypot(genomes[..., 0], genomes[..., 1])[..., None].clip(1e-12)
    forces = (genomes[..., :2] / length * genomes[..., 2:] * level.rocket.thrust).tolist()
    space, hits = _space(level)
    crashed = np.zeros(len(genomes), bool)
    for group in [range(len(genomes))] if together else [[rocket] for rocket in range(len(genomes))]:
        flying = {}
        for rocket in group:
            body = pymunk.Body(1, float("inf"))
            body.position = level.start
            hull = pymunk.Circle(body, level.rocket.radius)
            hull.filter, hull.collision_type = pymunk.ShapeFilter(group=1), _ROCKET
            space.add(body, hull)
            flying[hull] = rocket, body
        for step in range(level.genes * 15):
            for rocket, body in flying.values():
                body.force = forces[rocket][step // 15]
            space.step(1 / 60)
            while hits:
                hull, other = hits.pop()
                if hull in flying:
                    rocket, body = flying.pop(hull)
                    crashed[rocket] = other.collision_type != _TARGET
                    space.remove(body, hull)
            if not flying:
                break
        for hull, (_, body) in flying.items():
            space.remove(body, hull)
    return crashed


def _space(level):
    """The level's still shapes, and a list to which each contact of a rocket is added."""
    space, hits = pymunk.Space(), []
    space.damping = level.rocket.damping
    edges = box_outline((level.size[0] / 2, level.size[1] / 2), level.size)
    for outline in (edges, *(obstacle.outline() for obstacle in level.obstacles)):
        for a, b in outline.edges():
            space.add(pymunk.Segment(space.static_body, (a.real, a.imag), (b.real, b.imag), outline.radius))
    target = pymunk.Circle(space.static_body, level.target.radius, level.target.center)
    target.collision_type = _TARGET
    space.add(target)

    def touch(arbiter, *_):
        hits.append(arbiter.shapes)
        return False

    space.add_wildcard_collision_handler(_ROCKET).begin = touch
    return space, hits
