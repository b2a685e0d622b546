"""The packs on offer while the game is open, as chapters, and the stars won in each."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from smartrockets.game.journey import Chapter, Journey, chapters_of
from smartrockets.game.progress import Progress, Record
from smartrockets.game.stars import NO_STARS, goals
from smartrockets.level import LevelError, library
from smartrockets.level.pack import Pack, is_same, read_pack
from smartrockets.level.reader import read_level
from smartrockets.level.sources import progress_key


class Catalog:
    """The library's packs, and those that were opened from elsewhere."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._visiting: list[Path] = []

    @cached_property
    def journey(self) -> Journey:
        return Journey(self._progress)

    def chapters(self) -> list[Chapter]:
        """The missions, the lessons, and then the player's own."""
        others = [pack for pack in self.packs() if not library.is_bundled(pack.path)]
        return [*self.journey.chapters, *(chapter for pack in others for chapter in chapters_of(pack))]

    def packs(self) -> list[Pack]:
        """As they are on disk now."""
        return [*library.all_packs(), *map(read_pack, self._visiting)]

    def add(self, pack: Pack) -> None:
        path = pack.path.resolve()
        if all(path != known.path.resolve() for known in self.packs()):
            self._visiting.append(path)

    def remove(self, pack: Pack) -> None:
        self._visiting.remove(pack.path)

    def is_visiting(self, pack: Pack) -> bool:
        return pack.path in self._visiting

    def pack_of(self, level: Path) -> Pack | None:
        """The pack that a level is in. If it was not on offer, it is from now on."""
        pack = next((pack for pack in self.packs() if pack.place_of(level) is not None), None)
        if pack is None and (pack := library.pack_around(level)):
            self.add(pack)
        return pack

    def chapter_opened_by(self, level: Path | None) -> Chapter | None:
        """The chapter of which a level is the first."""
        return next(
            (each for each in self.chapters() if each.levels and is_same(each.levels[0], level)), None
        )

    def level_after(self, level: Path) -> Path | None:
        """The next in its pack that loads."""
        pack = self.pack_of(level)
        if pack is None or (place := pack.place_of(level)) is None:
            return None
        for path in pack.levels[place + 1 :]:
            with suppress(LevelError):
                read_level(path)
                return path
        return None


def _won(record: Record | None) -> int:
    return sum(record.stars) if record else 0


class StarTotals:
    """A bundled level offers all three. Any other must be read, so packs are counted a little at a time."""

    def __init__(self, progress: Progress, journey: Journey, others: Sequence[Path] = ()) -> None:
        self._progress, self._waiting = progress, list(reversed(others))
        self._counts = {path: (_won(journey.record(path)), len(NO_STARS)) for path in journey.levels}

    def count_for(self, seconds: float) -> None:
        deadline = time.thread_time() + seconds
        while self._waiting and time.thread_time() < deadline:
            path = self._waiting.pop()
            self._counts[path] = self._count(path)

    def _count(self, path: Path) -> tuple[int, int]:
        try:
            level = read_level(path)
        except LevelError:
            return 0, 0
        record = self._progress.get(progress_key(level, path))
        return _won(record), sum(goal is not None for goal in goals(level))

    def of(self, levels: list[Path]) -> tuple[int, int] | None:
        """The stars won and the stars offered; None until all those levels are counted."""
        if levels and levels[-1] not in self._counts:
            return None
        counts = [self._counts[path] for path in levels]
        return sum(won for won, _ in counts), sum(offered for _, offered in counts)
