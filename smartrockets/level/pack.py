"""A pack: the levels of a folder or a zip, in their order of play."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Self

from smartrockets.errors import InputError
from smartrockets.level import archive, manifest
from smartrockets.level.manifest import Manifest, read_manifest
from smartrockets.level.problems import LevelError, Problem

MAX_LEVELS = 1_000

Chapters = dict[str, list[Path]]


def folded(name: str) -> str:
    """A name as it is compared: in any letter case, with either slash, however its accents are stored."""
    return unicodedata.normalize("NFC", name.strip().replace("\\", "/")).casefold()


def is_same(path: Path, other: Path | None) -> bool:
    """However the two are spelt. Their names are compared first, since resolving is slow."""
    return other is not None and path.name == other.name and path.resolve() == other.resolve()


def natural_order(path: Path) -> list[list[str | int]]:
    """A sort key that puts `2_x` before `10_x`, and `a` before `a-2`."""
    return [_runs(name) for name in (*path.parts[:-1], path.stem)]


@lru_cache(maxsize=4096)
def _runs(name: str) -> list[str | int]:
    """Kept, since the levels of a pack share all their folders."""
    return [int(run) if place % 2 else run for place, run in enumerate(re.split(r"(\d{1,30})", folded(name)))]


@dataclass(frozen=True)
class Pack:
    name: str
    path: Path
    """The folder or the zip."""
    chapters: Chapters = field(default_factory=dict)
    """The levels, by their chapter's title. Those in no chapter have the title ""."""
    author: str = ""
    description: str = ""
    problems: tuple[Problem, ...] = ()
    """What is wrong with the pack itself. Its levels are not looked into."""
    log: dict[str, str] = field(default_factory=dict)
    """A sentence or two of story, by a chapter's title."""

    @classmethod
    def of(cls, name: str, levels: Iterable[Path], author: str = "") -> Self:
        """Levels from anywhere, gathered to be exported."""
        return cls(name, Path(), {"": list(levels)}, author)

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    @cached_property
    def levels(self) -> list[Path]:
        return [path for chapter in self.chapters.values() for path in chapter]

    def place_of(self, level: Path) -> int | None:
        """Where a level comes in the order of play."""
        return next((place for place, path in enumerate(self.levels) if is_same(path, level)), None)

    @cached_property
    def _names(self) -> dict[str, list[Path]]:
        """Each way to name a level: with any number of its folders, and with or without `.json`."""
        names: dict[str, list[Path]] = {}
        for path in self.levels:
            parts = path.relative_to(self.path).parts
            for start in range(len(parts)):
                name = folded("/".join(parts[start:]))
                for spelling in (name, name.removesuffix(".json")):
                    names.setdefault(spelling, []).append(path)
        return names

    def named(self, name: str) -> list[Path]:
        """The levels that a name may mean. One in a subfolder gives way to one above it."""
        found = self._names.get(str(PurePosixPath(folded(name))), [])
        depth = min((len(path.parts) for path in found), default=0)
        return [path for path in found if len(path.parts) == depth]


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _is_level(path: Path) -> bool:
    name = path.name.lower()
    is_json = name.endswith(".json") and not name.endswith(".schema.json")
    return is_json and not any(map(is_hidden, path.parts))


def read_pack(path: Path) -> Pack:
    """The pack in a zip, or in a folder and those below it. One that cannot be read has no levels."""
    name = path.stem if archive.is_zip(path) else path.resolve().name
    try:
        files = archive.files_in_zip(path) if archive.is_zip(path) else _files_below(path)
    except OSError as error:
        return _refused(name, path, f"cannot be read: {error.strerror}")
    except InputError as error:
        return _refused(name, path, str(error))
    pack = _assembled(name, path, files)
    if len(pack.levels) > MAX_LEVELS:
        return _refused(name, path, f"found {len(pack.levels):,} levels; the limit is {MAX_LEVELS:,}")
    return pack if pack.levels else _refused(name, path, "there are no levels in it (no .json files)")


def read_loose_levels(folder: Path, name: str) -> Pack:
    """The levels that lie in a folder itself, whose subfolders and zips are packs of their own."""
    return _assembled(name, folder, list(folder.glob("*.[jJ][sS][oO][nN]")))


def refuse_if_empty(pack: Pack) -> None:
    if not pack.levels:
        raise LevelError(str(pack.path), pack.problems or [Problem((), "there are no levels in it")])


def _refused(name: str, path: Path, reason: str) -> Pack:
    return Pack(name, path, problems=(Problem((), reason),))


def _files_below(folder: Path) -> list[Path]:
    files: list[Path] = []
    seen = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_hidden(name)]
        seen += len(folders) + len(names)
        if seen > archive.MAX_FILES:
            raise InputError(f"the folder holds more than the limit of {archive.MAX_FILES:,} files")
        files += [Path(parent, name) for name in names]
    return files


def _top_folder(files: list[Path]) -> Path:
    """The deepest folder that holds them all. Most zips wrap their files in one."""
    return Path(os.path.commonpath([file.parent for file in files])) if files else Path()


def _assembled(name: str, path: Path, files: list[Path]) -> Pack:
    levels = sorted((file for file in files if _is_level(file.relative_to(path))), key=natural_order)
    top = _top_folder(levels)
    details, problems = Manifest(), []
    for file in [file for file in levels if file.name.lower() == manifest.FILE_NAME]:
        found, faults = read_manifest(file)
        if found is not None:
            levels.remove(file)
        if found is not None and file.parent == top:
            details, problems = found, faults
    chapters, missing = _ordered(Pack(name, path, {"": levels}), details)
    missing += [
        Problem(("log",), f'the pack has no chapter "{title:.60}"', "warning")
        for title in details.log
        if title not in chapters
    ]
    problems = [Problem((manifest.FILE_NAME, *p.place), p.message, p.severity) for p in problems + missing]
    name = details.name.strip() or name
    return Pack(name, path, chapters, details.author, details.description, tuple(problems), details.log)


def _ordered(unordered: Pack, details: Manifest) -> tuple[Chapters, list[Problem]]:
    """The levels that the manifest lists, and then the rest, with a chapter for each of their folders."""
    chapters: Chapters = {}
    problems = []
    left = dict.fromkeys(unordered.levels)
    for title, names in (*details.chapters.items(), ("", details.order)):
        for name in names:
            if not (found := unordered.named(name)):
                place = "chapters" if title else "order"
                problems.append(Problem((place,), f'the pack has no level "{name:.60}"', "warning"))
            for path in found:
                if path in left:
                    del left[path]
                    chapters.setdefault(title, []).append(path)
    top = _top_folder(unordered.levels)
    for path in left:
        chapters.setdefault(" / ".join(path.parent.relative_to(top).parts), []).append(path)
    return chapters, problems
