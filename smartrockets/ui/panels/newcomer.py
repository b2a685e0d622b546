"""The first lessons show only the controls that they need. The keys of the others work all the same."""

from smartrockets.game.level_session import LevelSession
from smartrockets.level.library import lessons
from smartrockets.level.pack import is_same
from smartrockets.picture.theme import UNIT
from smartrockets.store.preferences import Preferences
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.keys import Key
from smartrockets.ui.panels.frame import Frame
from smartrockets.ui.widgets.buttons import button

_LATER = keys.STEP, keys.NEXT, keys.SKIP, keys.RESEED, keys.FAMILIES, keys.VIEW


def is_new_to_the_game(session: LevelSession) -> bool:
    """The level is a lesson of the first chapter, and has yet to be won."""
    first_chapter = next(iter(lessons().chapters.values()))
    in_first_chapter = any(is_same(path, session.document.path) for path in first_chapter)
    return in_first_chapter and not any(session.memory.stars)


class Newcomer:
    def __init__(self, preferences: Preferences, session: LevelSession) -> None:
        self._preferences, self._session = preferences, session
        self.guided = is_new_to_the_game(session) and not preferences.choices.all_controls

    @property
    def hidden(self) -> tuple[Key, ...]:
        """The keys of the controls that are left out."""
        if not self.guided:
            return ()
        run = self._session.revealed
        if run and run.champion.arrived:
            return *_LATER, keys.UNTIL
        return *_LATER, keys.TURBO, keys.CHARTS

    def show(self, ui: Ui, frame: Frame) -> None:
        tip = "Charts, breeding by hand, flying it yourself and the editor"
        if button(ui, frame.bar(ui, 13 * UNIT, RIGHT), "All controls", look="bare", tip=tip):
            self.guided = False
            self._preferences.set("all_controls", True)
