"""Writing a level as tidy JSON."""

import json
from collections.abc import Iterable
from typing import Any

from smartrockets.level.model import Level

_ALWAYS = {"version", "name", "size", "flight_time", "obstacles"}
_FIRST = ("type", "name")
_LAST = ("pivot", "slide", "spin", "swing", "surface", "door", "rows")
_LISTS = ("hints", "references", "answer", "checkpoints", "keys", "obstacles", "fields", "pieces")


def _rank(key: str) -> int:
    """What a thing is comes first, then its shape, then how it behaves."""
    if key in _FIRST:
        return _FIRST.index(key) - len(_FIRST)
    return _LAST.index(key) + 1 if key in _LAST else 0


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidy(value[key]) for key in sorted(value, key=_rank)}
    if isinstance(value, list | tuple):
        return [_tidy(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _json(value: Any) -> str:
    return json.dumps(_tidy(value), ensure_ascii=False)


def _item_text(item: dict[str, Any] | str) -> str:
    """One line, but for a grid, which is written a row to a line so that it can be seen."""
    if isinstance(item, str) or "rows" not in item:
        return _json(item)
    head = _json({key: value for key, value in item.items() if key != "rows"}).removesuffix("}")
    rows = ",\n".join(f"      {_json(row)}" for row in item["rows"])
    return f'{head}, "rows": [\n{rows}\n    ]}}'


def list_text(key: str, items: Iterable[dict[str, Any]]) -> str:
    """One of a level's lists under its key, an item to a line."""
    lines = ",\n".join(f"    {_item_text(item)}" for item in items)
    return f'  "{key}": [\n{lines}\n  ]'


def level_text(level: Level, schema: str | None = None) -> str:
    """JSON that loads to an equal level: a key a line, and an obstacle a line."""
    data = level.model_dump(exclude_defaults=True)
    lines = [f'  "$schema": {_json(schema)}'] if schema else []
    for key in Level.model_fields:
        if key in data or key in _ALWAYS:
            value = data.get(key, getattr(level, key))
            if key in _LISTS and value:
                lines.append(list_text(key, value))
            else:
                lines.append(f'  "{key}": {_json(value)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
