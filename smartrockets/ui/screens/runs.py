"""The list of saved runs."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.runfile import load_run
from smartrockets.store.saved_runs import SavedRun, runs_folder, saved_runs
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels import frame
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.scroll import in_view, scrolling

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class RunsScreen(Screen):
    guide = (
        "Runs are saved as you play: for each level, the latest two and the longest. To keep one for good, "
        "give it a name with Ctrl+S while it is playing. A run file dropped on the window opens too."
    )

    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self.uncovered()

    def uncovered(self) -> None:
        self._up_to_date = self.app.settled  # a run that was just left may still be being saved
        self._runs = sorted(saved_runs(), key=lambda saved: saved.automatic)

    def update(self, seconds: float) -> None:
        if not self._up_to_date and self.app.settled:
            self.uncovered()

    def show(self, ui: Ui, area: Rect) -> None:
        area = area.inset(frame.GAP, UNIT)
        header = area.cut_top(5 * UNIT, UNIT)
        frame.back_button(ui, header, self.go)
        frame.help_button(ui, header, self.go)
        frame.heading(ui, header, "Saved runs")
        area = area.centered(1040, area.height)
        ui.paint.text(area.cut_bottom(HEIGHT, UNIT), str(runs_folder()), theme.FAINT, theme.SMALL)
        if not self._runs:
            ui.paint.text(
                area, "None yet. Every level that you play is saved here.", theme.MUTED, align=CENTER
            )
        with scrolling(ui, area, "runs") as rows:
            for index, saved in enumerate(self._runs):
                if not index or saved.automatic != self._runs[index - 1].automatic:
                    frame.caption(ui, rows, "Saved automatically" if saved.automatic else "Named")
                if in_view(ui, row := rows.cut_top(7.5 * UNIT, UNIT)):
                    self._row(ui, row, saved, index)

    def _row(self, ui: Ui, rect: Rect, saved: SavedRun, index: int) -> None:
        ui.paint.box(rect, theme.PANEL, 8)
        row, summary = rect.inset(2 * UNIT, UNIT), saved.summary
        load, replay, delete = row.cut_right(288, UNIT).centered(288, HEIGHT).columns(3, UNIT)
        title = (summary.name or summary.level) if summary else saved.path.name
        if button(ui, load, "Continue", name=f"Continue {index}", enabled=summary is not None):
            self.go.resume(saved.path)
        if button(ui, replay, "Replay", name=f"Replay {index}", enabled=summary is not None):
            self.go.champions(load_run(saved.path))
        if button(ui, delete, "Delete", name=f"Delete {index}"):
            answers = {"Delete": partial(self._delete, saved)}
            self.app.ask(Dialog("Delete this run?", f"“{title:.80}” will be gone for good.", answers))
        upper, lower = row.rows(2)
        ui.paint.text(upper, title, bold=True)
        if summary is None:
            ui.paint.text(lower, saved.fault, theme.BAD, theme.SMALL)
            return
        best = "no arrival" if summary.best_time is None else f"best {summary.best_time:.2f} s"
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.modified))
        facts = (
            f"{summary.level:.40}",
            f"seed {summary.seed}",
            f"generation {summary.generations:,}",
            best,
            when,
        )
        ui.paint.text(lower, "  ·  ".join(facts), theme.MUTED, theme.SMALL)

    def _delete(self, saved: SavedRun) -> None:
        saved.path.unlink(missing_ok=True)
        self.uncovered()
