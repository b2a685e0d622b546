"""Generated levels on which the route misleads, or the way is tight.

Each is laid out along a known way, and is kept only if a scripted pilot can fly that way. The flight time is
set from that pilot's best flight, so every level can be won.
"""

import cmath
import math
import random
from itertools import pairwise

import numpy as np
import shapely
from goal_levels import Sketch

from smartrockets import Level
from smartrockets.flight import GENE_STEPS, World, fly_on, launch
from smartrockets.flight.clock import DT
from smartrockets.flight.genes import to_genes
from smartrockets.level.checks import find_errors
from smartrockets.level.generate.mazes import dig

SPARE_TIME = 1.2, 1.5, 2
"""The time allowed, as multiples of the scripted pilot's best."""
PILOTS = 300


class HardSketch(Sketch):
    def __init__(self, rng, *, upright=False):
        super().__init__(rng, upright=upright)
        self.keys["rocket"] = {
            "thrust": rng.choice((600, 900, 900, 1300)),
            "damping": rng.choice((0.05, 0.1, 0.1, 0.3)),
        }
        self.near = 20
        """Within so many px, the pilot counts a point of the way as passed."""
        self.gates = []
        """The points of the way that it may have to wait for, by their number."""
        self.run_up = None
        """The number of the point of the way that it flies to at full throttle."""
        self.pumping = None
        """How it may first gather speed: from its velocity, the direction in which it pushes."""

    def point(self, x, y):
        return complex(*self.at(x, y))

    def add(self, kind, **keys):
        self.keys["obstacles"].append({"type": kind, **keys})

    def field(self, kind, **keys):
        self.keys.setdefault("fields", []).append({"type": kind, **keys})


def _xy(point):
    return round(point.real, 1), round(point.imag, 1)


def maze_of(rng, columns, rows, branching=0):
    """The pairs of cells that have a wall between them, and the cells on the way from corner to corner."""

    def around(cell):
        x, y = cell
        beside = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        return [other for other in beside if 0 <= other[0] < columns and 0 <= other[1] < rows]

    doors, depth = dig(rng, (0, 0), around, branching)
    pairs = [(cell, other) for cell in sorted(depth) for other in around(cell) if cell < other]
    way = [(columns - 1, rows - 1)]
    while depth[way[0]]:
        way.insert(
            0, min((cell for cell in around(way[0]) if frozenset((cell, way[0])) in doors), key=depth.get)
        )
    return [pair for pair in pairs if frozenset(pair) not in doors], way


def _wall_between(first, second):
    """Its two ends, in cells."""
    return second, (first[0] + 1, first[1] + 1)


def _maze(sketch, motion=dict, shortcut=False):
    """With `shortcut`, the wall that would save most is left out, and its ends are returned."""
    columns, rows = sketch.rng.randint(6, 9), sketch.rng.randint(4, 5)
    walls, way = maze_of(sketch.rng, columns, rows)
    saving = {(a, b): abs(way.index(a) - way.index(b)) for a, b in walls if a in way and b in way}
    missing = max(saving, key=saving.get) if shortcut and saving else None
    gap = None
    for pair in walls:
        ends = [(x / columns, y / rows) for x, y in _wall_between(*pair)]
        if pair == missing:
            gap = [sketch.point(*end) for end in ends]
        else:
            sketch.wall(*ends, **motion())
    for x, y in way:
        sketch.fly_to((x + 0.5) / columns, (y + 0.5) / rows)
    return gap


def _slalom(sketch, floor, motion=dict):
    """Walls from the floor and the ceiling in turn, with the first and the last from the floor."""
    walls = sketch.rng.choice((3, 3, 5))
    for index, x in enumerate(np.linspace(0.24, 0.76, walls).tolist()):
        gap = sketch.between(0.12, 0.2)
        root, tip, middle = (
            (1.05, floor + gap, floor + gap / 2) if index % 2 else (floor, 1 - gap, 1 - gap / 2)
        )
        sketch.wall((x, root), (x, tip), **motion())
        sketch.fly_to(x - 0.06, middle)
        sketch.fly_to(x + 0.06, middle)


def _plug(sketch, first, second, leeway):
    """Close the gap between two points, with something that the route cannot see."""
    rng, middle, width = sketch.rng, (first + second) / 2, abs(second - first)
    along, period = (second - first) / width, round(sketch.between(1.5, 5), 1)
    choice = rng.choice(("ball", "piston", "wheel", "repulsor"))
    if choice == "ball":
        by = along * 1j * leeway * sketch.between(0.3, 1)
        sketch.add(
            "circle",
            center=_xy(middle - by / 2),
            radius=width / 2 - 8,
            slide={"by": _xy(by), "period": period},
        )
    elif choice == "piston":
        slide = {"by": _xy(along * sketch.between(20, 40)), "period": period}
        sketch.add("wall", points=[_xy(first - 30 * along), _xy(second)], thickness=20, slide=slide)
    elif choice == "wheel":
        corners = [_xy(middle + cmath.rect(width / 2, corner * math.tau / 10)) for corner in range(10)]
        sketch.add("polygon", points=corners, spin=rng.choice((-90, 45, 120)))
    else:
        sketch.field("attractor", center=_xy(middle), radius=0.85 * width, strength=-40_000)


def closed(rng):
    """A short way that a moving part or a force really closes, and a long way round."""
    sketch = HardSketch(rng)
    if rng.random() < 0.7:
        if gap := _maze(sketch, shortcut=True):
            _plug(sketch, *gap, leeway=15)
        return sketch
    top, x = sketch.between(0.14, 0.24), sketch.between(0.4, 0.65)
    sketch.wall((0.2, top), (0.8, top))
    sketch.fly_to(0.08, top / 2)
    _slalom(sketch, top)
    sketch.fly_to(0.92, top / 2)
    if rng.random() < 0.4:
        corner, opposite = sketch.point(0.3, 0), sketch.point(0.75, top)
        against = sketch.point(0, 0) - sketch.point(1, 0)
        force = against / abs(against) * sketch.keys["rocket"]["thrust"] * sketch.between(2, 3)
        size = abs((opposite - corner).real), abs((opposite - corner).imag)
        sketch.field("wind", center=_xy((corner + opposite) / 2), size=size, force=_xy(force))
    else:
        _plug(sketch, sketch.point(x, 0), sketch.point(x, top), leeway=150)
    return sketch


def wobbling(rng):
    """A slalom or a maze, in which every wall moves a little."""
    sketch = HardSketch(rng)

    def motion():
        timing = {"period": round(sketch.between(2, 6), 1), "phase": round(rng.random(), 2)}
        if rng.random() < 0.25:
            return {"swing": {"by": round(sketch.between(1, 4), 1), **timing}}
        by = cmath.rect(
            reach * sketch.between(0.3, 1), rng.choice((0, math.pi / 2, rng.uniform(0, math.tau)))
        )
        return {"slide": {"by": _xy(by), **timing}}

    if rng.random() < 0.5:
        reach = rng.choice((6, 12, 20))
        _maze(sketch, motion)
        return sketch
    reach = rng.choice((10, 25, 45))
    sketch.fly_to(0.08, 0.14)
    _slalom(sketch, -0.03, motion)
    sketch.fly_to(0.92, 0.14)
    return sketch


def channel(rng):
    """A long, bent channel through a block, 3 to 8 px wider than the hull."""
    sketch = HardSketch(rng)
    square, bends = rng.random() < 0.5, np.linspace(0.3, 0.7, rng.choice((3, 3, 4))).tolist()
    heights = [sketch.between(0.2, 0.8) for _ in bends]
    corners = [(0.27, heights[0])]
    for x, (before, after) in zip(bends[1:-1], pairwise(heights)):
        corners += [(x, before), (x if square else x + sketch.between(0, 0.1), after)]
    corners.append((0.73, corners[-1][1] if square else heights[-1]))
    sketch.fly_to(0.08, sketch.between(0.2, 0.8))
    line = [sketch.fly_to(*corner) for corner in corners]
    sketch.fly_to(0.92, sketch.between(0.2, 0.8))
    radius, sketch.near = rng.choice((4, 6, 6, 10)), 1.2
    sketch.keys["rocket"]["radius"] = radius
    bore = shapely.LineString(line).buffer(radius + sketch.between(3, 8) / 2, join_style="mitre")
    block = shapely.Polygon([sketch.at(*corner) for corner in ((0.31, 0), (0.69, 0), (0.69, 1), (0.31, 1))])
    for half in shapely.get_parts(block - bore):
        sketch.add("polygon", points=[_xy(complex(*point)) for point in half.exterior.coords[:-1]])
    return sketch


def waiting(rng):
    """One to three doors that open late and briefly, or a turning ring round the target."""
    sketch = HardSketch(rng)
    if rng.random() < 0.3:
        sketch.keys["gravity"] = 0, -round(sketch.keys["rocket"]["thrust"] * sketch.between(0.1, 0.4))
    sketch.fly_to(0.08, sketch.between(0.2, 0.8))
    doors = rng.randint(0, 3)
    for door in range(doors):
        x, y = (door + 1) / (doors + 1), sketch.between(0.15, 0.85)
        half = sketch.between(0.025, 0.05)
        sketch.wall((x, 0), (x, y - half))
        sketch.wall((x, y + half), (x, 1))
        # It is clear of the doorway's middle only near the far end of its slide.
        by = (sketch.point(x, y + half) - sketch.point(x, y)) * sketch.between(5.2, 5.7)
        slide = {
            "by": _xy(by),
            "period": round(sketch.between(12, 30) / doors**0.5, 1),
            "phase": round(sketch.between(-0.25, 0.1), 2),
        }
        sketch.wall((x, y - 5 * half), (x, y + half), slide=slide)
        sketch.fly_to(x - 0.05, y - half / 2)
        sketch.gates.append(len(sketch.way))
        sketch.fly_to(x + 0.05, y - half / 2)
    if doors:
        sketch.fly_to(0.92, sketch.between(0.2, 0.8))
        return sketch
    center, radius = sketch.point(0.7, 0.5), sketch.between(70, 130)
    back = sketch.point(0, 0.5) - center
    opening, spin = math.degrees(sketch.between(36, 55) / radius), rng.choice((-1, 1)) * rng.randint(10, 30)
    first = rng.randint(0, 359)
    sketch.add(
        "arc", center=_xy(center), radius=radius, spin=spin, **{"from": first, "to": first + 360 - opening}
    )
    sketch.way.append(_xy(center + back / abs(back) * (radius + 50)))
    sketch.gates.append(len(sketch.way))
    sketch.way.append(_xy(center))
    return sketch


def trampoline(rng):
    """An engine too weak to lift the rocket, which must bounce ever higher."""
    sketch = HardSketch(rng, upright=True)
    gravity = rng.choice((400, 600, 800))
    sketch.keys["gravity"] = 0, -gravity
    sketch.keys["rocket"] = {
        "thrust": round(gravity * sketch.between(0.42, 0.6)),
        "damping": rng.choice((0.8, 0.9, 1)),
    }
    sketch.wall((0, 0.03), (1, 0.03), surface="bounce")
    sketch.fly_to(sketch.between(0.1, 0.3), sketch.between(0.1, 0.2))
    sketch.fly_to(sketch.between(0.6, 0.9), sketch.between(0.65, 0.85))
    sketch.pumping = lambda velocity: 1j * np.sign(velocity.imag)
    return sketch


def valley(rng):
    """A bowl that a weak rocket climbs out of by swinging from side to side."""
    sketch, gravity = HardSketch(rng, upright=True), rng.choice((400, 600))
    sketch.keys["gravity"] = 0, -gravity
    sketch.keys["rocket"] = {
        "thrust": round(gravity * sketch.between(0.15, 0.3)),
        "damping": rng.choice((0.9, 1)),
    }
    center, radius = sketch.point(0.5, 0.55), 0.45 * min(sketch.size)
    sketch.add("arc", center=_xy(center), radius=radius, surface="bounce")
    sketch.way.append(_xy(center - 1j * (radius - 20)))
    sketch.way.append(_xy(center + cmath.rect(radius - 30, math.radians(rng.choice((-10, 10, 170, 190))))))
    sketch.pumping = lambda velocity: np.exp(1j * np.angle(velocity))
    return sketch


def well(rng):
    """The start is at the bottom of an attractor, which a rocket must swing itself out of."""
    sketch = HardSketch(rng)
    thrust = rng.choice((300, 450))
    sketch.keys["rocket"] = {"thrust": thrust, "damping": rng.choice((0.2, 0.35, 0.5))}
    center = sketch.fly_to(0.35, 0.5)
    sketch.field(
        "attractor", center=center, radius=0.42 * min(sketch.size), strength=thrust * sketch.between(7, 16)
    )
    sketch.fly_to(0.9, sketch.between(0.3, 0.7))
    sketch.pumping = lambda velocity: np.exp(1j * np.angle(velocity))
    return sketch


def headwind(rng):
    """The start is just before a wind that only a run-up from the far end gets through."""
    sketch = HardSketch(rng)
    thrust, y, x = rng.choice((300, 500, 900)), sketch.between(0.3, 0.7), sketch.between(0.5, 0.62)
    sketch.keys["rocket"] = {"thrust": thrust, "damping": rng.choice((0.5, 0.7, 0.9))}
    depth = sketch.between(0.1, 0.18)
    corner, opposite = sketch.point(x, -0.1), sketch.point(x + depth, 1.1)
    against = sketch.point(0, 0) - sketch.point(1, 0)
    force = against / abs(against) * thrust * (1 + sketch.between(0.6, 0.95) * x / depth)
    size = abs((opposite - corner).real), abs((opposite - corner).imag)
    sketch.field("wind", center=_xy((corner + opposite) / 2), size=size, force=_xy(force))
    sketch.fly_to(x - 0.04, y)
    sketch.fly_to(0.04, y)
    sketch.run_up = len(sketch.way)
    sketch.fly_to(x + depth + 0.02, y)
    sketch.fly_to(0.93, y + sketch.between(-0.1, 0.1))
    return sketch


KINDS = {
    kind.__name__: kind for kind in (closed, wobbling, channel, waiting, trampoline, valley, well, headwind)
}


def scripted_flights(level, sketch):
    """Flights along a sketch's way. Each has its own speed, and its own times to stop pumping or waiting."""
    rng, world = np.random.default_rng(0), World(level)
    flights = launch(world, np.zeros((PILOTS, level.genes, 3)))
    points, leg = np.array([complex(*point) for point in sketch.way]), np.ones(PILOTS, int)
    cruise, pumps_for, lean = (
        rng.uniform(80, 450, PILOTS),
        rng.uniform(0, 90, PILOTS),
        rng.uniform(0, 0.4, PILOTS),
    )
    released = np.zeros((PILOTS, len(points)))
    released[:, sketch.gates] = np.cumsum(rng.uniform(0, 45, (PILOTS, len(sketch.gates))), axis=1)
    thrust, kept = level.rocket.thrust, level.rocket.damping ** (DT * np.arange(GENE_STEPS + 1))
    for gene in range(level.genes):
        position, velocity = flights.states[gene].T
        following = np.minimum(leg + 1, len(points) - 1)
        passed = (np.abs(points[leg] - position) < sketch.near) & (
            gene >= released[np.arange(PILOTS), following]
        )
        leg = np.where(passed, following, leg)
        ahead = points[leg] - position
        room, toward = np.abs(ahead - velocity / 8), np.exp(1j * np.angle(ahead - velocity / 8))
        wanted = toward * np.minimum(cruise, np.minimum(4 * room, np.sqrt(thrust * room)))
        push = ((wanted - velocity * kept[-1]) / (DT * kept[:-1].sum()) - complex(*level.gravity)) / thrust
        push = np.where(leg == sketch.run_up, toward, push)
        if sketch.pumping:
            push = np.where(
                gene < pumps_for, sketch.pumping(velocity) + lean * (toward - velocity.real / cruise), push
            )
        flights.genes[:, gene] = to_genes(push)
        fly_on(world, flights, gene + 1)
        if flights.arrived.any() or (flights.steps < (gene + 1) * GENE_STEPS).all():
            break
    return flights


def hard_level(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    while True:
        sketch = KINDS[kind](rng)
        level = sketch.level().but(flight_time=30)
        if not find_errors(level) and (flights := scripted_flights(level, sketch)).arrived.any():
            time = math.ceil(rng.choice(SPARE_TIME) * flights.time[flights.arrived].min())
            return level.but(name=f"{kind} {seed}", flight_time=time)


def long_maze(cells, seed):
    """A square maze of 60 px cells, whose way takes 0.4 to 0.6 s a cell of the time allowed."""
    rng = random.Random(f"maze {cells} {seed}")
    while True:
        walls, way = maze_of(rng, cells, cells, rng.choice((0, 0.03, 0.1)))
        if 4 * cells <= len(way) <= 240:
            break
    obstacles = [
        {"type": "wall", "points": [(60 * x, 60 * y) for x, y in _wall_between(*pair)]} for pair in walls
    ]
    side, time = 60 * cells, min(math.ceil(len(way) * rng.uniform(0.4, 0.6)), 120)
    ends = {"start": (30, 30), "target": {"center": (side - 30, side - 30), "radius": 18}}
    return Level(
        name=f"maze {cells} {seed}", size=(side, side), flight_time=time, obstacles=obstacles, **ends
    )
