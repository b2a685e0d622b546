"""What the play screen and the editor share: an outing, its swarm, and the care of unsaved edits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from smartrockets.editor import drafts
from smartrockets.editor.document import ConflictError
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.session.outing import Outing
from smartrockets.ui.widgets.dialog import Answers, Dialog

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class OutingScreen(Screen):
    def __init__(self, go: Navigator, outing: Outing, swarm: SwarmPanel | None = None) -> None:
        super().__init__(go)
        self.outing = outing
        self.swarm = swarm or SwarmPanel(self.app)

    @property
    def hurried(self) -> bool:
        return self.outing.transport.rush is not None

    def update(self, seconds: float) -> None:
        self.outing.update(seconds)
        lane = self.outing.lane
        self.swarm.update(seconds, lane.run, lane.known, lane.clock, self.hurried)

    def covered(self) -> None:
        self.outing.transport.stop_rush()
        self.outing.save_now()

    def close(self) -> None:
        self.outing.close()

    def may_leave(self, leave: Callable[[], None]) -> None:
        document = self.outing.document
        if not document.dirty:
            leave()
            return

        def discard() -> None:
            document.saved = document.level
            drafts.discard(document)
            leave()

        answers: Answers = {"Save": partial(self.save, then=leave), "Discard": discard}
        self.app.ask(Dialog("Save your changes?", f"“{document.level.name:.60}” has unsaved edits.", answers))

    def save(
        self, path: Path | None = None, overwrite: bool = False, then: Callable[[], None] = lambda: None
    ) -> None:
        document = self.outing.document
        try:
            saved = document.save(path, overwrite=overwrite)
        except ConflictError as conflict:
            answers: Answers = {
                "Save a copy": partial(self.save, document.copy_path(), False, then),
                "Overwrite": partial(self.save, path, True, then),
            }
            self.app.ask(Dialog("Overwrite the file?", str(conflict), answers))
            return
        drafts.discard(document)
        if self.outing.errors:
            self.app.warn(f"Saved {saved}, but it cannot be played until its problems are mended.")
        else:
            self.app.tell(f"Saved {saved}")
        then()
