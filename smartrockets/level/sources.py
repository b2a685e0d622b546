"""How stored files name a level: in progress, in preferences, and as the `source` of a run."""

import os
from functools import cache
from pathlib import Path, PureWindowsPath

from smartrockets.files import bundled, digest
from smartrockets.level import archive, library
from smartrockets.level.model import Level
from smartrockets.level.writer import level_text


def bundled_key(path: Path) -> str:
    return f"{_bundled_pack(path.resolve().parent)}/{path.stem}"


@cache
def _bundled_pack(folder: Path) -> str:
    within = folder.relative_to(bundled("levels").resolve())
    # The lessons are stored as "campaign", which is where players' stars and settings already are.
    return within.as_posix() if within.parts else "campaign"


def progress_key(level: Level, path: Path | None) -> str:
    """A bundled level is known by name. Any other is known by its content, so an edit starts afresh."""
    if path and library.is_bundled(path):
        return bundled_key(path)
    return "own/" + digest(level_text(level.without_words().model_copy(update={"pieces": ()})))


def settings_key(path: Path) -> str:
    return bundled_key(path) if library.is_bundled(path) else path.resolve().as_uri()


def _homes() -> dict[str, Path]:
    return {"bundled:": bundled("levels"), "own:": library.own_folder()}


def source_of(level: Path | None, run_file: Path) -> str:
    """A name for a level's file that tells nothing of this machine, to keep in a run. Empty for no file."""
    if level is None:
        return ""
    path = level.resolve()
    for prefix, home in _homes().items():
        if path.is_relative_to(home.resolve()):
            return prefix + path.relative_to(home.resolve()).as_posix()
    folder = (archive.zip_around(path) or path).parent
    beside = run_file.resolve().parent
    # The way down from a folder that holds the whole home folder would spell out its owner's name.
    shared = next((each for each in (beside, *beside.parents) if folder.is_relative_to(each)), None)
    if shared is None or shared in Path.home().resolve().parents or not _is_near(folder, shared, beside):
        return path.relative_to(folder).as_posix()
    return Path(os.path.relpath(path, beside)).as_posix()


def _is_near(folder: Path, shared: Path, beside: Path) -> bool:
    """Whether the level's folder is below the run's, above it, or next to it."""
    return shared in (beside, folder) or shared == beside.parent == folder.parent


def find_source(source: str, run_file: Path) -> Path | None:
    """The file that a `source` names, if it is here. The first release stored absolute paths."""
    candidates = [run_file.parent / source]
    for prefix, home in _homes().items():
        if source.startswith(prefix):
            candidates = [home / source.removeprefix(prefix)]
    old = PureWindowsPath(source)  # it reads either kind of path
    if old.root and old.parent.name == "levels":  # the game or its data folder has moved since
        candidates += [home / old.name for home in _homes().values()]
    return next((path.resolve() for path in candidates if archive.exists(path)), None)
