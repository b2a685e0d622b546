"""Watching rockets learn a level."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.game.level_session import LevelSession
from smartrockets.game.preview import caption
from smartrockets.game.stars import NO_STARS, earned, lost
from smartrockets.game.tries import needs_another_try
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT
from smartrockets.training.moves import why_no_moves
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, LEFT, RIGHT
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.breeding.crowd import crowd
from smartrockets.ui.panels.breeding.families import families_page
from smartrockets.ui.panels.breeding.frontier import FrontierPanel
from smartrockets.ui.panels.breeding.moment import BreedingMoment
from smartrockets.ui.panels.coach import LessonCoach, heat_message, trouble_message
from smartrockets.ui.panels.focus import Focus
from smartrockets.ui.panels.frame import Frame, Page
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.inspector import Inspection
from smartrockets.ui.panels.legend import legend
from smartrockets.ui.panels.lesson_menu import SWITCHES_WIDTH
from smartrockets.ui.panels.message import Message
from smartrockets.ui.panels.pilots.inspector import PilotInspection
from smartrockets.ui.panels.playback import PLAYBACK_KEYS, run_controls, run_controls_width
from smartrockets.ui.panels.result_card import Onward, ResultCard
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


def _best_path(run: Run) -> m.Marks:
    ghost = Ghost.of(run.champion, run.world)
    return m.joined(ghost.line(theme.WARNING), m.discs(ghost.path[-1], theme.WARNING, grow=4))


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
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self.views = Views(self.swarm)
        self.inspection: Inspection | None = None
        self._settings = RunSettings(session, navigator.ask)
        self._result = RunResult(self.services, session, self.swarm, self.sounds)
        self._onward = Onward()
        self._lesson = LessonCoach(session, self._open_settings, self._another_try())
        self._charts = ChartsPage(self.services, session, open_file)
        self._more = MorePage(self.services, session, self.views, open_file, navigator.ask)
        self.breeding = BreedingMoment(self.services, session)
        self._frontier = FrontierPanel(session, self.views)
        self._focus, self._held = Focus(self.preferences, session), False
        self._previewed = False
        self._last_try, self._crowd = Memo(_best_path), Memo(crowd)
        self._follow_launch()

    def update(self, seconds: float) -> None:
        self._result.note_start()
        self._follow_launch()
        flying = 0 if self.breeding.showing else seconds
        self._frontier.update(flying)
        super().update(flying)
        self.breeding.update(seconds)
        run, previewed = self.session.on_show.run, self.session.previewing
        card = self._result.card
        if self._result.update():
            self.frame.offer("Result")
        if self._result.card is not card:
            self._onward = onward(self.navigator, self.session, self._open_file)
        if self._result.card and self.frame.page == "Result":
            self._result.card.update(seconds)
        if self.inspection and (
            run is None or self.inspection.world is not run.world or previewed != self._previewed
        ):
            self.inspection = None
        self._previewed = previewed
        self.views.update()
        self._charts.update()

    def _follow_launch(self) -> None:
        """Until the launch, the settings are open and the swarm is silent."""
        held = self.controls.held
        if held and not self._held:
            self.frame.page = "" if self.session.level.moves else "Settings"
        elif self._held and not held and self.frame.page == "Settings":
            self.frame.shut()
        self._held, self.swarm.audible = held, not held

    def show(self, ui: Ui, area: Rect) -> None:
        frame, session, run = self.frame, self.session, self.session.background.run
        with frame.field(ui, area, session.level, legend=self._frontier.has_legend) as rect:
            reading = self._field(ui, rect, session.on_show.run)
        losses = lost(session.revealed) if session.revealed else NO_STARS
        self.breeding.take_escape(ui)
        frame.header(ui, self.title, self._stats(run), session.memory.stars, losses)
        frame.gauges(ui, reading)
        frame.drawer(ui, self._pages(run))
        self._preview_label(ui)
        self._bottom_row(ui, run)
        self._frontier.legend(ui, frame.legend())
        self.breeding.show(ui, frame.card)
        frame.say(ui, None if self.breeding.showing else self._message(run), make_way=self.swarm.celebrating)
        if self._result.card and (way_on := self._onward.main) and ui.pressed(way_on.key):
            way_on.act()
        self._more.shortcuts(ui, self._other_screens(run))
        if ui.pressed(keys.INSPECT) and self.swarm.run:
            self._inspect(int(self.swarm.run.latest.scores.order[0]))

    def _preview_label(self, ui: Ui) -> None:
        if self.session.previewing and (run := self.session.on_show.run):
            words = caption(run)
            row = self.frame.dock(ui, ui.paint.width(words, bold=True) + 3 * UNIT)
            ui.paint.text(row, words, theme.WARNING, align=CENTER, bold=True)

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
            if ui.paint.on and self.session.previewing and run and not swarm.best_only:
                swarm.stage.draw(ui, m.faded(self._crowd(run), 0.6))
            if ui.paint.on and self.controls.held and self.session.last_try:
                swarm.stage.draw(ui, self._last_try(self.session.last_try))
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
        if self.controls.held:
            return [("Rockets", f"{self.session.settings.population:,}", theme.TEXT)]
        flying, _, crashed = self.swarm.counts()
        known = self.session.revealed
        by_fuel, best = self.session.level.par.fuel is not None, "–"
        if known and known.champion.arrived:
            best = f"{known.champion.fuel_used if by_fuel else known.champion.time:.2f} s"
        count = ("Flying", f"{flying:,}", theme.TEXT)
        if run and run.level.par.flights:
            count = ("Flights", f"{run.tally.flights:,}", theme.TEXT)
        stats = [
            ("Generation", f"{run.generation:,}" if run else "", theme.TEXT),
            count,
            ("Arrived", f"{self.swarm.arrivals:,}", theme.GOOD),
            ("Crashed", f"{crashed:,}", theme.BAD),
            ("Fuel used" if by_fuel else "Best time", best, theme.CHAMPION),
        ]
        if self._focus.narrow:
            return stats
        return [*stats, ("Random seed", str(run.seed) if run else "", theme.MUTED)]

    def _pages(self, run: Run | None) -> dict[str, Page]:
        rocket = self.inspection.show if self.inspection else partial(legend, level=self.session.level)
        families = partial(families_page, run=self.session.revealed, show_breeding=self.breeding.ask)
        pages = {
            "Charts": Page(self._charts.show, keys.CHARTS),
            "Families": Page(families, keys.FAMILIES),
            "Settings": Page(
                partial(self._settings.menu, narrow=self._focus.narrow),
                keys.SETTINGS,
                unasked=self.controls.held,
                gives_way=True,
            ),
            "Rocket": Page(rocket, hidden=self._focus.narrow),
            "More": Page(partial(self._more.show, screens=self._other_screens(run)), keys.VIEW),
        }
        hidden = self._focus.hidden
        pages |= {name: page._replace(hidden=True) for name, page in pages.items() if page.key in hidden}
        if card := self._result.card:
            return {"Result": Page(partial(self._show_result, card), unasked=True)} | pages
        return pages

    def _show_result(self, card: ResultCard, ui: Ui, rect: Rect) -> None:
        others = self._other_screens(self.session.background.run)
        wanted = keys.KEEP_PILOT if self.session.settings.controller == "pilot" else keys.CHAMPIONS
        ways, known = self._onward, self.session.revealed
        stay, other = (
            Action("Keep evolving", self.frame.shut),
            [each for each in others if each.key is wanted],
        )
        if known and known.level.is_lesson and needs_another_try(known, self.session.memory.stars):
            ways = Onward(self._another_try(), ways.main)
        elif known and known.level.is_lesson and not all(self.session.memory.stars):
            other = [self._another_try()]
            if earned(known)[1] and not known.level.moves:
                turbo = partial(self.controls.toggle_fast_forward, "turbo")
                ways = Onward(
                    Action("Stop" if self.fast_forwarding else "Hurry on to the third star", turbo), ways.main
                )
        card.show(ui, rect, [stay, *other], ways)

    def _another_try(self) -> Action:
        return Action(
            "Try again" if self.session.level.moves else "Try other settings", self.session.get_ready
        )

    def _bottom_row(self, ui: Ui, run: Run | None) -> None:
        self._settings.switches(ui, self.frame.bar(ui, SWITCHES_WIDTH, LEFT))
        hidden = PLAYBACK_KEYS if self.controls.held else self._focus.hidden
        row = self.frame.bar(ui, 16 * UNIT if self.controls.held else run_controls_width(hidden), CENTER)
        if self.controls.held:
            clicked = button(ui, row, "Launch", keys.LAUNCH, look="primary")
            if clicked or (ui.focus is None and ui.pressed(keys.LAUNCH_TOO)):
                self.session.launch()
        run_controls(ui, row, self.controls, self.session.seed, self._restart, hidden=hidden)
        self._other_ways_to_play(ui, run)

    def _restart(self, seed: int) -> None:
        """A lesson is not to be won by throwing the dice again, until its answer is known anyway."""
        session = self.session
        unsolved = session.level.is_lesson and not (all(session.memory.stars) or self._lesson.gave_the_answer)
        if unsolved and seed != session.seed == session.level.usual_seed:
            self.notices.tell(
                "Every try has the same luck. New seeds come with the last star or the last hint."
            )
        else:
            self._settings.restart(seed)

    def _lesson_bar(self, ui: Ui) -> Rect:
        """In the place of the other ways to play. Returns the room for Breed, where there are moves."""
        session, switch = self.session, self._focus.switch
        moves = bool(session.level.moves)
        watch = not (moves or self.controls.held or why_no_moves(session.settings))
        row = self.frame.bar(ui, (13 + 11 * moves + 16 * watch) * UNIT, RIGHT)
        breed = row.cut_left(11 * UNIT * moves)
        if watch and button(ui, row.cut_left(16 * UNIT), "See them breed", keys.BREEDING, look="bare"):
            self.breeding.ask()
        tip = "Every setting, families, breeding by hand, flying it yourself and the editor"
        if button(ui, row, switch.label, look="bare", tip=tip):
            switch.act()
        return breed

    def _other_ways_to_play(self, ui: Ui, run: Run | None) -> None:
        blind = self.session.settings.controller == "genes"
        if self._focus.narrow:
            breed, race, edit = self._lesson_bar(ui), Rect(0, 0, 0, 0), Rect(0, 0, 0, 0)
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
        if run.level.is_lesson:
            actions.append(self._focus.switch)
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
