"""A fingerprint of all that a run's numbers depend on: the game's code, its libraries and the processor."""

import hashlib
import platform
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import numpy as np

_PACKAGES = "compiled", "evolution", "level", "flight", "fitness", "controllers", "optimisers", "training"
_LIBRARIES = "smartrockets", "numpy", "scipy", "pymunk", "shapely", "cmaes"


def _version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:
        return ""


def _arithmetic() -> bytes:
    """Sums whose last bits differ between processors."""
    double = np.random.default_rng(0).uniform(0.1, 9, (48, 48))
    results = []
    for x in (double, double.astype(np.float32)):
        results += [function(x) for function in (np.sin, np.cos, np.exp, np.log, np.tanh)]
        results += [np.hypot(x, x.T), np.arctan2(x, x.T), x**1.7, np.abs(x + 1j * x.T), x @ x]
    return b"".join(result.tobytes() for result in results)


@cache
def engine() -> str:
    """Where two are equal, one seed gives the same run on both."""
    fingerprint = hashlib.sha256(_arithmetic())
    fingerprint.update(repr((platform.system(), platform.machine(), *map(_version, _LIBRARIES))).encode())
    for package in _PACKAGES:
        for file in sorted((Path(__file__).parent.parent / package).rglob("*.py")):
            fingerprint.update(file.read_bytes())
    return fingerprint.hexdigest()[:16]
