"""The player's pilots, and what the game remembers about each."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel

from smartrockets.controllers.pilot import hangar
from smartrockets.controllers.pilot.hangar import KeptPilot
from smartrockets.controllers.pilot.pilot import MAX_NAME, Look, Pilot, Record
from smartrockets.errors import InputError
from smartrockets.files import data_folder, digest, unused_path
from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.picture.hulls import COLORS, HULLS
from smartrockets.store.versioned import VERSION, SharedFile

_NAMES = "Amy", "Bessie", "Chuck", "Dot", "Ezra", "Fern", "Gus", "Hal", "Ida", "Juno", "Kit", "Lux"


class Log(BaseModel):
    """What does not travel with a pilot's file."""

    tests: list[float] = []
    """The share of the school's test levels on which it arrived, at each test."""
    least_wall: int | None = None
    """That has stumped it, in px."""
    record_level: str = ""
    """The level that holds that record, as the text of its file."""
    exams: Record = Record()
    """Those of a bundled pilot, whose file cannot take them."""
    rematches: int = 0
    """How often it has gone back to school on a level that stumped it."""
    graduated: bool = False
    """It has stayed until it could fly such a level."""


class _Logbook(BaseModel):
    version: int = VERSION
    pilots: dict[str, Log] = {}


def _key(kept: KeptPilot) -> str:
    return f"{'bundled' if kept.bundled else 'own'}/{digest(kept.path.name)}"


class Roster:
    """Every change is on disk at once. A file that fails raises InputError or OSError."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._logbook = SharedFile(data_folder() / "logbook.json", _Logbook, warn)

    def log(self, kept: KeptPilot) -> Log:
        return self._logbook.value.pilots.get(_key(kept), Log())

    def note(self, kept: KeptPilot, **entries: object) -> None:
        def edit(logbook: _Logbook) -> None:
            logbook.pilots[_key(kept)] = logbook.pilots.get(_key(kept), Log()).model_copy(update=entries)

        self._logbook.update(edit)

    def keep(self, pilot: Pilot) -> KeptPilot:
        """Add a pilot, under a name that no other has."""
        pilot = pilot.but(name=_unused_name(pilot.name))
        kept = KeptPilot(hangar.keep_pilot(pilot), pilot)
        self.note(kept, **dict(Log()))  # an earlier pilot may have had this file name
        return kept

    def keep_anew(self, pilot: Pilot) -> KeptPilot:
        """Add a pilot, with a look that few others have."""
        return self.keep(pilot.but(look=_rare_look()))

    def copy(self, kept: KeptPilot) -> KeptPilot:
        copy = self.keep_anew(hangar.read_pilot(kept.path))
        self.note(copy, tests=self.log(kept).tests, graduated=self.log(kept).graduated)
        return copy

    def take_in(self, path: Path) -> KeptPilot:
        """Import a file. A pilot that is here already is not added twice."""
        pilot = hangar.read_pilot(path)
        return next((kept for kept in hangar.hangar() if kept.pilot == pilot), None) or self.keep(pilot)

    def change(self, kept: KeptPilot, edit: Callable[[Pilot], Pilot]) -> KeptPilot:
        """Edit the pilot as its file is now."""
        if kept.bundled:
            raise InputError("A pilot that comes with the game stays as it is. Copy it first.")
        pilot = edit(hangar.read_pilot(kept.path))
        hangar.save_pilot(pilot, kept.path)
        return KeptPilot(kept.path, pilot)

    def with_exams(self, kept: KeptPilot, pilot: Pilot) -> Pilot:
        """The pilot with its whole record, wherever that is kept."""
        if not kept.bundled:
            return pilot
        return pilot.but(record=self.log(kept).exams.but(flights=pilot.record.flights))

    def enter_exam(self, kept: KeptPilot, flight: PilotFlight) -> None:
        if kept.bundled:
            self.note(kept, exams=flight.entered_in_record(self.with_exams(kept, flight.pilot)).record)
        else:
            self.change(kept, flight.entered_in_record)

    def rename(self, kept: KeptPilot, name: str) -> KeptPilot:
        return self.change(kept, lambda pilot: pilot.but(name=_unused_name(name, kept.path)))

    def export(self, kept: KeptPilot) -> Path:
        pilot = hangar.read_pilot(kept.path)
        path = unused_path(data_folder() / "exports", pilot.name, hangar.SUFFIX)
        hangar.save_pilot(pilot, path)
        return path

    def delete(self, kept: KeptPilot) -> None:
        kept.path.unlink(missing_ok=True)


def _taken_names(but_for: Path | None = None) -> set[str]:
    return {kept.pilot.name.casefold() for kept in hangar.hangar() if kept.pilot and kept.path != but_for}


def fresh_name() -> str:
    taken = _taken_names()
    return next((name for name in _NAMES if name.casefold() not in taken), _unused_name("Pilot"))


def _unused_name(wanted: str, but_for: Path | None = None) -> str:
    """Commands find a pilot by its name, so a second Ann becomes Ann 2, and a second Ann 2 becomes Ann 3."""
    name, taken = wanted.strip()[:MAX_NAME] or "Pilot", _taken_names(but_for)
    stem, _, last = name.rpartition(" ")
    if not (stem and last.isdecimal()):
        stem = name
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem[: MAX_NAME - 10]} {number}"
    return name


def _rare_look() -> Look:
    looks = [kept.pilot.look for kept in hangar.hangar() if kept.pilot]
    colors, hulls = [look.color for look in looks], [str(look.hull) for look in looks]
    return Look().but(color=min(COLORS, key=colors.count), hull=min(HULLS, key=hulls.count))
