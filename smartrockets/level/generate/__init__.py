"""Levels made from a seed. Each has a way through, and time enough to fly it."""

from smartrockets.level.generate.barriers import fences, rings, town, traps
from smartrockets.level.generate.mazes import honeycomb, maze, rooms, warren
from smartrockets.level.generate.parts import Kind, circle, level_of, rect
from smartrockets.level.generate.rocks import asteroids, caves, rubble, tunnels
from smartrockets.level.model import Level

__all__ = ["DIFFICULTIES", "KINDS", "MAX_DIFFICULTY", "asteroids", "maze", "starter"]

DIFFICULTIES = {"easy": 2, "medium": 5, "hard": 8}
MAX_DIFFICULTY = 10
KINDS: dict[str, Kind] = {
    "maze": maze,
    "asteroids": asteroids,
    "warren": warren,
    "rooms": rooms,
    "rubble": rubble,
    "traps": traps,
    "caves": caves,
    "fences": fences,
    "rings": rings,
    "honeycomb": honeycomb,
    "tunnels": tunnels,
    "town": town,
}


def starter(name: str) -> Level:
    obstacles = [rect(480 + 360j, 30, 320, 10), circle(860 + 420j, 70)]
    return level_of(name, (1280, 720), 100 + 360j, 1180 + 360j, 8, obstacles)
