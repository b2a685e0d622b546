"""The settings menu of a level, which knows what its lesson allows."""

from collections.abc import Callable
from functools import partial

from smartrockets.level import Level
from smartrockets.settings import Settings
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.dialog import Dialog


class LessonMenu:
    def __init__(self, ask: Callable[[Dialog], None]) -> None:
        self._ask, self._menu = ask, SettingsMenu("the level's own")

    def show(
        self, ui: Ui, rect: Rect, level: Level, settings: Settings, choose: Callable[[Settings], None]
    ) -> None:
        titles = ("", "") if level.adjustable is None else ("This lesson", "Changing these earns no stars")
        lesson = list(dict.fromkeys(level.adjustable or ()))
        new = self._menu.show(ui, rect, settings, level.opening_settings, lesson, titles)
        if new is None:
            return
        outside = level.outside_lesson(new)
        if not outside or level.outside_lesson(settings):  # a lesson that is already left is not asked about
            choose(new)
            return
        labels = ", ".join(Settings.options()[name].label.lower() for name in outside)
        message = f"This lesson does not include: {labels}. You may go ahead, but the run will earn no stars."
        self._ask(Dialog("Leave the lesson?", message, {"Change it anyway": partial(choose, new)}))
