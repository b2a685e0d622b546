"""Reading a level file. All checking happens here, at the door."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from smartrockets.errors import InputError, printable
from smartrockets.level import archive, syntax
from smartrockets.level.checks import find_errors
from smartrockets.level.explain import explain
from smartrockets.level.model import VERSION, Level
from smartrockets.level.problems import LevelError, Problem, with_names
from smartrockets.level.values import MAX_BYTES, MAX_OBSTACLES, MAX_POINTS, lower_keys, value_of


def read_text(path: Path) -> str:
    try:
        data = archive.read_bytes(path, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError("the file is larger than the limit of 2 MB")
        return syntax.decode(data)
    except OSError as error:
        raise LevelError.saying(path, f"cannot be read: {error.strerror}") from None
    except InputError as error:
        raise LevelError.saying(path, str(error)) from None


def read_level(path: Path) -> Level:
    return parse_level(read_text(path), str(path), path.stem)


def parse_level(text: str, source: str = "level", name: str = "", *, draft: bool = False) -> Level:
    """The level in some JSON text. A `draft` may have errors in its geometry, as it may in the editor."""
    try:
        data = syntax.parse(text)
    except InputError as error:
        raise LevelError.saying(source, str(error)) from None
    if not isinstance(data, dict):
        raise LevelError.saying(source, 'expected curly brackets that hold "start" and "target"')
    data = {"name": printable(name)} | lower_keys(data)
    data.pop("$schema", None)
    if refusal := _refusal(data):
        raise LevelError(source, [refusal])
    try:
        level = Level.model_validate(data)
    except ValidationError as error:
        problems = with_names(explain(error), data)
        raise LevelError(source, problems + _errors_in_the_rest(data, problems)) from None
    if not draft and (problems := find_errors(level)):
        raise LevelError(source, problems)
    return level


def _refusal(data: dict[str, Any]) -> Problem | None:
    """A reason not to look any further."""
    with suppress(TypeError, ValueError, OverflowError):
        if VERSION < (version := float(data.get("version", VERSION))) < float("inf"):
            message = f"found {version:g}, but this game reads version {VERSION}; update Smart Rockets"
            return Problem(("version",), message)
    return _too_many(data["obstacles"]) if isinstance(data.get("obstacles"), list) else None


def _too_many(obstacles: list[Any]) -> Problem | None:
    """Counted before validation, which would be slow on a file that is far past the limits."""
    if len(obstacles) > MAX_OBSTACLES:
        return Problem(("obstacles",), f"found {len(obstacles):,} obstacles; the limit is {MAX_OBSTACLES:,}")
    lists = [value_of(obstacle, "points") for obstacle in obstacles]
    points = sum(len(each) for each in lists if isinstance(each, list))
    if points > MAX_POINTS:
        return Problem(("obstacles",), f"found {points:,} points in all; the limit is {MAX_POINTS:,}")
    return None


def _errors_in_the_rest(data: dict[str, Any], problems: list[Problem]) -> list[Problem]:
    """Errors among the parts that did load, so that one check reports everything."""
    faulty = {problem.place[:2] for problem in problems}
    obstacles = data["obstacles"] if isinstance(data.get("obstacles"), list) else []
    sound = [index for index in range(len(obstacles)) if ("obstacles", index) not in faulty]
    rest = {
        key: data[key] for key in ("size", "start", "target", "rocket", "checkpoints", "keys") if key in data
    }
    try:
        level = Level.model_validate(rest | {"obstacles": [obstacles[index] for index in sound]})
    except ValidationError:
        return []
    errors = []
    for problem in find_errors(level):
        group, *within = problem.place
        if group == "obstacles":  # back to its place among all of them, faulty ones included
            within[0] = sound[int(within[0])]
        errors.append(replace(problem, place=(group, *within)))
    return errors
