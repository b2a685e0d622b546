"""A plain, slow simulation of one rocket. It shares no geometry and no shortcut with the game's."""

import math
from typing import NamedTuple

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


def pose_of(obstacle, time):
    """Where its pivot is at the launch and now, and by how many radians it has turned."""
    pivot = Vec2d(obstacle.turns_about.real, obstacle.turns_about.imag)
    moved, degrees = pivot, obstacle.spin * time
    if slide := obstacle.slide:
        moved += Vec2d(*slide.by) * (1 - math.cos(math.tau * (time / slide.period + slide.phase))) / 2
    if swing := obstacle.swing:
        degrees += swing.by * math.sin(math.tau * (time / swing.period + swing.phase))
    return pivot, moved, math.radians(degrees)


class Touch(NamedTuple):
    fraction: float
    surface: str
    normal: Vec2d


class ReferenceFlight:
    """One rocket, a step at a time. Moving obstacles are sampled finely, and may not bounce."""

    def __init__(self, level, genome):
        self.level, self.space, (width, height) = level, pymunk.Space(), level.size
        self.space.gravity, self.space.damping = level.gravity, level.rocket.damping
        self.rocket = pymunk.Body(1, 1)
        self.rocket.position = level.start
        self.space.add(self.rocket)
        ground, corners = self.space.static_body, [(0, 0), (width, 0), (width, height), (0, height)]
        self.edges = [pymunk.Segment(ground, corners[i - 1], corners[i], 0) for i in range(4)]
        self.obstacles = [(obstacle, shapes_of(obstacle, ground)) for obstacle in level.obstacles]
        goals = (level.target, *level.checkpoints, *level.keys)
        self.circles = {goal: pymunk.Circle(ground, goal.radius, goal.center) for goal in goals}
        solids = [shape for _, shapes in self.obstacles for shape in shapes]
        self.space.add(*self.edges, *solids, *self.circles.values())
        self.outcome, self.steps, self.end = "timed out", 0, None
        self.checkpoints, self.keys, self.fuel_used, self.too_fast = 0, set(), 0.0, False
        while self.end is None and self.steps < len(genome) * 15:
            self.step(*genome[self.steps // 15])
        if self.end is None:
            self.end = self.rocket.position

    def step(self, x, y, throttle):
        level, rocket = self.level, self.rocket
        if x == y == 0:
            throttle = 0
        if level.rocket.fuel is not None:
            throttle = min(throttle, max(level.rocket.fuel - self.fuel_used, 0) * 60)
        self.fuel_used += throttle / 60
        thrust = Vec2d(x, y).normalized() * throttle * level.rocket.thrust
        force = sum((field_force(field, rocket.position) for field in level.fields), thrust)
        pieces, incoming = self.fly_pieces(), rocket.velocity
        rocket.force, rocket.velocity = force, self.velocity
        self.space.step(1 / 60)
        if self.velocity != incoming:
            rocket.position = pieces[-1][1]
        self.steps += 1
        wanted = level.checkpoints[self.checkpoints : self.checkpoints + 1]
        self.checkpoints += sum(self.touches(goal, pieces) for goal in wanted)
        self.keys |= {key.name for key in level.keys if self.touches(key, pieces)}

    def touches(self, goal, pieces):
        return any(self.circles[goal].segment_query(a, b, self.level.rocket.radius).shape for a, b in pieces)

    def fly_pieces(self):
        """The straight pieces of this step, from bounce to bounce."""
        position, self.velocity, left, pieces = self.rocket.position, self.rocket.velocity, 1 / 60, []
        while True:
            end = position + self.velocity * left
            touch = self.first_touch(position, end, (self.steps + 1) / 60 - left, left)
            if touch is None:
                return [*pieces, (position, end)]
            end = position.interpolate_to(end, touch.fraction)
            pieces.append((position, end))
            if touch.surface != "bounce":
                limit = self.level.target.max_speed or math.inf
                self.too_fast = touch.surface == "target" and self.velocity.length > limit
                self.outcome = "arrived" if touch.surface == "target" and not self.too_fast else "crashed"
                self.end = end
                return pieces
            position, left = end - self.velocity.normalized() * 1e-6, left * (1 - touch.fraction)
            self.velocity -= touch.normal * 1.8 * self.velocity.dot(touch.normal)

    def first_touch(self, start, end, time, span):
        level, touches = self.level, []
        there = [(shape, level.edges) for shape in self.edges]
        if self.checkpoints == len(level.checkpoints):
            there.append((self.circles[level.target], "target"))
        for obstacle, shapes in self.obstacles:
            if obstacle.door in self.keys:
                continue
            if obstacle.moves:
                touches += self.moving_touches(obstacle, shapes, start, end, time, span)
            else:
                there += [(shape, obstacle.surface) for shape in shapes]
        for shape, surface in there:
            if (hit := shape.segment_query(start, end, level.rocket.radius)).shape:
                touches.append(Touch(hit.alpha, surface, hit.normal))
        return min(touches, default=None)

    def moving_touches(self, obstacle, shapes, start, end, time, span):
        def gap(share):
            pivot, moved, angle = pose_of(obstacle, time + share * span)
            seen = pivot + (start.interpolate_to(end, share) - moved).rotated(-angle)
            return min(shape.point_query(seen).distance for shape in shapes) - self.level.rocket.radius

        share = 0
        while share <= 1:
            if (room := gap(share)) < 1e-4:
                return [Touch(share, "crash", None)]
            share += max(room / 100, 1e-5)  # in these tests, nothing closes in at 100 px a step
        return []
