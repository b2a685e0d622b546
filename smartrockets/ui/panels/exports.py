"""Buttons that write a run's pictures and history to files."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from smartrockets.files import data_folder, unused_path
from smartrockets.picture import theme
from smartrockets.picture.film import RUN_PICTURES
from smartrockets.store.tables import write_history
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.frame import caption
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button

if TYPE_CHECKING:
    from smartrockets.ui.app import App

_EXPORTS: dict[str, tuple[str, Callable[[Run, Path], None]]] = {
    "Film (GIF)": (".gif", RUN_PICTURES[".gif"]),
    "Paths (PNG)": (".png", RUN_PICTURES[".png"]),
    "History (CSV)": (".csv", write_history),
}


def export_buttons(ui: Ui, rows: Rect, app: App, run: Run | None) -> None:
    caption(ui, rows, "Export")
    for cell, (label, (suffix, write)) in zip(
        rows.cut_top(HEIGHT, theme.UNIT).columns(3, 4), _EXPORTS.items()
    ):
        if button(ui, cell, label, enabled=run is not None, size=theme.SMALL) and run:
            _export(app, run, suffix, write)


def _export(app: App, run: Run, suffix: str, write: Callable[[Run, Path], None]) -> None:
    def job() -> None:
        name = f"{run.level.name[:24]} seed {run.seed} generation {run.generation}"
        write(run, path := unused_path(data_folder() / "exports", name, suffix))
        app.tell(f"Wrote {path}")

    app.tell("Exporting…")
    app.in_background(job)
