"""Watching rockets learn a level."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.game.coach import loss
from smartrockets.game.level_session import LevelSession
from smartrockets.game.stars import NO_STARS, lost
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, LEFT, RIGHT
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.breeding.families import families_page
from smartrockets.ui.panels.breeding.frontier import FrontierPanel
from smartrockets.ui.panels.breeding.moment import BreedingMoment
from smartrockets.ui.panels.coach import LessonCoach, heat_message, trouble_message
from smartrockets.ui.panels.frame import Frame, Page
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.inspector import Inspection
from smartrockets.ui.panels.legend import legend
from smartrockets.ui.panels.lesson_menu import SWITCHES_WIDTH
from smartrockets.ui.panels.message import Message
from smartrockets.ui.panels.newcomer import Newcomer
from smartrockets.ui.panels.pilots.inspector import PilotInspection
from smartrockets.ui.panels.playback import run_controls, run_controls_width
from smartrockets.ui.panels.result_card import Onward
from smartrockets.ui.panels.run_pages import ChartsPage, MorePage
from smartrockets.ui.panels.run_result import RunResult
from smartrockets.ui.panels.run_settings import RunSettings
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.panels.views import Views
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.breeder import breeder_button
from smartrockets.ui.screens.champions import ChampionsScreen
from smartrockets.ui.screens.experiment import ExperimentScreen
from smartrockets.ui.screens.onward import onward
from smartrockets.ui.screens.race import RaceScreen
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.screens.side_by_side import SideBySideScreen
from smartrockets.ui.widgets.banner import Action
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.headings import Stat


class PlayScreen(SessionScreen):
    guide = (
        "Each rocket fires a fixed list of thrusts, its genes, unless it has a pilot. Those that end "
        "nearest the target breed, and children inherit a family colour. Gold rockets in rings are elites, "
        "copied unchanged; the blue one in a diamond is the champion so far. Click a rocket to inspect it. "
        "Drop a level file or a pack on the window to play it."
    )

    def __init__(
        self,
        navigator: Navigator,
        session: LevelSession,
        swarm: SwarmPanel | None,
        to_editor: Callable[[], None],
        open_file: Callable[[Path], None],
    ) -> None:
        super().__init__(navigator, session, swarm)
        self._to_editor, self._open_file = to_editor, open_file
        session.begin_play()
        self.swarm.audible = True
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self.views = Views(self.swarm)
        self.inspection: Inspection | None = None
        self._settings = RunSettings(session, navigator.ask)
        self._result = RunResult(self.services, session, self.swarm, self.sounds)
        self._onward = Onward()
        self._lesson = LessonCoach(session, self._open_settings)
        self._charts = ChartsPage(self.services, session, open_file)
        self._more = MorePage(self.services, session, self.views, open_file, navigator.ask)
        self.breeding = BreedingMoment(self.services, session)
        self._frontier = FrontierPanel(session, self.views)
        self._newcomer = Newcomer(self.preferences, session)

    def update(self, seconds: float) -> None:
        self._result.note_start()
        flying = 0 if self.breeding.showing else seconds
        self._frontier.update(flying)
        super().update(flying)
        self.breeding.update(seconds)
        run = self.session.background.run
        card = self._result.card
        if self._result.update():
            self.frame.offer("Result")
        if self._result.card is not card:
            self._onward = onward(self.navigator, self.session, self._open_file)
        if self._result.card and self.frame.page == "Result":
            self._result.card.update(seconds)
        if self.inspection and (run is None or self.inspection.world is not run.world):
            self.inspection = None
        self.views.update()
        self._charts.update()

    def show(self, ui: Ui, area: Rect) -> None:
        frame, session, run = self.frame, self.session, self.session.background.run
        with frame.field(ui, area, session.level, legend=self._frontier.has_legend) as rect:
            reading = self._field(ui, rect, run)
        losses = lost(session.revealed) if session.revealed else NO_STARS
        self.breeding.take_escape(ui)
        frame.header(ui, self.title, self._stats(run), session.memory.stars, losses)
        frame.gauges(ui, reading)
        frame.drawer(ui, self._pages(run))
        self._bottom_row(ui, run)
        self._frontier.legend(ui, frame.legend())
        self.breeding.show(ui, frame.place)
        frame.say(ui, None if self.breeding.showing else self._message(run), make_way=self.swarm.celebrating)
        if self._result.card and (way_on := self._onward.main) and ui.pressed(way_on.key):
            way_on.act()
        self._more.shortcuts(ui, self._other_screens(run))
        if ui.pressed(keys.INSPECT) and self.swarm.run:
            self._inspect(int(self.swarm.run.latest.scores.order[0]))

    def _field(self, ui: Ui, rect: Rect, run: Run | None) -> Reading:
        swarm, camera, level = self.swarm, self.swarm.stage.camera, self.session.level
        inspection = self.inspection if self.frame.page == "Rocket" else None
        if inspection:
            inspection.follow(run, swarm.clock)
            reading = Reading(inspection.status(), inspection.name, theme.TEXT)
        else:
            reading = swarm.reading(ui, level)
        self.views.steer(ui, rect)
        with swarm.showing(ui, rect, level, status=reading.status):
            self._frontier.draw(ui, swarm.stage, self.preferences.reduced_motion)
            self.breeding.draw(ui, swarm.stage)
            if ui.paint.on and inspection:
                swarm.stage.draw(ui, inspection.marks(camera.scale))
        if ui.grab("stage", rect):
            self._inspect(swarm.rocket_at(camera.to_level(ui.pointer), 22 / camera.scale))
        return reading

    def _inspect(self, rocket: int | None) -> None:
        swarm, self.inspection = self.swarm, None
        if rocket is not None and swarm.run and swarm.playback:
            self.frame.page = "Rocket"
            if swarm.run.settings.controller == "pilot":
                self.inspection = PilotInspection(swarm.run, swarm.playback, rocket, self.session.keep_pilot)
            else:
                self.inspection = Inspection(swarm.run, swarm.playback, rocket)

    def _stats(self, run: Run | None) -> list[Stat]:
        flying, _, crashed = self.swarm.counts()
        known = self.session.revealed
        best = f"{known.champion.time:.2f} s" if known and known.champion.arrived else "–"
        count = ("Flying", f"{flying:,}", theme.TEXT)
        if run and run.level.par.flights:
            count = ("Flights", f"{run.tally.flights:,}", theme.TEXT)
        stats = [
            ("Generation", f"{run.generation:,}" if run else "", theme.TEXT),
            count,
            ("Arrived", f"{self.swarm.arrivals:,}", theme.GOOD),
            ("Crashed", f"{crashed:,}", theme.BAD),
            ("Best time", best, theme.CHAMPION),
        ]
        if self._newcomer.guided:
            return stats
        return [*stats, ("Random seed", str(run.seed) if run else "", theme.MUTED)]

    def _pages(self, run: Run | None) -> dict[str, Page]:
        rocket = self.inspection.show if self.inspection else partial(legend, level=self.session.level)
        families = partial(families_page, run=self.session.revealed, show_breeding=self.breeding.ask)
        pages = {
            "Charts": Page(self._charts.show, keys.CHARTS),
            "Families": Page(families, keys.FAMILIES),
            "Settings": Page(self._settings.menu, keys.SETTINGS, gives_way=True),
            "Rocket": Page(rocket, hidden=self._newcomer.guided),
            "More": Page(partial(self._more.show, screens=self._other_screens(run)), keys.VIEW),
        }
        hidden = self._newcomer.hidden
        pages |= {name: page._replace(hidden=True) for name, page in pages.items() if page.key in hidden}
        if card := self._result.card:
            show = partial(card.show, actions=self._after_arrival(), onward=self._onward)
            return {"Result": Page(show, unasked=True)} | pages
        return pages

    def _after_arrival(self) -> list[Action]:
        others = self._other_screens(self.session.background.run)
        wanted = keys.KEEP_PILOT if self.session.settings.controller == "pilot" else keys.CHAMPIONS
        stay, known = Action("Keep evolving", self.frame.shut), self.session.revealed
        if known and known.level.adjustable and loss(known, self.session.memory.stars):
            stay = Action("Try other settings", self._open_settings)
        return [stay, *(each for each in others if each.key is wanted)]

    def _bottom_row(self, ui: Ui, run: Run | None) -> None:
        self._settings.switches(ui, self.frame.bar(ui, SWITCHES_WIDTH, LEFT))
        hidden, seed = self._newcomer.hidden, run.seed if run else None
        row = self.frame.bar(ui, run_controls_width(hidden), CENTER)
        run_controls(ui, row, self.controls, seed, self._settings.restart, hidden=hidden)
        if self._newcomer.guided:
            self._newcomer.show(ui, self.frame)
        self._other_ways_to_play(ui, run)

    def _other_ways_to_play(self, ui: Ui, run: Run | None) -> None:
        blind = self.session.settings.controller == "genes"
        if self._newcomer.guided:
            breed = race = edit = Rect(0, 0, 0, 0)
        else:
            edit = self.frame.bar(ui, (36 if blind else 25) * UNIT, RIGHT)
            breed, race = edit.cut_left(11 * UNIT if blind else 0), edit.cut_left(14 * UNIT)
        if blind:
            breeder_button(ui, breed, self.navigator, self.session)
        if button(ui, race, "Fly it yourself", keys.RACE, look="bare") and run:
            self.navigator.open(RaceScreen.of_run, self.session, run)
        if button(ui, edit, "Edit level", keys.EDIT, look="bare"):
            self._to_editor()

    def _other_screens(self, run: Run | None) -> list[Action]:
        if run is None:
            return []
        open_screen = self.navigator.open
        actions = [
            Action("Watch the champions", partial(open_screen, ChampionsScreen.of_run, run), keys.CHAMPIONS),
            Action("Side by side", partial(open_screen, SideBySideScreen, run), keys.SIDE_BY_SIDE),
            Action("Does it help?", partial(open_screen, ExperimentScreen, run.level, self.session.settings)),
        ]
        if run.settings.controller == "pilot":
            actions.append(Action("Keep this pilot", partial(self._keep_champion, run), keys.KEEP_PILOT))
        return actions

    def _keep_champion(self, run: Run) -> None:
        self.session.keep_pilot(Pilot.of(run.champion.genome, run.settings.senses))

    def _message(self, run: Run | None) -> Message:
        """The most pressing thing that there is to say."""
        if trouble := trouble_message(self.session):
            return trouble
        if self.views.on["heat"] and run:
            return heat_message(run)
        continuation = self._charts.continuation()
        offers = [continuation] if continuation else []
        message = self._lesson.message(offers, beside_result=self.frame.page == "Result")
        if self.frame.page != "Settings":
            return message
        return message._replace(actions=[each for each in message.actions if each.act != self._open_settings])

    def _open_settings(self) -> None:
        self.frame.page = "Settings"
