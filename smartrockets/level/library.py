"""Finding levels: the bundled campaign, and the player's own."""

import json
import os
from pathlib import Path

from smartrockets.errors import suggestion
from smartrockets.files import bundled, data_folder
from smartrockets.level.model import Level
from smartrockets.level.problems import LevelError, Problem
from smartrockets.level.reader import read_level


def own_folder() -> Path:
    return data_folder() / "levels"


def _levels_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"), key=lambda path: path.name.lower())


def own_levels() -> list[Path]:
    return _levels_in(own_folder())


def chapters() -> dict[str, list[Path]]:
    """The campaign's levels in the order of play, by chapter."""
    names = json.loads((bundled("assets") / "campaign.json").read_bytes())
    return {title: [bundled("levels") / f"{name}.json" for name in names[title]] for title in names}


def campaign() -> list[Path]:
    return [path for chapter in chapters().values() for path in chapter]


def is_bundled(path: Path) -> bool:
    return path.resolve().parent == bundled("levels").resolve()


def find_level(name: str | os.PathLike[str]) -> Path:
    """The file meant by a path, or by the name of a bundled level or one of the player's own."""
    text = os.fspath(name)
    if os.path.isfile(path := os.path.expanduser(text)):  # noqa: PTH111, PTH113 - these never raise
        return Path(path)
    if path.lower().endswith(".json") and Path(text).name != text:
        raise LevelError(text, [Problem((), "there is no such file")])
    known = {path.stem.lower(): path for path in own_levels() + _levels_in(bundled("levels"))}
    # `wall.json` may mean the player's copy, but a mistyped path must not silently open the bundled level.
    known_files = {path.name.lower(): path for path in own_levels()}
    if found := known.get(text.lower()) or known_files.get(text.lower()):
        return found
    if os.path.isfile(f"{path}.json"):  # noqa: PTH113
        return Path(f"{path}.json")
    remedy = suggestion(Path(text).stem, sorted(known))
    raise LevelError(text, [Problem((), f"there is no such file or level; {remedy}")])


def shadowed(name: str) -> Path | None:
    """The player's own level of that name, where the name means a bundled one."""
    own = next((path for path in own_levels() if path.stem.lower() == name.lower()), None)
    return own if own and is_bundled(find_level(name)) else None


def load_level(name: str | os.PathLike[str]) -> Level:
    """Load a level by path or by name. Raises LevelError, which lists everything that is wrong."""
    return read_level(find_level(name))
