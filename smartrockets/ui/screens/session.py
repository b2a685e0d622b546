"""What the play screen and the editor share: a session, its swarm, and the care of unsaved edits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.editor import drafts
from smartrockets.editor.document import ConflictError
from smartrockets.files import file_stem
from smartrockets.game.level_session import LevelSession
from smartrockets.level import Level
from smartrockets.level.values import MAX_NAME
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.widgets.dialog import Answers, Dialog


class SessionScreen(Screen):
    def __init__(self, navigator: Navigator, session: LevelSession, swarm: SwarmPanel | None) -> None:
        super().__init__(navigator)
        self.session, self.controls = session, session.controls
        self.swarm = swarm or SwarmPanel(self.preferences, self.sounds)

    @property
    def title(self) -> str:
        document = self.session.document
        return f"{document.level.name} •" if document.dirty else document.level.name

    def update(self, seconds: float) -> None:
        self.session.update(seconds)
        background = self.session.on_show
        run, known = background.run, background.known
        if run and _goal_counts(run.level) != _goal_counts(self.session.level):
            run = known = None  # it has yet to catch up with an edit, and cannot be shown against these goals
        self.swarm.update(seconds, run, known, background.clock, self.fast_forwarding)

    def covered(self) -> None:
        self.session.save_now()

    def close(self) -> None:
        self.session.close()

    def may_leave(self, leave: Callable[[], None]) -> None:
        document = self.session.document
        if not document.dirty:
            leave()
            return

        def discard() -> None:
            document.saved = document.level
            drafts.discard(document)
            leave()

        answers: Answers = {"Save": partial(self.save, then=leave), "Discard": discard}
        message = f"“{document.level.name:.60}” has unsaved edits."
        self.navigator.ask(Dialog("Save your changes?", message, answers))

    def save(
        self, path: Path | None = None, overwrite: bool = False, then: Callable[[], None] = lambda: None
    ) -> None:
        document = self.session.document
        if path is None and document.unnamed:
            self._ask_for_name(then)
            return
        try:
            saved = document.save(path, overwrite=overwrite)
        except ConflictError as conflict:
            answers: Answers = {
                "Save a copy": partial(self.save, document.copy_path(), then=then),
                "Overwrite": partial(self.save, path, overwrite=True, then=then),
            }
            self.navigator.ask(Dialog("Overwrite the file?", str(conflict), answers))
            return
        drafts.discard(document)
        if self.session.errors:
            self.notices.warn(f"Saved {saved}, but it cannot be played until its problems are mended.")
        else:
            self.notices.tell(f"Saved {saved}")
        then()

    def save_as(self) -> None:
        if self.session.document.unnamed:
            self.save()
            return
        copy = self.session.document.copy_path()

        def save(name: str) -> None:
            self.save(copy.with_name(file_stem(name.removesuffix(".json")) + ".json"))

        self.navigator.ask(Dialog.for_text("Save as", f"In {copy.parent}", copy.stem, "Save", save))

    def _ask_for_name(self, then: Callable[[], None]) -> None:
        document = self.session.document

        def save(name: str) -> None:
            document.commit(document.level.but(name=name.strip()[:MAX_NAME] or document.level.name))
            self.save(document.copy_path(), then=then)

        message = "Players see this name, and the file is named after it."
        self.navigator.ask(Dialog.for_text("Name your level", message, document.level.name, "Save", save))


def _goal_counts(level: Level) -> tuple[int, int]:
    return len(level.checkpoints), len(level.keys)
