"""A lesson shows only the controls that it needs. The keys of the others work all the same."""

from smartrockets.game.level_session import LevelSession
from smartrockets.store.preferences import Preferences
from smartrockets.ui import keys
from smartrockets.ui.keys import Key
from smartrockets.ui.widgets.banner import Action

_EXTRAS = keys.STEP, keys.NEXT, keys.SKIP, keys.UNTIL, keys.RESEED, keys.FAMILIES, keys.VIEW


class Focus:
    def __init__(self, preferences: Preferences, session: LevelSession) -> None:
        self._preferences, self._session = preferences, session

    @property
    def narrow(self) -> bool:
        return self._session.level.is_lesson and not self._preferences.choices.all_controls

    @property
    def hidden(self) -> tuple[Key, ...]:
        """The keys of the controls that are left out."""
        return _EXTRAS if self.narrow else ()

    @property
    def switch(self) -> Action:
        narrow = self.narrow
        label = "All controls" if narrow else "Fewer controls"
        return Action(label, lambda: self._preferences.set("all_controls", narrow))
