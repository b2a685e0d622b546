"""Buttons that write a run's pictures and history to files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.files import data_folder, unused_path
from smartrockets.game.jobs import Jobs
from smartrockets.game.notices import Notices
from smartrockets.picture import theme
from smartrockets.picture.film import save_film, save_paths
from smartrockets.store.tables import write_table
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.headings import caption

_EXPORTS: dict[str, tuple[str, Callable[[Run, Path], None]]] = {
    "Film (GIF)": (".gif", save_film),
    "Paths (PNG)": (".png", save_paths),
    "History (CSV)": (".csv", lambda run, path: write_table(run.history_table(), path)),
}


def export_buttons(ui: Ui, rows: Rect, run: Run | None, jobs: Jobs, notices: Notices) -> None:
    caption(ui, rows, "Export")
    cells = rows.cut_top(HEIGHT, theme.UNIT).columns(len(_EXPORTS), 4)
    for cell, label in zip(cells, _EXPORTS):
        if button(ui, cell, label, enabled=run is not None, size=theme.SMALL) and run:
            notices.tell("Exporting…")
            jobs.start(partial(_export, run, label, notices))


def _export(run: Run, label: str, notices: Notices) -> None:
    suffix, write = _EXPORTS[label]
    name = f"{run.level.name[:24]} seed {run.seed} generation {run.generation}"
    path = unused_path(data_folder() / "exports", name, suffix)
    write(run, path)
    notices.tell(f"Wrote {path}")
