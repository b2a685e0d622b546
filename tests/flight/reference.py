"""A plain, slow simulation of one shaped rocket. It shares no geometry and no shortcut with the game's."""

import math

import pymunk
import shapely
from pymunk import Vec2d


def shapes_of(obstacle, body):
    if obstacle.type == "circle":
        return [pymunk.Circle(body, obstacle.radius, obstacle.center)]
    if obstacle.type == "wall":
        radius, points = obstacle.thickness / 2, obstacle.points
        lines = [pymunk.Segment(body, points[i - 1], points[i], radius) for i in range(1, len(points))]
        return lines + [pymunk.Circle(body, radius, point) for point in points]
    if obstacle.type == "rect":
        halves = [Vec2d(x * obstacle.size[0], y * obstacle.size[1]) / 2 for x in (-1, 1) for y in (-1, 1)]
        return [
            pymunk.Poly(body, [half.rotated_degrees(obstacle.angle) + obstacle.center for half in halves])
        ]
    pieces = shapely.constrained_delaunay_triangles(shapely.Polygon(obstacle.points)).geoms
    return [pymunk.Poly(body, list(piece.exterior.coords)[:3]) for piece in pieces]


def field_force(field, position):
    offset = Vec2d(*field.center) - position
    if field.type == "wind":
        inside = abs(offset.x) <= field.size[0] / 2 and abs(offset.y) <= field.size[1] / 2
        return Vec2d(*field.force) * inside
    return offset.normalized() * field.strength * max(1 - offset.length / field.radius, 0)


def reference_flight(level, genome):
    """Returns the outcome, the steps and the end. For levels in which nothing moves or bounces."""
    space, radius, (width, height) = pymunk.Space(), level.rocket.radius, level.size
    space.gravity, space.damping = level.gravity, level.rocket.damping
    rocket = pymunk.Body(1, 1)
    rocket.position = level.start
    hull = pymunk.Circle(rocket, radius)
    hull.sensor = True
    target = pymunk.Circle(space.static_body, level.target.radius, level.target.center)
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    solids = [pymunk.Segment(space.static_body, corners[i - 1], corners[i], 0) for i in range(4)]
    solids += [shape for obstacle in level.obstacles for shape in shapes_of(obstacle, space.static_body)]
    space.add(rocket, hull, target, *solids)
    for step in range(len(genome) * 15):
        x, y, throttle = genome[step // 15]
        before, force = (
            rocket.position,
            Vec2d(x, y) / (math.hypot(x, y) or 1) * throttle * level.rocket.thrust,
        )
        rocket.force = sum((field_force(field, before) for field in level.fields), force)
        space.step(1 / 60)
        hits = [shape.segment_query(before, rocket.position, radius) for shape in (target, *solids)]
        if hit := min((hit for hit in hits if hit.shape), key=lambda hit: hit.alpha, default=None):
            end = before.interpolate_to(rocket.position, hit.alpha)
            return "arrived" if hit.shape is target else "crashed", step + 1, end
    return "timed out", len(genome) * 15, rocket.position
