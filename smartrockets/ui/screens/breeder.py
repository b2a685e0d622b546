"""Being the breeder: the run stands still, and the player picks, culls or bends."""

from collections.abc import Callable
from functools import partial

import numpy as np

from smartrockets.game.level_session import LevelSession
from smartrockets.game.stars import why_no_stars
from smartrockets.memo import Memo
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.training.changes import Bend, Move
from smartrockets.training.moves import why_no_moves
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, LEFT, RIGHT
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.breeding.crowd import crowd
from smartrockets.ui.panels.breeding.tools import BendTool, CullTool, PickTool, Tool
from smartrockets.ui.panels.frame import Frame
from smartrockets.ui.panels.lesson_menu import leaving_the_lesson
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import Look, button, choice
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.headings import Stat

_TOOLS = "Pick", "Cull", "Bend"


def breeder_button(ui: Ui, rect: Rect, navigator: Navigator, session: LevelSession) -> None:
    """The way to the breeder's screen, which stands out while a lesson has moves to give."""
    run, reason = session.background.run, why_no_moves(session.settings)
    left = run.moves_left if run and run.level.allowed_moves else None
    label = "Breed" if left is None else f"Breed · {max(left, 0)}"
    tip = "Pause, and pick parents, cull rockets or bend a gene"
    look: Look = "primary" if left is not None and left > 0 else "bare"
    if button(ui, rect, label, keys.BREEDER, look=look, name="Breed", tip=tip) and run:
        if reason:
            navigator.services.notices.tell(f"{reason.capitalize()}.")
        else:
            navigator.open(BreederScreen, session)


def _all_alike(run: Run) -> bool:
    """The rockets end on one spot, so there is nothing to pick or cull."""
    ends = run.latest.flights.last
    return bool(np.abs(ends - ends[0]).max() < run.level.rocket.radius)


def _has_just_won(run: Run) -> bool:
    first = run.first_arrival is not None and run.first_arrival.generation == run.generation
    return first and bool(run.latest.flights.arrived.any())  # the winners may have been culled


def _next_step(run: Run, tool: Tool) -> str:
    if tool.offers():
        return tool.words()
    if run.moves and _has_just_won(run):
        return f"It arrives, in {run.champion.time:.2f} s! Carry on, and watch it fly."
    if run.level.allowed_moves and run.moves_left == 0 and not why_no_stars(run):
        return "You have no moves left. Carry on, and watch how the swarm does."
    return tool.words()


class BreederScreen(Screen):
    guide = (
        "Each dot is where a rocket of this generation ended, in its family's colour. Pick two, and they "
        "alone breed the next generation. Cull some, and they leave no children. Or bend one gene of one "
        "rocket. Trying costs nothing: a move counts only when you confirm it. A lesson may give a few "
        "moves; with more than that, a run earns no stars."
    )

    def __init__(self, navigator: Navigator, session: LevelSession) -> None:
        super().__init__(navigator)
        self._session, self._background = session, session.background
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self.stage, self._crowd = Stage(), Memo(crowd)
        self.run: Run | None = None
        """The generation to work on, once the run has come to a stop."""
        self.tool: Tool | None = None
        self._tool_name = session.level.tool.capitalize()
        session.controls.stop_fast_forward()
        self.notices.withdraw("news")  # such as why Turbo stopped, which is not here to be pressed
        self._background.refresh()

    def update(self, seconds: float) -> None:
        background = self._background
        background.poll()
        if background.busy or background.run is None:
            self.tool = None
        elif self.tool is None:
            if self.run is None and _all_alike(background.run):
                self._tool_name = "Bend"
            self.run = background.run
            self._take_tool(self._tool_name, self.run)

    def _take_tool(self, name: str, run: Run) -> None:
        self._tool_name, camera = name, self.stage.camera
        if name == "Bend":
            last = run.changes[-1] if run.changes else None
            rocket = last.rocket if isinstance(last, Bend) and last.after == run.generation else None
            self.tool = BendTool(run, camera, self._ask_about_bend, rocket)
        else:
            self.tool = (PickTool if name == "Pick" else CullTool)(run, camera)

    def _ask_about_bend(self) -> None:
        if isinstance(self.tool, BendTool):
            message = "Genes are bent one at a time. Keeping this bend costs a move."
            self._ask_about_draft("Keep the bend that you tried?", message, self.tool.drop_draft)

    def _ask_about_draft(self, title: str, message: str, drop: Callable[[], None]) -> None:
        if self.tool and self.run:
            offers = self.tool.offers().items()
            answers = {label: partial(self._propose, self.run, move) for label, move in offers}
            self.navigator.ask(Dialog(title, message, {**answers, "Drop it": drop}))

    def close(self) -> None:
        """The next generation follows at once, unless a bend has won: that flight is shown first."""
        run, background = self.run, self._background
        self._session.controls.release()
        self._session.controls.paused = False
        background.clock = 0 if run and _has_just_won(run) else background.duration

    def show(self, ui: Ui, area: Rect) -> None:
        frame, run, level = self.frame, self.run, self._session.level
        with frame.field(ui, area, level, all_clear=True) as rect:
            self._field(ui, rect, area)
        frame.header(ui, "Be the breeder", self._stats(run) if run else ())
        frame.drawer(ui, {})
        row = frame.bar(ui, 23 * UNIT, LEFT)
        picked = choice(ui, row, "Tool", list(_TOOLS), self._tool_name, keys.BREEDER_TOOLS, theme.BODY)
        if picked and run and self.tool:
            self._take_tool(picked, run)
        self._draft_bar(ui, frame.bar(ui, 108 * UNIT, CENTER))
        key = keys.BREEDER._replace(help="Let evolution carry on")
        clicked = button(ui, frame.bar(ui, 15 * UNIT, RIGHT), "Carry on", key)
        if clicked or ui.pressed(keys.PAUSE, listed=False):
            self._carry_on()

    def _carry_on(self) -> None:
        if self.tool and self.tool.offers():
            message = "What you have tried counts only once you confirm it."
            self._ask_about_draft("Make the move?", message, self.navigator.back)
        else:
            self.navigator.back()

    def _field(self, ui: Ui, rect: Rect, area: Rect) -> None:
        stage, run = self.stage, self.run
        stage.steer(ui, rect)
        if ui.pressed(keys.HEAT) and run:
            stage.heat = None if stage.heat else run.fitness
        with stage.showing(ui, rect, self._session.level, calm=self.preferences.reduced_motion):
            if ui.paint.on and run:
                stage.draw(ui, self._crowd(run))
            if ui.paint.on and self.tool:
                stage.draw(ui, self.tool.marks())
        if self.tool:  # a lasso round rockets on the level's border has to begin outside it
            self.tool.steer(ui, area if isinstance(self.tool, CullTool) else stage.camera.level_rect)

    def _stats(self, run: Run) -> list[Stat]:
        left, par = run.moves_left, run.level.par
        goal = [("Third star", f"{par.time:g} s", theme.ELITE)] if par.time and run.level.moves else []
        return [
            ("Generation", f"{run.generation:,}", theme.TEXT),
            ("Rockets", f"{len(run.latest.flights):,}", theme.TEXT),
            ("Moves left", "any" if left is None else str(max(left, 0)), theme.ACCENT),
            *goal,
        ]

    def _draft_bar(self, ui: Ui, row: Rect) -> None:
        if not (self.tool and self.run):
            return
        for index, (label, move) in reversed(list(enumerate(self.tool.offers().items()))):
            cell = row.cut_right(ui.paint.width(label, bold=True) + 3 * UNIT, UNIT / 2)
            key = keys.ENTER._replace(help="Make the move") if index == 0 and ui.focus is None else None
            if button(ui, cell, label, key, look="plain" if index else "primary"):
                self._propose(self.run, move)
        ui.paint.text(row.inset(UNIT, 0), _next_step(self.run, self.tool) if self.tool else "")

    def _propose(self, run: Run, move: Move) -> None:
        if run.moves_left != 0 or why_no_stars(run):
            self._make(move)
            return
        rule = (
            "You have used this lesson's moves." if run.level.allowed_moves else "This lesson gives no moves."
        )
        self.navigator.ask(leaving_the_lesson(rule, "Move anyway", partial(self._make, move)))

    def _make(self, move: Move) -> None:
        self._session.make_move(move)
        self.tool = None
        self.sounds.play("launch")
        if move.type == "pick":  # there is nothing more to do with two rockets than to see their children
            self.navigator.back()
