"""Generated levels with goals, varied in size, direction, thrust and damping.

Each is laid out along a known way, and is kept only if a simple autopilot can fly that way. The flight time
and the tank are set from the autopilot's flights, so every level can be won.
"""

import math
import random
from itertools import pairwise

import numpy as np
import shapely

from smartrockets import Level
from smartrockets.flight import GENE_STEPS, World, fly_on, launch
from smartrockets.flight.genes import to_genes
from smartrockets.level.checks import find_errors

SIZES = (1280, 720), (900, 900), (1800, 1000), (720, 1280), (800, 500)
THRUSTS = 400, 900, 900, 1500
DAMPINGS = 0.03, 0.1, 0.1, 0.4, 0.8, 1
SPARE_TIME = 1.5, 1.5, 2.5, 5
"""The time allowed, as multiples of the autopilot's best."""
SPARE_FUEL = 1.1
"""A tight tank holds this much of the least that the autopilot needs."""


class Sketch:
    """A level being drawn in a unit square, which is then turned, mirrored and stretched to its size."""

    def __init__(self, rng, *, upright=False):
        self.rng, self.size = rng, rng.choice(SIZES)
        self.mirror_x, self.mirror_y = rng.random() < 0.5, rng.random() < 0.5 and not upright
        self.transposed = self.size[1] > self.size[0] and not upright
        rocket = {"thrust": rng.choice(THRUSTS), "damping": rng.choice(DAMPINGS)}
        self.keys = {"size": self.size, "rocket": rocket, "obstacles": [], "keys": [], "checkpoints": []}
        self.way, self.target, self.tight = [], {}, False

    def at(self, x, y):
        x, y = (y, x) if self.transposed else (x, y)
        x, y = 1 - x if self.mirror_x else x, 1 - y if self.mirror_y else y
        return round(x * self.size[0]), round(y * self.size[1])

    def between(self, low, high):
        return self.rng.uniform(low, high)

    def fly_to(self, x, y):
        self.way.append(self.at(x, y))
        return self.way[-1]

    def wall(self, *points, **keys):
        self.keys["obstacles"].append({"type": "wall", "points": [self.at(*p) for p in points], **keys})

    def door(self, x, y, name):
        """A wall across the whole level, with a door in it."""
        self.wall((x, 0), (x, y - 0.09))
        self.wall((x, y + 0.09), (x, 1))
        self.wall((x, y - 0.09), (x, y + 0.09), door=name)

    def pass_through(self, x, y, direction):
        self.fly_to(x - 0.05 * direction, y)
        self.fly_to(x + 0.05 * direction, y)

    def key(self, name, center):
        self.keys["keys"].append({"name": name, "center": center})

    def checkpoint(self, x, y):
        self.keys["checkpoints"].append(
            {"center": self.fly_to(x, y), "radius": self.rng.choice((18, 30, 30))}
        )

    def rocks(self, count):
        way = shapely.LineString(self.way)
        for _ in range(count):
            center, radius = self.at(self.rng.random(), self.rng.random()), self.rng.randint(18, 60)
            if way.distance(shapely.Point(center)) > radius + 40:
                self.keys["obstacles"].append({"type": "circle", "center": center, "radius": radius})

    def land(self, x):
        """End on a pad on the floor, in gravity."""
        self.keys["gravity"] = 0, -round(self.keys["rocket"]["thrust"] * self.between(0.15, 0.5))
        self.fly_to(x, 0.2)
        self.way.append((self.at(x, 0)[0], 8))
        self.target = {"radius": self.rng.randint(16, 30), "max_speed": self.rng.choice((25, 35, 45))}

    def level(self):
        ends = {"start": self.way[0], "target": {"center": self.way[-1], **self.target}}
        return Level.model_validate(self.keys | ends | {"flight_time": 60})


def _checkpoints(sketch):
    while True:
        places = [(sketch.between(0.08, 0.92), sketch.between(0.1, 0.9)) for _ in range(6)]
        apart = min(math.dist(a, b) for a, b in pairwise(places)) > 0.35
        if apart and not shapely.LineString(places[:5]).is_simple:
            break
    sketch.fly_to(*places[0])
    for place in places[1:5]:
        sketch.checkpoint(*place)
    return places[5]


def checkpoints(rng):
    """Four checkpoints, on a way that crosses itself among rocks."""
    sketch = Sketch(rng)
    sketch.fly_to(*_checkpoints(sketch))
    sketch.rocks(40)
    return sketch


def _dungeon(sketch, checkpoint=False):
    """From the middle room: the red key, the blue key in the left room, and on into the right room."""
    left, right = sketch.between(0.25, 0.35), sketch.between(0.65, 0.75)
    red, blue = sketch.between(0.2, 0.8), sketch.between(0.2, 0.8)
    sketch.door(left, red, "red")
    sketch.door(right, blue, "blue")
    side = sketch.rng.choice((0.12, 0.88))
    sketch.fly_to(left + 0.1, 1 - side)
    sketch.key("red", sketch.fly_to(right - 0.08, side))
    sketch.pass_through(left, red, -1)
    sketch.key("blue", sketch.fly_to(sketch.between(0.06, 0.15), sketch.between(0.1, 0.9)))
    sketch.pass_through(left, red, 1)
    if checkpoint:
        sketch.checkpoint(0.5, sketch.between(0.15, 0.85))
    sketch.pass_through(right, blue, 1)
    if sketch.rng.random() < 0.5:  # a decoy, which opens an empty corner
        sketch.key("green", sketch.at(0.5, 0.5))
        sketch.wall((0.9, 1), (0.93, 0.93), (1, 0.9), door="green")
    sketch.rng.shuffle(sketch.keys["keys"])


def keys(rng):
    """Two keys, of which the first unlocks the second."""
    sketch = Sketch(rng)
    _dungeon(sketch)
    sketch.fly_to(sketch.between(0.85, 0.93), sketch.between(0.1, 0.75))
    sketch.rocks(25)
    return sketch


def landing(rng):
    """Over a hill and down to a pad, at under 50 px/s."""
    sketch = Sketch(rng, upright=True)
    x, height = sketch.between(0.35, 0.55), sketch.between(0.3, 0.7)
    hill = [sketch.at(*corner) for corner in ((x - 0.15, 0), (x, height), (x + 0.15, 0))]
    sketch.keys["obstacles"].append({"type": "polygon", "points": hill})
    sketch.fly_to(0.1, sketch.between(0.3, 0.85))
    sketch.fly_to(x, height + 0.12)
    sketch.land(sketch.between(0.78, 0.9))
    sketch.rocks(20)
    return sketch


def lander(rng):
    """The same landing on a tight tank."""
    sketch = landing(rng)
    sketch.tight = True
    return sketch


def fuel(rng):
    """A detour round one to three walls, on a tight tank."""
    sketch = Sketch(rng)
    sketch.tight, walls = True, rng.randint(1, 3)
    sketch.fly_to(0.08, sketch.between(0.15, 0.5))
    for index in range(walls):
        x, reach = (index + 1) / (walls + 1), sketch.between(0.6, 0.78)
        root, tip, beyond = (1, 1 - reach, 0.93 - reach) if index % 2 else (0, reach, reach + 0.07)
        sketch.wall((x, root), (x, tip))
        sketch.fly_to(x - 0.02, beyond)
        sketch.fly_to(x + 0.02, beyond)
    sketch.fly_to(0.92, sketch.between(0.15, 0.5) if walls % 2 else sketch.between(0.5, 0.85))
    return sketch


def combined(rng):
    """Two or more of the others at once."""
    lands = rng.random() < 0.6
    sketch = Sketch(rng, upright=lands)
    sketch.tight = not lands or rng.random() < 0.5
    if rng.random() < 0.5:
        _dungeon(sketch, checkpoint=True)
        x, y = sketch.between(0.85, 0.93), sketch.between(0.1, 0.75)
    else:
        x, y = _checkpoints(sketch)
    if lands:
        sketch.land(x)
    else:
        sketch.fly_to(x, y)
    sketch.rocks(20)
    return sketch


KINDS = {kind.__name__: kind for kind in (checkpoints, keys, landing, fuel, lander, combined)}


def autopilot(level, way):
    """Flights along a way, at many cruising speeds. It slows for each turn, and for a landing."""
    world, cruise = World(level), np.geomspace(60, 600, 24)
    flights = launch(world, np.zeros((len(cruise), level.genes, 3)))
    points, leg = np.array([complex(*point) for point in way]), np.ones(len(cruise), int)
    gravity, thrust, drag = complex(*level.gravity), level.rocket.thrust, -math.log(level.rocket.damping)
    ways = np.diff(points) / np.maximum(np.abs(np.diff(points)), 1e-9)
    at_corner = np.concatenate([[0], 40 + 60 * np.abs(ways[1:] + ways[:-1]) ** 2 / 4, [0]])
    at_corner[-1] = 0.5 * (level.target.max_speed or math.inf)
    for gene in range(level.genes):
        position, velocity = flights.states[gene].T
        leg = np.minimum(leg + (np.abs(points[leg] - position) < 20), len(points) - 1)
        ahead = points[leg] - position
        room = np.maximum(np.abs(ahead) - 40 - np.abs(velocity) / 4, 0)
        speed = np.minimum(cruise, np.sqrt(at_corner[leg] ** 2 + (thrust - abs(gravity)) * room))
        wanted = ahead / np.maximum(np.abs(ahead), 1e-9) * speed
        push = (wanted - velocity) / 0.3 + drag * (wanted + velocity) / 2 - gravity
        flights.genes[:, gene] = to_genes(push / thrust)
        if (fly_on(world, flights, gene + 1).steps < (gene + 1) * GENE_STEPS).all():
            break
    return flights


def goal_level(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    while True:
        sketch = KINDS[kind](rng)
        level = sketch.level()
        if find_errors(level):
            continue
        flights = autopilot(level, sketch.way)
        if flights.arrived.any():
            break
    time = min(math.ceil(rng.choice(SPARE_TIME) * flights.time[flights.arrived].min()), 60)
    rocket = sketch.keys["rocket"]
    if sketch.tight:
        least = flights.fuel_used[flights.arrived & (flights.time <= time)].min()
        rocket = rocket | {"fuel": round(SPARE_FUEL * least, 2)}
    return level.but(name=f"{kind} {seed}", flight_time=time, rocket=rocket)
