"""Each limit at its edge and past it, capped in time and memory: uv run python benchmarks/limits.py"""

import json
import subprocess
import tempfile
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from common import COMMAND, header, row, seconds

from smartrockets import load_level
from smartrockets.fitness.route import Route
from smartrockets.flight import World

MOST_SECONDS, MOST_MEGABYTES = 180, 4000
HUGE = {"size": [10_000, 10_000], "start": [60, 60], "target": {"center": [9940, 9940]}, "flight_time": 120}
SMALL = {"start": [100, 360], "target": {"center": [1180, 360]}}
PATHFINDER = "--preset", "pathfinder"


def rocks(count, corners=10, **keys):
    rng = np.random.default_rng(0)
    centers = rng.uniform(200, 9800, (count, 1, 2))
    turns = np.arange(corners) * 2 * np.pi / corners
    outlines = centers + rng.uniform(15, 45, (count, corners, 1)) * np.column_stack(
        [np.cos(turns), np.sin(turns)]
    )
    return [{"type": "polygon", "points": points, **keys} for points in outlines.round().astype(int).tolist()]


def capped(*arguments):
    """The exit status, the time, and the peak memory of the command and its helpers."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as child:
        while child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (child, *child.children())) / 2**20)
            if peak > MOST_MEGABYTES or time.perf_counter() - began > MOST_SECONDS:
                child.kill()
            time.sleep(0.02)
    result = {0: "done", 1: "refused", 2: "refused"}.get(child.returncode, "OVER THE CAP")
    return result, f"{time.perf_counter() - began:.1f} s", f"{peak:,.0f} MB"


def main(folder):
    def level(name, keys):
        (path := Path(folder, f"{name}.json")).write_text(json.dumps(keys))
        return path

    largest = level("largest", HUGE | {"obstacles": rocks(5000)})
    spinning = level("spinning", HUGE | {"obstacles": rocks(5000, spin=3600)})
    zigzag = {"type": "wall", "points": [[200 + i * 0.19, 5000 + 40 * (i % 2)] for i in range(50_000)]}
    wells = [{"type": "attractor", "center": [6 * i, 300], "radius": 99, "strength": 99} for i in range(200)]
    violent = {"edges": "bounce", "gravity": [0, -100_000], "rocket": {"thrust": 10**6, "damping": 1}}
    speckled = [
        "".join(row) for row in np.random.default_rng(0).choice(["#", "."], (1000, 1000), p=[0.012, 0.988])
    ]
    grid = {"type": "grid", "rows": speckled, "cell": 9, "origin": [200, 200]}
    ten, two = ("--generations", 10), ("--generations", 2)
    cases = {
        "Largest level: `check`": ("check", largest),
        "Largest level: `render`": ("render", largest, "--out", Path(folder, "a.png")),
        "Largest level: `train`, classic, 100 generations": ("train", largest),
        "Largest level: `train`, Pathfinder, 100 generations": ("train", largest, *PATHFINDER),
        "The same, all spinning at 3,600°/s, 10 generations": ("train", spinning, *PATHFINDER, *ten),
        "One wall of 50,000 points: `check`": (
            "check",
            long := level("long", HUGE | {"obstacles": [zigzag]}),
        ),
        "The same, Pathfinder, 10 generations": ("train", long, *PATHFINDER, *ten),
        "A grid of 1,000 by 1,000 with 12,000 islands: `check`": (
            "check",
            level("grid", HUGE | {"obstacles": [grid]}),
        ),
        "200 fields, 10 generations": ("train", level("wells", SMALL | {"fields": wells}), *ten),
        "Most thrust and gravity, bouncing, 10 generations": (
            "train",
            level("violent", SMALL | violent),
            *ten,
        ),
        "20,000 rockets for 120 s, 2 generations, saved": (
            "train",
            level("open", HUGE | {"start": [5000, 5000]}),
            "--population",
            20_000,
            *two,
            "--save",
            Path(folder, "a.run"),
        ),
        "5,001 obstacles": ("check", level("many", HUGE | {"obstacles": rocks(5001, 3)})),
        "55,000 points": ("check", level("points", HUGE | {"obstacles": rocks(5000, 11)})),
        "A grid of 1,000 by 1,000 with 2,000,000 corners": (
            "check",
            level("chess", HUGE | {"obstacles": [grid | {"rows": ["#." * 500, ".#" * 500] * 500}]}),
        ),
        "A file of 50 MB": ("check", level("heavy", SMALL | {"hint": "x" * 50 * 2**20})),
        "A side of 10,001 px": ("check", level("wide", SMALL | {"size": [10_001, 720]})),
        "121 s of flight": ("check", level("slow", SMALL | {"flight_time": 121})),
        "20,001 rockets": ("train", "wall", "--population", 20_001),
    }
    header("Case", "Result", "Time", "Peak memory")
    for name, arguments in cases.items():
        row(name, *capped(*arguments))
    world = World(load_level(largest))
    took = seconds(lambda: Route(world), 1)
    tracemalloc.start()
    Route(world)
    print(f"\nLargest route: {took:.1f} s, {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
