"""Writes assets/level.schema.json from the level model. Run: uv run python tools/make_schema.py"""

from smartrockets.files import bundled, write_text
from smartrockets.level.schema import schema_text

write_text(bundled("assets") / "level.schema.json", schema_text())
