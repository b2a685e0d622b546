"""The path through the game: the bundled lessons and missions, woven together."""

from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from smartrockets.game.progress import Progress, Record
from smartrockets.level import library
from smartrockets.level.pack import Pack, is_same
from smartrockets.level.sources import bundled_key


class Chapter(NamedTuple):
    pack: Pack
    title: str
    levels: list[Path]


def chapters_of(pack: Pack) -> list[Chapter]:
    """A pack with no levels still has one, in which to say why."""
    untitled = "More" if len(pack.chapters) > 1 else pack.title
    chapters = pack.chapters or {"": []}
    return [Chapter(pack, title or untitled, levels) for title, levels in chapters.items()]


@cache
def _woven() -> list[Chapter]:
    """The first chapters of both packs as one; then the others, spread evenly along the way.

    The missions come first, so that a newcomer begins with decisions.
    """
    lessons, missions = (chapters_of(pack) for pack in library.bundled_packs())
    opening = lessons[0]._replace(levels=[*missions[0].levels, *lessons[0].levels])
    placed = []
    for chapters in (lessons[1:], missions[1:]):
        placed += [(index / (len(chapters) - 1), chapter) for index, chapter in enumerate(chapters)]
    placed.sort(key=lambda entry: entry[0])
    return [opening, *(chapter for _, chapter in placed)]


class Journey:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.chapters = _woven()
        self.levels = [path for chapter in self.chapters for path in chapter.levels]

    @cached_property
    def _keys(self) -> dict[Path, str]:
        return {path: bundled_key(path) for path in self.levels}

    def record(self, level: Path) -> Record | None:
        return self._progress.get(self._keys[level])

    def is_mission(self, level: Path) -> bool:
        return level.parent.name == "missions"

    def place_of(self, level: Path | None) -> int | None:
        return next((place for place, path in enumerate(self.levels) if is_same(path, level)), None)

    def next_up(self, last_played: Path | None) -> Path | None:
        """The first level still to be won, from the one played last onward; None once all are."""
        start = self.place_of(last_played) or 0
        in_turn = self.levels[start:] + self.levels[:start]
        return next((path for path in in_turn if not self.record(path)), None)

    @property
    def finished(self) -> bool:
        """The last level is won. None is locked, so others may be left."""
        return self.record(self.levels[-1]) is not None
