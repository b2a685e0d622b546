"""The settings menu of a level, which knows what its lesson allows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from smartrockets.level import Level
from smartrockets.settings import Settings
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from smartrockets.ui.app import App


class LessonMenu:
    def __init__(self, app: App) -> None:
        self._app, self._menu = app, SettingsMenu("the level's own")

    def show(
        self, ui: Ui, rect: Rect, level: Level, settings: Settings, choose: Callable[[Settings], None]
    ) -> None:
        titles = ("", "") if level.adjustable is None else ("This lesson", "Changing these earns no stars")
        lesson = list(dict.fromkeys(level.adjustable or ()))
        if (new := self._menu.show(ui, rect, settings, level.opening_settings, lesson, titles)) is None:
            return
        if not (outside := level.outside_lesson(new)) or level.outside_lesson(settings):
            choose(new)
            return
        labels = ", ".join(Settings.options()[name].label.lower() for name in outside)
        message = f"This lesson does not include: {labels}. You may go ahead, but the run will earn no stars."
        self._app.ask(Dialog("Leave the lesson?", message, {"Change it anyway": partial(choose, new)}))
