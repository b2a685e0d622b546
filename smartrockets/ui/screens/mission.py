"""Playing a mission: place pieces, launch, and see what the swarm makes of them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.errors import counted
from smartrockets.flight import DT
from smartrockets.game.level_session import LevelSession
from smartrockets.game.missions import guidance
from smartrockets.game.missions.authoring import offers, pars_of
from smartrockets.game.missions.mission import Mission
from smartrockets.game.result import Result
from smartrockets.level.model import Par
from smartrockets.memo import Memo
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.saved_runs import save_named
from smartrockets.training.launching import SEEDS, Launch, generations_of
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, LEFT, RIGHT
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.coach import trouble_message
from smartrockets.ui.panels.frame import Frame, Page
from smartrockets.ui.panels.missions.briefing import SCROLL, briefing, swarm_results
from smartrockets.ui.panels.missions.field import MissionField
from smartrockets.ui.panels.missions.placing import Placing
from smartrockets.ui.panels.missions.toolbar import ask_order, toolbar
from smartrockets.ui.panels.missions.tray import bubble, tray, tray_width
from smartrockets.ui.panels.playback import SPEED_CONTROLS_WIDTH, speed_controls
from smartrockets.ui.panels.result_card import Onward, ResultCard
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.onward import onward
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.widgets.banner import Action
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button
from smartrockets.ui.widgets.headings import Stat

_BRIEFING, _RESULT = "Mission", "Result"
_BUTTON = 12 * UNIT


def _meter(ui: Ui, row: Rect, text: str, share: float) -> None:
    ui.paint.text(row.cut_left(23 * UNIT), text, size=theme.SMALL + 1)
    track = row.centered(row.width, UNIT)
    ui.paint.box(track, theme.CONTROL, 4)
    ui.paint.box(track.cut_left(max(track.width * share, UNIT)), theme.ACCENT, 4)


class MissionScreen(SessionScreen):
    guide = (
        "Drag pieces from the tray onto the level, and launch. You never steer: in each generation the "
        "rockets that got farthest along the dotted way breed the next. Five swarms fly, and you watch the "
        "middle one. Drag a piece to move it, or its handle to turn it; a right click removes it."
    )

    def __init__(
        self,
        navigator: Navigator,
        session: LevelSession,
        mission: Mission | None,
        to_editor: Callable[[], None],
        open_file: Callable[[Path], None],
        *,
        authoring: bool = False,
    ) -> None:
        """`mission` is the one that was being played before a visit to the editor.

        With `authoring`, the player came from there, and is offered pars and references from each win.
        """
        super().__init__(navigator, session, None)
        self._to_editor, self._open_file, self._authoring = to_editor, open_file, authoring
        self._offers = Memo(offers)
        session.controls.paused = True  # its own run is the editor's preview
        self.mission = mission or Mission(self.progress, session.level, session.memory.progress_key)
        self.mission.follow(session.level, session.memory.progress_key)
        self._lost_launches = navigator.services.lost_launches
        if lost := self._lost_launches.pop(session.memory.progress_key, None):
            self.mission.recall(lost)
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self.field = MissionField(self.mission, self.swarm)
        self._placing = Placing(self.swarm.stage.camera, self.notices)
        self._known = guidance.known_pieces(self.progress)
        self._phase, self._heard = "", self.mission.plan.pieces
        self._card: ResultCard | None = None
        self._onward = Onward()
        chapter = (
            None if self.mission.record else self.services.catalog.chapter_opened_by(session.document.path)
        )
        self._log = chapter.log if chapter else ""
        self._turn_page()

    @property
    def fast_forwarding(self) -> bool:
        return self.mission.finding_out is not None

    def update(self, seconds: float) -> None:
        self.session.update(seconds)
        self.mission.follow(self.session.level, self.session.memory.progress_key)
        self.mission.update(seconds)
        self.field.update(seconds)
        if self.mission.plan.pieces != self._heard:
            self._heard = self.mission.plan.pieces
            self._known |= {piece.type for piece in self._heard}
            self.sounds.play("click")
        if self._card:
            self._card.update(seconds)
        self._turn_page()

    def _turn_page(self) -> None:
        """A launch leaves the drawer as it is, so that the level keeps its size. A verdict opens it."""
        mission = self.mission
        if mission.phase != self._phase:
            self._phase, self._card = mission.phase, None
            if mission.phase == "planning":
                self.frame.page = _BRIEFING
            elif mission.phase == "won":
                self.frame.page = ""
        if mission.phase == "won" and mission.last and not self.frame.page:
            result = Result.of_launch(mission.last, mission.record_before, given=mission.answer_flown)
            self._card = self._card or ResultCard(self.preferences, self.sounds, result)
            self.frame.page = _RESULT
            if not self._authoring:
                first = mission.record_before is None
                self._onward = onward(self.navigator, self.session, self._open_file, first_win=first)

    def close(self) -> None:
        self.mission.close()
        if (last := self.mission.last) and not last.won:
            self._lost_launches[self.session.memory.progress_key] = last
        super().close()

    def show(self, ui: Ui, area: Rect) -> None:
        frame, mission = self.frame, self.mission
        planning, pulse = mission.phase == "planning", 0.4 if self.preferences.reduced_motion else ui.time % 1
        with frame.field(ui, area, mission.plan.mission, all_clear=True, margins=True) as rect:
            room = rect.inset(-UNIT)
            if planning:
                self._placing.act(ui, rect, mission.plan)
            self.swarm.stage.steer(ui, rect)
            reading = self.field.show(ui, rect, self._placing, pulse)
        if not planning and ui.pressed(keys.BACK, listed=False):
            mission.stop()
        if ui.pressed(keys.SAVE):
            self._save()
        frame.header(ui, self.title, self._stats(), self.session.memory.stars)
        if self.swarm.run and mission.phase == "watching":
            frame.gauges(ui, reading)
        if self._card and frame.page == _RESULT:
            self._card.show_feat(ui, Rect(room.x, room.y - 1.5 * UNIT, room.width, 0), self._onward.feat)
        frame.drawer(ui, self._pages())
        self._top_row(ui)
        if planning:
            self._planning_controls(ui, pulse, room)
        elif mission.phase != "won":
            self._launch_controls(ui)
        elif mission.last:
            row = frame.bar(ui, 84 * UNIT, LEFT)
            words, cell = (
                "The third fastest swarm sets your time",
                row.cut_right(20 * UNIT).inset(2 * UNIT, 0),
            )
            ui.paint.paragraph(cell, words, theme.MUTED, theme.SMALL - 1, align=CENTER, anchor=0.5)
            swarm_results(ui, row, mission, mission.last)
        self._views_and_editor(ui)
        self._placing.in_hand(ui, mission.plan)
        frame.say(ui, trouble_message(self.session))

    def _top_row(self, ui: Ui) -> None:
        """There is room for one thing between the header and the tabs."""
        mission, plan, frame = self.mission, self.mission.plan, self.frame
        if plan.piece and plan.draft is None:
            toolbar(ui, partial(frame.dock, ui), plan, partial(self._placing.turn, ui, plan))
        elif caption := self.field.caption:
            row = frame.dock(ui, ui.paint.width(caption, theme.SMALL) + 2 * UNIT)
            ui.paint.text(row, caption, size=theme.SMALL, align=CENTER)
        elif self._log and mission.phase == "planning" and not (mission.last or plan.piece):
            frame.log(ui, self._log)

    def _pages(self) -> dict[str, Page]:
        pages = {
            _BRIEFING: Page(
                partial(briefing, mission=self.mission, actions=self._actions()), keys.BRIEFING, unasked=True
            )
        }
        if self._card and (last := self.mission.last):
            actions = [Action("Try other pieces", self.mission.stop, keys.RETRY), *self._actions()[:1]]
            if self._authoring and (par := pars_of(last.level, last)) != last.level.par:
                actions.insert(
                    0, Action("Set pars from this launch", partial(self._set_pars, par), keys.ACCEPT)
                )
            pages[_RESULT] = Page(partial(self._card.show, actions=actions, onward=self._onward), tab=False)
        return pages

    def _stats(self) -> list[Stat]:
        mission, watching = self.mission, self.mission.watching
        level = mission.plan.level
        stats: list[Stat] = [("Pieces", f"{len(level.pieces)} of {level.tray.allowed}", theme.TEXT)]
        if watching and (run := watching.background.run):
            best = "–" if watching.best_time is None else f"{watching.best_time:.2f} s"
            stats = [
                ("Watching", "a typical swarm", theme.TEXT),
                ("Generation", f"{run.generation:,}", theme.TEXT),
                ("Arrived", f"{self.swarm.arrivals:,}", theme.GOOD),
                ("Best time", best, theme.CHAMPION),
            ]
        elif judging := mission.finding_out:
            stats = [
                ("Finding out…", f"generation {judging.generation} of {generations_of(level)}", theme.TEXT)
            ]
        elif mission.opening:
            stats = [("Watching", "first flights", theme.TEXT)]
        if level.has_moving_parts and mission.phase != "planning" and not mission.finding_out:
            stats.append(("Flight clock", f"{self.swarm.clock * DT:.1f} s", theme.MOVING_EDGE))
        return stats

    def _planning_controls(self, ui: Ui, pulse: float, room: Rect) -> None:
        plan = self.mission.plan
        if plan.mission.has_moving_parts:
            self.field.clock(ui, self.frame.strip(ui, 56 * UNIT))
        undo, redo, clear = self.frame.bar(ui, 3 * HEIGHT, LEFT).columns(3)
        if button(ui, undo, "Undo", keys.UNDO, icon="undo", look="bare", enabled=plan.can_undo):
            plan.undo()
        again = button(ui, redo, "Redo", keys.REDO, icon="redo", look="bare", enabled=plan.can_redo)
        if again or ui.pressed(keys.REDO_TOO):
            plan.redo()
        if button(ui, clear, "Remove all pieces", icon="delete", look="bare", enabled=bool(plan.pieces)):
            plan.replace(())
        if (undecided := plan.undecided) is None:
            self._tray_and_launch(ui, pulse, room)
        else:
            ask_order(ui, lambda width: self.frame.bar(ui, width, CENTER), plan, undecided)

    def _tray_and_launch(self, ui: Ui, pulse: float, room: Rect) -> None:
        mission, plan = self.mission, self.mission.plan
        row = self.frame.bar(ui, tray_width(ui, plan) + UNIT + _BUTTON, CENTER)
        tray(ui, row, plan, partial(self._placing.take, ui, plan))
        clicked = button(ui, row.cut_right(_BUTTON), "Launch", keys.LAUNCH, look="primary")
        if clicked or (ui.focus is None and ui.pressed(keys.LAUNCH_TOO)):
            if mission.plan.draft is not None:
                self.notices.tell("A piece is still in your hand. Place it, or right-click to put it back.")
            else:
                ui.scrolls.pop(SCROLL, None)
                mission.launch()
        if prompt := guidance.prompt(mission, self._known, guidance.is_newcomer(self.progress)):
            name = "Launch" if prompt.about == "launch" else guidance.name_of(prompt.about)
            if control := ui.controls.get(name):
                bubble(ui, control, prompt.text, pulse, room)

    def _launch_controls(self, ui: Ui) -> None:
        mission = self.mission
        # Not in the middle, where the second click of a double click on Launch would land.
        row = self.frame.bar(ui, SPEED_CONTROLS_WIDTH + 16 * UNIT, LEFT)
        speed_controls(ui, row, mission.controls)
        skip, stop = row.columns(2, UNIT / 2)
        if button(ui, skip, "Skip", keys.VERDICT, look="on" if mission.skipping else "plain"):
            mission.skip()
        if button(ui, stop, "Stop", keys.RETRY):
            mission.stop()
        row = self.frame.bar(ui, 54 * UNIT, CENTER).inset(1.5 * UNIT, 0)
        if mission.watching:
            left, budget = mission.watching.flights_left, mission.plan.mission.budget
            _meter(ui, row, f"{round(left, -1):,} of {budget:,} rockets left", left / budget)
        elif mission.finding_out:
            self.field.standings.bars(ui, row)
        elif mission.judging:
            _meter(ui, row, f"Flying {len(SEEDS)} swarms", mission.judging.share_done)

    def _views_and_editor(self, ui: Ui) -> None:
        row = self.frame.bar(ui, 23 * UNIT, RIGHT)
        tip = "Show where the swarm wants to be"
        look: Look = "bare" if self.field.landscape_leg is None else "on"
        if button(ui, row.cut_left(12 * UNIT), "Heat map", keys.HEAT, look=look, tip=tip):
            self.field.next_landscape()
        if button(ui, row, "Edit level", keys.EDIT, look="bare"):
            self.mission.close()
            self.session.controls.paused = False
            self._to_editor()

    def _actions(self) -> list[Action]:
        """What can be done with the last launch."""
        launch = self.mission.last
        if launch is None or not launch.won:
            return []
        document = self.session.document
        edits = self._offers(document.level, launch) if self._authoring else {}
        takings = [Action(label, partial(document.commit, edited)) for label, edited in edits.items()]
        return [Action("Save this launch", partial(self._save_launch, launch)), *takings]

    def _set_pars(self, par: Par) -> None:
        """Stars start afresh under new pars, so the same pieces are judged again."""
        document = self.session.document
        document.commit(document.level.but(par=par))
        self.update(0)
        self.mission.launch()
        self.mission.skip()
        self.notices.tell(f"The pars are now {counted(par.pieces or 0, 'piece')} and {par.time:g} s.")

    def _save(self) -> None:
        """The mission's edits if it has any, or else the last launch."""
        if self.session.document.dirty:
            self.save()
        elif (launch := self.mission.last) and launch.won:
            self._save_launch(launch)
        else:
            self.notices.tell("Your pieces are kept as you go. Win a launch to save it as a file.")

    def _save_launch(self, launch: Launch) -> None:
        name = f"{launch.level.name[:40]} launch"
        self.notices.tell(f"Saved {save_named(launch.shown.run, name, self.session.document.path)}")
