"""Finding levels and packs: the bundled ones, the player's own, and those named by a path."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from smartrockets.errors import suggestion
from smartrockets.files import bundled, data_folder, unused_path, write_text
from smartrockets.level import archive, manifest
from smartrockets.level.model import Level
from smartrockets.level.pack import (
    Pack,
    folded,
    is_hidden,
    natural_order,
    read_loose_levels,
    read_pack,
    refuse_if_empty,
)
from smartrockets.level.problems import LevelError
from smartrockets.level.reader import read_level, read_text
from smartrockets.level.sharing import is_shared, shared_level
from smartrockets.level.writer import level_text

OWN = "Your levels"

Name = str | os.PathLike[str]
AnyLevel = Level | Name
"""A level, its path, its name, or the text that shares it."""

# Unlike Path's methods, these take any text without raising.
_is_file, _is_folder = os.path.isfile, os.path.isdir


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - this never raises


def own_folder() -> Path:
    return data_folder() / "levels"


@cache
def lessons() -> Pack:
    return read_loose_levels(bundled("levels"), "lessons")


def own_pack() -> Pack:
    """The levels that lie loose in the player's folder."""
    return read_loose_levels(own_folder(), OWN)


def _packs_in(folder: Path) -> list[Pack]:
    paths = (path for path in sorted(folder.glob("*"), key=natural_order) if not is_hidden(path.name))
    return [read_pack(path) for path in paths if _is_folder(path) or archive.is_zip(path)]


@cache
def bundled_packs() -> tuple[Pack, ...]:
    return lessons(), *_packs_in(bundled("levels"))


def all_packs() -> list[Pack]:
    """The bundled packs, the player's loose levels, and the packs in the player's folder."""
    return [*bundled_packs(), own_pack(), *_packs_in(own_folder())]


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("levels").resolve())


def is_read_only(path: Path) -> bool:
    """Whether edits to the level there must be saved as a copy."""
    return is_bundled(path) or archive.zip_around(path) is not None


def _pack_at(path: Path) -> Pack:
    if path.resolve() == bundled("levels").resolve():
        return lessons()
    return own_pack() if path.resolve() == own_folder().resolve() else read_pack(path)


def _pack_named(text: str) -> Pack | None:
    path = _path(text)
    if text and (_is_folder(path) or archive.is_zip(path)):
        return _pack_at(path)
    wanted = folded(text).rstrip("/")
    for pack in all_packs():
        file_names = () if pack.path == bundled("levels") else (pack.path.name, pack.path.stem)
        if wanted in map(folded, (pack.name, *file_names)):
            return pack
    return None


def find_pack(name: Name) -> Pack | None:
    """The pack meant by a path or a name; None where a level is meant, or nothing. Raises LevelError."""
    text = os.fspath(name)
    path = _path(text)
    if archive.exists(path) and not archive.is_zip(path):
        is_manifest = path.name.lower() == manifest.FILE_NAME and manifest.read_manifest(path)[0] is not None
        pack = _pack_at(archive.zip_around(path) or path.parent) if is_manifest else None
    elif _loose_or_bundled(text) or _is_file(f"{path}.json"):
        pack = None
    else:
        pack = _pack_named(text)
    if pack:
        refuse_if_empty(pack)
    return pack


def pack_around(level: Path) -> Pack | None:
    """The zip that a level is in, or its folder if that has a `pack.json`."""
    if around := archive.zip_around(level):
        return read_pack(around)
    return _pack_at(level.parent) if _is_file(level.with_name(manifest.FILE_NAME)) else None


def _loose_or_bundled(name: str) -> Path | None:
    """`wall.json` may mean the player's copy, but a mistyped path must not open the bundled level."""
    in_bundled = (path for pack in bundled_packs() for path in pack.levels)
    found = next((path for path in in_bundled if folded(path.stem) == folded(name)), None)
    return found or next(iter(own_pack().named(name)), None)


def _bundled_with_title(text: str) -> Path | None:
    """By the name that the game shows, with spaces or with underscores."""
    wanted = folded(text.replace("_", " "))
    paths = (path for pack in bundled_packs() for path in pack.levels)
    return next((path for path in paths if folded(read_level(path).name) == wanted), None)


def _in_a_pack(text: str) -> list[Path]:
    """The levels meant by `PACK/LEVEL`, or by a bare name in any of the player's packs."""
    parts = text.replace("\\", "/").split("/")
    if len(parts) == 1:
        return [path for pack in _packs_in(own_folder()) for path in pack.named(text)]
    path = _path("/".join(parts))
    if around := archive.zip_around(path):
        pack, rest = read_pack(around), path.relative_to(around).as_posix()
    elif not _is_folder(parts[0]) and (named := _pack_named(parts[0])):
        pack, rest = named, "/".join(parts[1:])
    else:
        return []
    refuse_if_empty(pack)
    if found := pack.named(rest):
        return found
    remedy = suggestion(Path(rest).stem, [path.stem for path in pack.levels])
    raise LevelError.saying(text, f"the pack has no such level; {remedy}")


def find_level(name: Name) -> Path:
    """The file meant by a path, by `PACK/LEVEL`, or by a level's name alone. Raises LevelError."""
    text = os.fspath(name)
    path = _path(text)
    if pack := find_pack(text):
        first = f"{text.rstrip('/')}/{pack.levels[0].relative_to(pack.path).as_posix()}"
        raise LevelError.saying(text, f'this is a pack; name one of its levels, such as "{first}"')
    if archive.exists(path):
        return path
    if found := _loose_or_bundled(text):
        return found
    if _is_file(f"{path}.json"):
        return Path(f"{path}.json")
    match _in_a_pack(text):
        case [only]:
            return only
        case [first_match, second_match, *_]:
            raise LevelError.saying(text, f'this could be "{first_match}" or "{second_match}"; give the path')
    if ".zip" in text.lower() or (text.lower().endswith(".json") and Path(text).name != text):
        raise LevelError.saying(text, "there is no such file")
    if found := _bundled_with_title(text):
        return found
    known = {folded(each.stem) for pack in all_packs() for each in pack.levels}
    raise LevelError.saying(
        text, f"there is no such file or level; {suggestion(Path(text).stem, sorted(known))}"
    )


def shadowed(name: str) -> Path | None:
    """The player's own level of that name, where the name means a bundled one."""
    own = next((path for path in own_pack().levels if folded(path.stem) == folded(name)), None)
    return own if own and is_bundled(find_level(name)) else None


def is_shared_text(name: Name) -> bool:
    """Whether a LEVEL is the level itself, as `share` writes it, and not the name of one."""
    return isinstance(name, str) and is_shared(name) and not _is_file(name)


def file_of(name: Name) -> Path | None:
    """None for shared text, which has no file."""
    return None if is_shared_text(name) else find_level(name)


def load_level(level: AnyLevel) -> Level:
    """Load a level by path, by name or from shared text. Raises LevelError, which lists all that is wrong."""
    if isinstance(level, Level):
        return level
    path = file_of(level)
    return read_level(path) if path else shared_level(os.fspath(level))


def expand(names: Iterable[Name]) -> list[str]:
    """The names, with each pack replaced by its levels. `load_level` takes each of the results."""
    levels: list[str] = []
    for name in names:
        pack = find_pack(name)
        levels += map(str, pack.levels) if pack else [os.fspath(name)]
    return levels


def keep(level: Level) -> Path:
    """Put a level among the player's own, unless it is there already."""
    text = level_text(level)
    for path in own_pack().levels:
        with suppress(LevelError):
            if read_text(path) == text:
                return path
    write_text(path := unused_path(own_folder(), level.name, ".json"), text)
    return path
