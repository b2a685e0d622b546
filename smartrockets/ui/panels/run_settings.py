"""Changing the settings or the seed of the run on show. It asks before a change that has a price."""

from collections.abc import Callable
from functools import partial

from smartrockets.game.level_session import LevelSession
from smartrockets.level.model import GENE_TIME
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.lesson_menu import LessonMenu, leaving_the_lesson
from smartrockets.ui.panels.stars import star_list
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button
from smartrockets.ui.widgets.dialog import Dialog


class RunSettings:
    def __init__(self, session: LevelSession, ask: Callable[[Dialog], None]) -> None:
        self._session, self._ask, self._menu = session, ask, LessonMenu(ask)

    def menu(self, ui: Ui, rect: Rect, narrow: bool) -> None:
        session = self._session
        if (
            session.level.is_lesson or session.level.adjustable
        ):  # a lesson's goals belong beside the settings that are to meet them
            star_list(
                ui,
                rect,
                session.level,
                session.memory.stars,
                session.revealed,
                session.flown,
                session.settings.population,
            )
            if not session.controls.held:
                self._restart_button(ui, rect.cut_top(HEIGHT, UNIT))
        self._menu.show(
            ui, rect, session.level, session.settings, self._choose, narrow=narrow, held=session.controls.held
        )

    def _restart_button(self, ui: Ui, rect: Rect) -> None:
        look: Look = "primary" if self._session.changed_midway else "plain"
        if button(ui, rect, "Restart with these settings", look=look):
            self._session.restart()

    def switches(self, ui: Ui, row: Rect) -> None:
        self._menu.switches(ui, row, self._session.level, self._session.settings, self._choose)

    def restart(self, seed: int) -> None:
        run, fixed = self._session.background.run, self._session.level.opening_seed
        restart = partial(self._session.restart, seed)
        if run and run.seed == fixed and seed != fixed:
            reason = f"This lesson is flown on seed {fixed}."
            self._ask(leaving_the_lesson(reason, "New seed anyway", restart))
        else:
            restart()

    def _choose(self, settings: Settings) -> None:
        session = self._session
        run, choose = session.background.run, partial(session.choose, settings)
        time = (settings.genes or session.level.genes) * GENE_TIME
        genes_changed = settings.genes != session.settings.genes
        if (
            genes_changed
            and run
            and not session.controls.held
            and run.champion.arrived
            and time < run.champion.time
        ):
            message = f"It needs {run.champion.time:.2f} s. These genes last {time:g} s; the rest are lost."
            self._ask(Dialog("Cut the champion short?", message, {"Cut it": choose}, cautious=True))
        else:
            choose()
