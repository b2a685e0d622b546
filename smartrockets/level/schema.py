"""The JSON Schema that lets text editors complete a level's keys.

A level names the schema by a bare file name, which tells nothing of the machine that made it. The game puts
that file beside each such level that it writes or opens, so the help works for whoever receives the level.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from smartrockets.evolution.options import Option
from smartrockets.files import bundled, write_text
from smartrockets.level.model import Level
from smartrockets.settings import Settings

SCHEMA_FILE = "smartrockets.schema"
"""It does not end in .json, so that nothing takes it for a level."""
SCHEMA_ADDRESS = f"./{SCHEMA_FILE}"
_ON_ONE_MACHINE = re.compile(r"\s*(file:|[/\\~]|[a-z]:[/\\])", re.IGNORECASE)


def shareable_address(address: object) -> str | None:
    """A level's `$schema` as it should be saved. An address that holds only on one machine is replaced."""
    if not isinstance(address, str):
        return None
    return SCHEMA_ADDRESS if _ON_ONE_MACHINE.match(address) else address


def supply_schema(level_path: Path) -> None:
    """Put today's schema beside a level. It is only a help, so a folder that refuses it is no error."""
    path, text = (
        level_path.with_name(SCHEMA_FILE),
        (bundled("assets") / "level.schema.json").read_text("utf-8"),
    )
    with suppress(OSError):
        if path.is_symlink():  # in a folder from someone else, it could lead to any file
            return
        if not path.exists() or path.read_bytes() != text.encode():
            write_text(path, text)


def _option_schema(option: Option) -> dict[str, Any]:
    limits = {"minimum": option.low, "maximum": option.high}
    kinds: dict[str, dict[str, Any]] = {
        "switch": {"type": "boolean"},
        "text": {"type": "string"},
        "choice": {"enum": list(option.choices)},
        "count": {"type": "integer", **limits},
        "number": {"type": "number", **limits},
        "share": {"type": ["number", "string"], "pattern": "^[0-9.]+ ?%?$", **limits},
    }
    return kinds[option.kind] | {"description": option.help}


def schema_text() -> str:
    schema = Level.model_json_schema()
    keys = schema["properties"]
    keys["$schema"] = {"type": "string"}
    settings = {name: _option_schema(option) for name, option in Settings.options().items()}
    settings |= {"preset": {"enum": list(Settings.presets())}, "seed": {"type": "integer", "minimum": 0}}
    keys["settings"] |= {"properties": settings, "additionalProperties": False}
    keys["adjustable"]["anyOf"][0]["items"] = {"enum": list(Settings.options())}
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema, indent=1) + "\n"
