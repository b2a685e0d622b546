"""Levels: the frozen model, its file format, its geometry and the library of them."""

from smartrockets.level.library import load_level
from smartrockets.level.model import Level
from smartrockets.level.problems import LevelError, Problem

__all__ = ["Level", "LevelError", "Problem", "load_level"]
