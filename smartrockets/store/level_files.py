"""The way from a run file back to its level's file. Run files are shared, so they hold no absolute path."""

import os
from contextlib import suppress
from pathlib import Path

from smartrockets.errors import printable
from smartrockets.files import atomic, data_folder, file_stem
from smartrockets.level import archive
from smartrockets.level.sources import find_source, source_of
from smartrockets.store.ownership import signature

_NOTED = "noted:"


def _note(name: str) -> Path:
    return data_folder() / "runs" / "levels" / file_stem(name)


def source_for(level_file: Path | None, run_file: Path) -> str:
    """A portable name for the file or, if that would not find it, the name of a note in the data folder."""
    source = printable(source_of(level_file, run_file))
    if level_file is None or find_source(source, run_file) == level_file.resolve():
        return source
    with suppress(OSError):
        place = os.fsencode(level_file.resolve())
        name = signature(place)[:16]
        if not _note(name).exists():
            with atomic(_note(name)) as file:
                file.write(place)
        return f"{_NOTED}{name}/{source}"
    return source


def level_file_of(source: str, run_file: Path) -> Path | None:
    if source.startswith(_NOTED):
        name, _, source = source.removeprefix(_NOTED).partition("/")
        with suppress(OSError):
            path = Path(os.fsdecode(_note(name).read_bytes()))
            if archive.exists(path):
                return path
    return find_source(source, run_file)
