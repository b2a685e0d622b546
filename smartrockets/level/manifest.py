"""A pack's `pack.json`: its name, its author and the order of its levels."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationError

from smartrockets.errors import InputError, suggestion
from smartrockets.level import syntax
from smartrockets.level.explain import explain
from smartrockets.level.problems import LevelError, Problem
from smartrockets.level.reader import read_text
from smartrockets.level.values import MAX_NAME, Part, lower_keys

FILE_NAME = "pack.json"
MAX_ENTRY = 200


class Manifest(Part):
    name: str = Field(default="", max_length=MAX_NAME)
    author: str = Field(default="", max_length=1_000)
    description: str = Field(default="", max_length=10_000)
    order: tuple[str, ...] = ()
    chapters: dict[str, tuple[str, ...]] = Field(default={})
    """Each chapter's title, with its levels in order."""
    log: dict[str, Annotated[str, Field(max_length=MAX_ENTRY)]] = Field(default={})
    """For a chapter's title, its entry in the flight log."""


def read_manifest(path: Path) -> tuple[Manifest | None, list[Problem]]:
    """As much of the file as is sound, and what is wrong with the rest. None if the file is a level."""
    try:
        text = read_text(path)
        data = syntax.parse(text) if text.strip() else {}
    except LevelError as error:
        return Manifest(), list(error.problems)
    except InputError as error:
        return Manifest(), [Problem((), str(error))]
    if not isinstance(data, dict):
        return Manifest(), [Problem((), 'expected curly brackets that hold "name", "author" and "order"')]
    data = lower_keys(data)
    if "start" in data:  # a player may well call a level "Pack"
        return None, []
    sound, problems = {}, []
    for key, value in data.items():
        if faults := _faults(key, value):
            problems += faults
        else:
            sound[key] = value
    return Manifest.model_validate(sound), problems


def _faults(key: str, value: object) -> list[Problem]:
    if key not in Manifest.model_fields:
        return [Problem((key,), f"unknown key; {suggestion(key, Manifest.model_fields)}", "warning")]
    try:
        Manifest.model_validate({key: value})
    except ValidationError as error:
        return explain(error)
    return []
