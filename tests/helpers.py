import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from smartrockets import Level
from smartrockets.flight.genes import ThrustGenes
from smartrockets.plugins import files, parts

CAFE = "caf\udce9"
"""How Python holds the Latin-1 bytes of "café" on a system that expects UTF-8."""
ROOT = Path(__file__).parent.parent
ENDS = {"start": [100, 360], "target": {"center": [1180, 360]}}
COMMAND = [sys.executable, "-m", "smartrockets"]


def level_with(*obstacles, **keys):
    return Level.model_validate(ENDS | {"obstacles": obstacles} | keys)


def rect(x, y, width, height, **keys):
    return {"type": "rect", "center": [x, y], "size": [width, height], **keys}


def circle(x, y, radius, **keys):
    return {"type": "circle", "center": [x, y], "radius": radius, **keys}


def wall(*points, **keys):
    return {"type": "wall", "points": [list(point) for point in points], **keys}


def polygon(*points, **keys):
    return {"type": "polygon", "points": [list(point) for point in points], **keys}


def arc(x, y, radius, **keys):
    return {"type": "arc", "center": [x, y], "radius": radius, **keys}


def grid(*rows, **keys):
    return {"type": "grid", "rows": list(rows), **keys}


def steady(level, x, y, throttle=1.0):
    """One genome that repeats one gene."""
    return np.tile([x, y, throttle], (1, level.genes, 1)).astype(float)


def wandering(level, count, seed=0):
    """Random genomes that hold each gene for a while, and so get about."""
    genes = ThrustGenes().random(np.random.default_rng(seed), (count, level.genes))
    return np.repeat(genes, 4, axis=1)[:, : level.genes].copy()


def outcome_of(run):
    """All that a run has achieved, without how long it took."""
    report = run if isinstance(run, dict) else run.report()
    return {key: value for key, value in report.items() if key != "seconds"}


def process(*arguments, env=None):
    command, environment = [*COMMAND, *map(str, arguments)], os.environ | (env or {})
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=100)


def forget_plugins():
    for kind, name in parts.added:
        del parts.KINDS[kind][1].parts[name]
    for _, registry in parts.KINDS.values():
        registry.missing.clear()
    parts.added.clear()
    files.loaded.clear()
