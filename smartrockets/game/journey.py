"""The path through the game: the bundled missions in order, with lessons beside them."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from smartrockets.game.progress import Progress, Record
from smartrockets.level import library
from smartrockets.level.pack import Pack, is_same
from smartrockets.level.sources import bundled_key

BESIDE = {
    "first_light": ("open", "How does a swarm learn to fly?"),
    "switchback": ("wall", "How do blind rockets get round rock?"),
    "mirage": ("cup", "Why does a dead end hold a swarm?"),
    "sandstorm": ("short_fuse", "How long can a rocket keep going?"),
    "riptide": ("needle", "How does a swarm find a gap?"),
    "sluice": ("backtrack", "Why do they pile up, and not go round?"),
    "ski_jump": ("pinball", "Why do children miss the bounce?"),
    "bank_shot": ("butterfly", "Why does a small tilt change so much?"),
    "crossroads": ("eight", "What leads a swarm from ring to ring?"),
    "lodestone": ("slingshot", "What does a pull do to a swarm?"),
    "closing_time": ("airlock", "Can a swarm learn to wait for a door?"),
    "two_birds": ("gullet", "How is a long way learnt, turn by turn?"),
    "pothole": ("weeds", "How does a dead end take over a swarm?"),
    "three_throats": ("sidestep", "What lures them into a trap?"),
    "fishhook": ("spiral", "Can they turn away with no beacon?"),
    "lottery": ("amnesia", "What does elitism do?"),
    "windfall": ("freeze", "What does mutation do?"),
    "sinker": ("feather", "How is a soft landing learnt?"),
    "crosscut": ("crosswind", "Can a gale be crossed with no fan?"),
    "keycard": ("dungeon", "What if the swarm knew about keys?"),
    "honeytrap": ("vines", "What do two parents give a child?"),
    "patrol": ("trench", "How are gains kept on a long way?"),
    "inside_job": ("vault", "Where to go, and when?"),
    "ratchet": ("maze", "How is the right fork found?"),
    "clockwork": ("windmills", "Can timing be inherited?"),
    "boomerang": ("pedigree", "Could you lead them out by hand?"),
    "doldrums": ("fumes", "How little thrust will do?"),
}
"""For a mission, the lesson that explains what the player meets there, and the question that it answers."""


class Chapter(NamedTuple):
    pack: Pack
    title: str
    levels: list[Path]
    log: str
    """Its entry in the flight log, if it has one."""


class SideLesson(NamedTuple):
    path: Path
    question: str


def chapters_of(pack: Pack) -> list[Chapter]:
    """A pack with no levels still has one, in which to say why."""
    untitled = "More" if len(pack.chapters) > 1 else pack.title
    chapters = pack.chapters or {"": []}
    return [
        Chapter(pack, title or untitled, levels, pack.log.get(title, ""))
        for title, levels in chapters.items()
    ]


class Journey:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        lessons, missions = library.bundled_packs()
        self.missions, self.lessons = list(missions.levels), list(lessons.levels)
        self.levels = [*self.missions, *self.lessons]
        self.mission_chapters = chapters_of(missions)
        self.chapters = [*self.mission_chapters, *chapters_of(lessons)]

    @cached_property
    def _keys(self) -> dict[Path, str]:
        return {path: bundled_key(path) for path in self.levels}

    def record(self, level: Path) -> Record | None:
        return self._progress.get(self._keys[level])

    def find(self, level: Path | None) -> Path | None:
        """The level as the journey lists it, if it is a bundled one."""
        return next((path for path in self.levels if is_same(path, level)), None)

    def lesson_beside(self, mission: Path) -> SideLesson | None:
        if mission not in self.missions or mission.stem not in BESIDE:
            return None
        name, question = BESIDE[mission.stem]
        return SideLesson(next(path for path in self.lessons if path.stem == name), question)

    def chapter_won_with(self, mission: Path) -> Chapter | None:
        """The mission's chapter, if all of it is won."""
        chapter = next(each for each in self.mission_chapters if mission in each.levels)
        return None if self._first_not_won(chapter.levels) else chapter

    def next_mission(self, last_played: Path | None) -> Path | None:
        """The first still to be won: from the mission played last, or else from the farthest that is won."""
        won = [place for place, path in enumerate(self.missions) if self.record(path)]
        last = self.find(last_played)
        start = self.missions.index(last) if last in self.missions else max(won, default=0)
        return self._first_not_won(self.missions[start:] + self.missions[:start])

    def next_up(self, last_played: Path | None) -> Path | None:
        """A lesson comes up only once every mission is won. None once those are won too."""
        return self.next_mission(last_played) or self._first_not_won(self.lessons)

    def _first_not_won(self, levels: list[Path]) -> Path | None:
        return next((path for path in levels if not self.record(path)), None)

    @property
    def finished(self) -> bool:
        """The last mission is won. None is locked, so others may be left."""
        return self.record(self.missions[-1]) is not None
