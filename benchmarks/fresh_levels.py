"""Generated levels of every sort: mazes and rock fields; wide, tall, leftward and under gravity."""

from smartrockets import Level
from smartrockets.level import generate


def fresh_levels(first_seed: int, count: int = 20) -> list[Level]:
    levels = []
    for index in range(count):
        make = (generate.maze, generate.asteroids)[index % 2]
        variety = ("wide", "tall", "leftward", "gravity", "wide")[index // 2 % 5]
        difficulty = 2 + index * 3 % 8
        level = make(first_seed + index, difficulty, (720, 1280) if variety == "tall" else (1280, 720))
        if variety == "leftward":
            level = level.but(start=level.target.center, target={"center": level.start})
        if variety == "gravity":
            level = level.but(gravity=(0, -300))
        levels.append(level.but(name=f"{level.name}, {variety}, difficulty {difficulty}"))
    return levels
