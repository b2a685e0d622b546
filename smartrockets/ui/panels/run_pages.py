"""The drawer's pages about a run: its stars and charts, and what can be done with it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.level_session import LevelSession
from smartrockets.game.services import Services
from smartrockets.game.stars import why_no_stars
from smartrockets.game.tries import rows_to_compare
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.saved_runs import SavedRun
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.charts import BEST_TIME, ROCKET_CHARTS, history_charts
from smartrockets.ui.panels.coach import ways_to_the_stars
from smartrockets.ui.panels.comfort import comfort_switches
from smartrockets.ui.panels.exports import export_buttons
from smartrockets.ui.panels.sharing import COPY_LEVEL, PASTE_LEVEL, copy_level, paste_level
from smartrockets.ui.panels.stars import star_list
from smartrockets.ui.panels.views import Views
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, action_keys, action_row
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.headings import caption


class ChartsPage:
    def __init__(self, services: Services, session: LevelSession, open_file: Callable[[Path], None]) -> None:
        self._jobs, self._session, self._open_file = services.jobs, session, open_file
        self._earlier_run: SavedRun | None = None
        self._looked_up_for: BackgroundRun[Run] | None = None

    def update(self) -> None:
        """Look up the earlier run once after each start, as soon as the run before it has been saved."""
        if self._looked_up_for is not self._session.background and self._jobs.done:
            self._looked_up_for = self._session.background
            self._earlier_run = self._session.memory.latest_run()

    def continuation(self) -> Action | None:
        """The way back to the last run that was played here, while it is ahead of this one."""
        saved, run = self._earlier_run, self._session.background.run
        if saved and saved.summary and run and saved.summary.generations > run.generation:
            label = f"Continue your last run, from generation {saved.summary.generations:,}"
            return Action(label, partial(self._open_file, saved.path))
        return None

    def show(self, ui: Ui, rows: Rect) -> None:
        session = self._session
        level, known, run = session.level, session.revealed, session.background.run
        star_list(ui, rows, level, session.memory.stars, known, session.flown, session.settings.population)
        if run and (reason := why_no_stars(run)):
            ui.paint.text(rows.cut_top(2.5 * UNIT, 4), f"No stars: {reason}", theme.WARNING, theme.SMALL)
            ways = ways_to_the_stars(session)
            for cell, way in zip(rows.cut_top(3.5 * UNIT, 4).columns(len(ways), 4), ways):
                if button(ui, cell, way.label, name=f"Charts: {way.label}", size=theme.SMALL):
                    way.act()
        if action := self.continuation():
            cell = rows.cut_top(3.5 * UNIT)
            if button(ui, cell, action.label, look="on", name="Continue", size=theme.SMALL):
                action.act()
        rows.cut_top(UNIT)
        history, marks = known.history if known else None, run.history.marks if run else ()
        goals = (
            {BEST_TIME.title: (level.par.time, f"third star: {level.par.time:g} s")}
            if level.par.time
            else None
        )
        last_try = rows_to_compare(session.last_try, session.settings) if session.last_try else None
        history_charts(ui, rows, ROCKET_CHARTS, history, goals, marks, last_try)


class MorePage:
    def __init__(
        self,
        services: Services,
        session: LevelSession,
        views: Views,
        open_file: Callable[[Path], None],
        ask: Callable[[Dialog], None],
    ) -> None:
        self._services, self._session, self._views = services, session, views
        self._open_file, self._ask = open_file, ask

    def show(self, ui: Ui, rows: Rect, screens: Sequence[Action]) -> None:
        """`screens` are the other screens that the run leads to."""
        services, actions = self._services, self._actions(ui, screens)
        self._views.switches(ui, rows)
        caption(ui, rows, "This run")
        for start in range(0, len(actions), 2):
            action_row(ui, rows.cut_top(HEIGHT, 4), actions[start : start + 2], 4, theme.SMALL)
        export_buttons(ui, rows, self._session.background.run, services.jobs, services.notices)
        comfort_switches(ui, rows, services.preferences)

    def shortcuts(self, ui: Ui, screens: Sequence[Action]) -> None:
        """Its keys work while it is shut, too."""
        action_keys(ui, self._actions(ui, screens))

    def _actions(self, ui: Ui, screens: Sequence[Action]) -> list[Action]:
        notices, run = self._services.notices, self._session.background.run
        actions = [
            *screens,
            Action("Copy level", partial(copy_level, ui, notices, self._session.level), COPY_LEVEL),
            Action("Paste level", lambda: self._open_file(paste_level(ui, notices)), PASTE_LEVEL),
        ]
        if run:
            actions.append(Action("Save this run…", partial(self._name_run, run), keys.SAVE))
        return actions

    def _name_run(self, run: Run) -> None:
        def save(name: str) -> None:
            self._session.save_as(name or run.level.name)

        message = "It will be under Saved runs on the title screen."
        name = f"{run.level.name:.60}, seed {run.seed}"
        self._ask(Dialog.for_text("Save this run", message, name, "Save", save))
