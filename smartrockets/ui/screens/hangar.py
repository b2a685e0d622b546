"""The hangar: the player's pilots, flying any level."""

import random
from functools import partial
from pathlib import Path

from smartrockets.controllers.pilot.hangar import KeptPilot, hangar
from smartrockets.controllers.pilot.pilot import Pilot, Record
from smartrockets.game.latest import Latest
from smartrockets.game.pilots.flights import PilotFlight, Rival, unseen_level
from smartrockets.game.pilots.schooling import recruit
from smartrockets.level import Level
from smartrockets.level.reader import read_level
from smartrockets.memo import Memo
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT
from smartrockets.training.syllabus import EXAM_TIME
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, LEFT, RIGHT
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.frame import Frame, Page
from smartrockets.ui.panels.gauges import Reading, has_goals
from smartrockets.ui.panels.level_list import LevelList
from smartrockets.ui.panels.pilots.crew import Crew
from smartrockets.ui.panels.pilots.field import FlightField
from smartrockets.ui.panels.pilots.mind import MindPanel
from smartrockets.ui.panels.pilots.profile import profile
from smartrockets.ui.panels.pilots.standings import standings
from smartrockets.ui.panels.playback import SPEED_CONTROLS_WIDTH, speed_controls
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.race import RaceScreen
from smartrockets.ui.screens.school import SchoolScreen
from smartrockets.ui.widgets.banner import Action, action_row
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.dialog import Answers, Dialog
from smartrockets.ui.widgets.headings import Stat, shortened

_MIND = keys.INSPECT._replace(help="See its mind")
_NO_RECORD = Record()
_ANOTHER = keys.NEXT._replace(help="A level that nobody has seen")
_RACE = keys.RACE._replace(help="Race it yourself")


def open_pilot(navigator: Navigator, path: Path) -> None:
    """Import a pilot's file, and show it in the hangar, in the place of the screens that are open."""
    kept = navigator.services.roster.take_in(path)
    navigator.close_down_to(0, then=partial(navigator.open, HangarScreen, kept))


def _fly(pilots: tuple[Pilot, ...], level: Level) -> list[PilotFlight]:
    return [PilotFlight.of(pilot, level, _time_allowed(level)) for pilot in pilots]


def _time_allowed(level: Level) -> float:
    """A pilot has to find the way as well as fly it."""
    return max(level.flight_time, EXAM_TIME)


class HangarScreen(Screen):
    guide = (
        "A pilot looks around and chooses each thrust, so it can fly levels that it has never met. Train one "
        "at school, send it to any level, race it, or draw a level that stumps it. Drop a .pilot file on the "
        "window to import it."
    )

    def __init__(self, navigator: Navigator, chosen: KeptPilot | None = None) -> None:
        super().__init__(navigator)
        self._roster, self._levels = self.services.roster, LevelList(self.services.catalog.chapters(), "Fly")
        self.crew, self._field = Crew(), FlightField(self.preferences, self.sounds)
        self._flying, self._mind = Latest(_fly), Memo(MindPanel)
        self.flights: list[PilotFlight] = []
        self._examined: set[tuple[Path, Level]] = set()
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self.frame.page = "Pilot"
        self._another_level()
        self.uncovered()
        if chosen:
            self.crew.choose(chosen)

    def uncovered(self) -> None:
        self.stale = not self.jobs.done  # a school that was just left may still be saving
        self.crew.pilots = hangar()

    def _show(self, kept: KeptPilot) -> None:
        self.uncovered()
        self.crew.choose(kept)

    def _another_level(self) -> None:
        self._fly_on(unseen_level(random.randrange(10_000)), None)

    def _fly_on(self, level: Level, path: Path | None) -> None:
        self.level, self._path, self.flights = level, path, []
        self._field.fly([])

    def update(self, seconds: float) -> None:
        racers = [kept for kept in (self.crew.chosen, *self.crew.rivals) if kept.pilot]
        # Without their records, which an exam changes, and which must not start the flights again.
        pilots = tuple(kept.pilot.model_copy(update={"record": _NO_RECORD}) for kept in racers if kept.pilot)
        self.flights = self._flying.ask(pilots, self.level) or []
        ghosts = [flight.ghost for flight in self.flights]
        if mind := self._open_mind():
            ghosts[0] = mind.ghost or ghosts[0]
        self._field.fly(ghosts)
        before = self._field.clock
        self._field.update(self.controls.played(seconds))
        self._hail_the_winner(before)
        for kept, flight in zip(racers, self.flights):
            if self._field.clock >= flight.ghost.steps:
                self._enter_in_record(kept, flight)

    def _hail_the_winner(self, since: float) -> None:
        arrivals = [flight for flight in self.flights if flight.ghost.arrived]
        if arrivals and len(self.flights) > 1:
            pilot, ghost = min(arrivals, key=lambda flight: flight.ghost.flight.exact_steps[0])
            if since < ghost.steps <= self._field.clock:
                self._field.celebrate(
                    self.level, f"{shortened(pilot.name)} wins!", hulls.color_of(pilot.look)
                )

    def _open_mind(self) -> MindPanel | None:
        if self.frame.page != "Mind" or not self.flights:
            return None
        return self._mind(self.flights[0].pilot, self.level, _time_allowed(self.level))

    def _enter_in_record(self, kept: KeptPilot, flight: PilotFlight) -> None:
        if (kept.path, self.level) not in self._examined:
            self._examined.add((kept.path, self.level))
            with self.notices.reporting("warning"):
                self._roster.enter_exam(kept, flight)
            self.uncovered()

    def show(self, ui: Ui, area: Rect) -> None:
        frame, field = self.frame, self._field
        self.crew.show(ui, area.cut_bottom(9.5 * UNIT).inset(UNIT, 0).cut_top(8.5 * UNIT))
        with frame.field(ui, area, self.level) as rect, field.showing(ui, rect, self.level):
            if ui.paint.on:
                field.stage.draw(ui, self._ships(field.stage.camera.scale))
        frame.header(ui, "Hangar", self._stats())
        if self.flights and has_goals(self.level):
            pilot = self.flights[0].pilot
            frame.gauges(ui, Reading(field.status, pilot.name, hulls.color_of(pilot.look)))
        frame.drawer(ui, self._pages())
        self._bottom_row(ui)
        if len(self.flights) > 1:
            standings(ui, frame.card, field, self.flights)

    def _ships(self, scale: float) -> Marks:
        clock = self._field.clock
        ships = [hulls.flying_ship(pilot.look, ghost, clock, scale) for pilot, ghost in self.flights]
        if mind := self._open_mind():
            ships[0] = mind.marks(clock, scale)
        return m.joined(*reversed(ships))

    def _stats(self) -> list[Stat]:
        stats = [("Level", shortened(self.level.name, 28), theme.TEXT)]
        if self.flights:
            pilot, ghost = self.flights[0].pilot, self._field.ghosts[0]
            stats.append((shortened(pilot.name), self._field.standing(ghost), hulls.color_of(pilot.look)))
        return stats

    def _bottom_row(self, ui: Ui) -> None:
        new, imported = self.frame.bar(ui, 26 * UNIT, LEFT).columns(2, UNIT / 2)
        if button(ui, new, "New pilot", look="primary", tip="It knows nothing yet, and goes to school"):
            self._to_school(recruit(self._roster))
        if button(ui, imported, "Import…", look="bare"):
            self._ask_to_import()
        if speed_controls(ui, self.frame.bar(ui, SPEED_CONTROLS_WIDTH, CENTER), self.controls):
            self._field.clock += 1
        another, race = self.frame.bar(ui, 34 * UNIT, RIGHT).columns(2)
        if button(ui, another, "Another level", _ANOTHER, look="bare"):
            self._another_level()
        if button(ui, race, "Race it yourself", _RACE, look="bare") and self.flights:
            rivals = [Rival(pilot.name, ghost, pilot.look) for pilot, ghost in self.flights]
            self.navigator.open(RaceScreen, self.level.but(flight_time=_time_allowed(self.level)), rivals)

    def _pages(self) -> dict[str, Page]:
        return {
            "Pilot": Page(self._pilot_page),
            "Mind": Page(self._mind_page, _MIND),
            "Levels": Page(self._levels_page),
        }

    def _pilot_page(self, ui: Ui, rows: Rect) -> None:
        profile(ui, rows, self._roster, self.crew.chosen, self.uncovered)
        self._actions(ui, rows, self.crew.chosen)

    def _mind_page(self, ui: Ui, rows: Rect) -> None:
        if mind := self._open_mind():
            mind.show(ui, rows, self._field.clock)
        elif self.crew.chosen.pilot:
            ui.paint.text(rows.cut_top(3 * UNIT), "The pilot is flying.", theme.MUTED)

    def _levels_page(self, ui: Ui, rows: Rect) -> None:
        if path := self._levels.show(ui, rows, self._path):
            self._fly_on(read_level(path), path)

    def _actions(self, ui: Ui, rows: Rect, kept: KeptPilot) -> None:
        readable = kept.pilot is not None and not self.stale
        navigator, deletable = self.navigator, not (self.stale or kept.bundled)
        filing = [
            Action("Copy", lambda: self._show(self._roster.copy(kept)), enabled=readable),
            Action("Export", partial(self._export, kept), enabled=readable),
            Action("Delete", partial(self._ask_to_delete, kept), enabled=deletable),
        ]
        stump = Action("Stump it in the editor", partial(opening.stump, navigator, kept), enabled=readable)
        school = Action("Send it to school", partial(self._ask_about_school, kept), enabled=readable)
        for actions in (filing, [stump], [school]):
            action_row(ui, rows.cut_bottom(4.5 * UNIT, UNIT / 2), actions, UNIT / 2)
        if self.stale:
            ui.paint.text(rows.cut_bottom(3 * UNIT), "Finishing the last lesson, and saving.", theme.WARNING)

    def _export(self, kept: KeptPilot) -> None:
        self.notices.tell(f"Wrote {self._roster.export(kept)}")

    def _to_school(self, kept: KeptPilot) -> None:
        self._show(kept)
        self.navigator.open(SchoolScreen, kept)

    def _ask_about_school(self, kept: KeptPilot) -> None:
        answers: Answers = {
            "Send a copy": lambda: self._to_school(self._roster.copy(kept)),
            "Send this one": partial(self._to_school, kept),
        }
        if kept.bundled:
            answers["Send a copy"]()
        else:
            message = "School changes a pilot for good. Send a copy, and you can race the two afterwards."
            self.navigator.ask(Dialog("Back to school?", message, answers))

    def _ask_to_delete(self, kept: KeptPilot) -> None:
        def delete() -> None:
            self._roster.delete(kept)
            self.uncovered()

        name = kept.pilot.name if kept.pilot else kept.path.name
        message = f"“{name:.80}” will be gone for good."
        self.navigator.ask(Dialog("Delete this pilot?", message, {"Delete": delete}))

    def _ask_to_import(self) -> None:
        def take_in(typed: str) -> None:
            self._show(self._roster.take_in(_typed_path(typed)))

        message = "Drop a .pilot file on this window at any time, or give its path here."
        self.navigator.ask(Dialog.for_text("Import a pilot", message, "", "Import", take_in))


def _typed_path(text: str) -> Path:
    """A file manager may put quotes round a path that it copies."""
    path = Path(text.strip().strip("\"'"))
    return path.expanduser() if path.parts[:1] == ("~",) else path
