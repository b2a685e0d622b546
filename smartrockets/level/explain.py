"""pydantic's errors, put into words that tell a level's author what to do."""

import json

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from smartrockets.errors import suggestion
from smartrockets.level.fields import FIELDS
from smartrockets.level.goals import Checkpoint, Key, Target
from smartrockets.level.model import Level, Par, Reference, Rocket
from smartrockets.level.obstacles import OBSTACLES, Slide, Swing
from smartrockets.level.pieces import PIECES, Tray
from smartrockets.level.problems import Place, Problem
from smartrockets.level.values import Part

_TYPES: dict[str | int, dict[str, type[Part]]] = {
    "obstacles": dict(OBSTACLES),
    "fields": FIELDS,
    "pieces": dict(PIECES),
    "answer": dict(PIECES),
}
_PARTS: dict[str, type[Part]] = {
    "target": Target,
    "rocket": Rocket,
    "par": Par,
    "slide": Slide,
    "swing": Swing,
    "checkpoints": Checkpoint,
    "keys": Key,
    "tray": Tray,
    "references": Reference,
    **PIECES,
    **OBSTACLES,
    **FIELDS,
}
_EXPECTED = {
    "finite_number": "a finite number",
    "float_parsing": "a number such as 12 or 0.5, with no unit and no comma",
    "float_type": "a number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "int_from_float": "a whole number",
    "string_type": "text in quotes",
    "tuple_type": "a list in square brackets",
    "dict_type": "keys and values in curly brackets",
    "greater_than": "more than {gt:,g}",
    "greater_than_equal": "at least {ge:,g}",
    "less_than_equal": "at most the limit of {le:,.0f}",
    "literal_error": "{expected}",
    "string_too_long": "at most the limit of {max_length:,} characters",
}


def explain(error: ValidationError) -> list[Problem]:
    problems: list[Problem] = []
    for details in error.errors(include_url=False):
        place: Place = details["loc"]
        if len(place) > 2 and place[0] in _TYPES:
            place = place[:2] + place[3:]  # pydantic names the obstacle's type as if it were a key
        if details["type"] == "too_short" and len(details["input"]) >= details["ctx"]["min_length"]:
            continue  # short only of the faulty items, which have messages of their own
        if details["type"] == "missing" and place and isinstance(place[-1], int):
            place = place[:-1]
        problems += [Problem(place, line) for line in _message(details).split("\n")]
    return list(dict.fromkeys(problems))


def _keys(place: Place) -> list[str]:
    """The keys that the part at a place may have."""
    names = [step for step in place if isinstance(step, str)]
    part = _PARTS.get(names[-1], Level) if names else Level
    return [field.alias or name for name, field in part.model_fields.items()]


def _message(details: ErrorDetails) -> str:
    kind, place, context = details["type"], details["loc"], details.get("ctx", {})
    if kind == "value_error":
        return str(context["error"])
    if kind == "extra_forbidden" and place in (("door",), ("doors",)):
        return 'unknown key; a door is an obstacle with a "door" that names its key'
    if kind == "extra_forbidden":
        return f"unknown key; {suggestion(place[-1], _keys(place[:-1]))}"
    if kind == "missing" and isinstance(place[-1], str):
        return f'missing; add "{place[-1]}"'
    if kind == "union_tag_invalid":
        return f'unknown type "{context["tag"]:.40}"; {suggestion(context["tag"], _TYPES[place[0]])}'
    if kind == "union_tag_not_found":
        return f'needs curly brackets with a "type", one of: {", ".join(_TYPES[place[0]])}'
    if kind == "too_long" and context["max_length"] > 2:
        return f"found {len(details['input']):,}; the limit is {context['max_length']:,}"
    found = json.dumps(details["input"], ensure_ascii=False, default=str)
    found = f"found {found[:50]}..." if len(found) > 50 else f"found {found}"
    if kind in ("missing", "too_long"):
        return f"{found}; expected two numbers, as in [100, 360]"
    if kind == "too_short":
        return f"{found}; expected at least {context['min_length']} points"
    if kind == "model_type":
        return f"{found}; expected curly brackets with the keys {', '.join(_keys(place))}"
    return f"{found}; expected {_EXPECTED[kind].format(**context)}" if kind in _EXPECTED else details["msg"]
