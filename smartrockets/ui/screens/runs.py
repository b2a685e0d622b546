"""The list of saved runs."""

import time
from functools import partial

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.runfile import load_run, runs_folder
from smartrockets.store.saved_runs import SavedRun, saved_runs
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Surround
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.champions import ChampionsScreen
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import in_view, scrolling


class RunsScreen(Screen):
    guide = (
        "Runs are saved as you play: for each level, the latest two and the longest. To keep one for good, "
        f"give it a name with {keys.SAVE.name} while it is playing. "
        "A run file dropped on the window opens too."
    )

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._sky = Surround()
        self.uncovered()

    def uncovered(self) -> None:
        self.stale = not self.jobs.done
        self._runs = sorted(saved_runs(), key=lambda saved: saved.automatic)

    def show(self, ui: Ui, area: Rect) -> None:
        self._sky.fill(ui.paint, area, "nebula")
        area = self.header(ui, area, "Saved runs")
        area = area.centered(1040, area.height)
        ui.paint.text(
            area.cut_bottom(HEIGHT, UNIT), f"Kept in {runs_folder()}", theme.MUTED, theme.SMALL, CENTER
        )
        if not self._runs:
            text = "None yet. Each run is saved here by itself, from its second generation on."
            ui.paint.text(area, text, theme.MUTED, align=CENTER)
        with scrolling(ui, area, "runs") as rows:
            for index, saved in enumerate(self._runs):
                if index == 0 or saved.automatic != self._runs[index - 1].automatic:
                    caption(ui, rows, "Saved automatically" if saved.automatic else "Named")
                row = rows.cut_top(7.5 * UNIT, UNIT)
                if in_view(ui, row):
                    self._row(ui, row, saved, index)

    def _row(self, ui: Ui, rect: Rect, saved: SavedRun, index: int) -> None:
        ui.paint.box(rect, theme.PANEL, 8)
        row, summary = rect.inset(2 * UNIT, UNIT), saved.summary
        load, replay, delete = row.cut_right(288, UNIT).centered(288, HEIGHT).columns(3, UNIT)
        title = (summary.name or summary.level) if summary else saved.path.name
        if button(ui, load, "Continue", name=f"Continue {index}", enabled=summary is not None):
            opening.resume(self.navigator, saved.path)
        if button(ui, replay, "Replay", name=f"Replay {index}", enabled=summary is not None):
            self.navigator.open(ChampionsScreen.of_run, load_run(saved.path))
        if button(ui, delete, "Delete", name=f"Delete {index}"):
            answers = {"Delete": partial(self._delete, saved)}
            self.navigator.ask(Dialog("Delete this run?", f"“{title:.80}” will be gone for good.", answers))
        upper, lower = row.rows(2)
        ui.paint.text(upper, title, bold=True)
        if summary is None:
            ui.paint.text(lower, saved.fault, theme.BAD, theme.SMALL)
            return
        best = "no arrival" if summary.best_time is None else f"best {summary.best_time:.2f} s"
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(saved.modified))
        facts = (
            *([f"{summary.level:.40}"] if summary.name else []),
            f"seed {summary.seed}",
            f"generation {summary.generations:,}",
            best,
            when,
        )
        ui.paint.text(lower, "  ·  ".join(facts), theme.MUTED, theme.SMALL)

    def _delete(self, saved: SavedRun) -> None:
        saved.path.unlink(missing_ok=True)
        self.uncovered()
