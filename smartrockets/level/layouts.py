"""Putting a layout of pieces on a mission, from Python values or from a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from smartrockets.errors import InputError
from smartrockets.level import syntax
from smartrockets.level.explain import explain
from smartrockets.level.model import Level
from smartrockets.level.placing import piece_errors
from smartrockets.level.problems import LevelError
from smartrockets.level.reader import read_text
from smartrockets.level.values import value_of

_EXAMPLE = '[{"type": "beacon", "center": [300, 500]}]'


def with_pieces(level: Level, pieces: Iterable[Any], source: str = "") -> Level:
    """The mission with these pieces on it, as pieces or as plain data. Raises LevelError for any misfit."""
    try:
        placed = level.but(pieces=list(pieces))
    except ValidationError as error:
        raise LevelError(source or level.name, explain(error)) from None
    if problems := list(piece_errors(placed)):
        raise LevelError(source or level.name, problems)
    return placed


def read_pieces(path: Path) -> list[Any]:
    """The plain data of a pieces file: a list, a lone piece, or anything that has a list under "pieces"."""
    text = read_text(path)
    try:
        data = syntax.parse(text) if text.strip() else None
    except InputError as error:
        raise LevelError.saying(path, str(error)) from None
    if isinstance(data, dict):
        data = [data] if value_of(data, "type") else value_of(data, "pieces")
    if not isinstance(data, list):
        raise LevelError.saying(path, f"expected a list of pieces, such as {_EXAMPLE}")
    return data
