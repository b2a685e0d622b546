"""The settings, from the title screen. Each level has its own, so it begins with choosing one."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from smartrockets.level import library
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.preferences import settings_key
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.lesson_menu import LessonMenu
from smartrockets.ui.panels.thumbnail import Thumbnail
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.widgets.buttons import button

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class SettingsScreen(Screen):
    guide = "Each level remembers the settings that you chose for it. Reset goes back to the level's own."

    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self._paths = library.campaign() + library.own_levels()
        last = Path(self.app.preferences.last_level)
        self._thumbnail = Thumbnail(last if last in self._paths else self._paths[0])
        self._menu = LessonMenu(self.app)

    def show(self, ui: Ui, area: Rect) -> None:
        layout, thumbnail, preferences = frame.Layout.of(area), self._thumbnail, self.app.preferences
        frame.back_button(ui, layout.header, self.go)
        frame.help_button(ui, layout.actions, self.go)
        frame.heading(ui, layout.header, "Settings")
        stage = layout.stage
        picker = stage.cut_top(4.5 * UNIT, UNIT)
        turn = -button(ui, picker.cut_left(48), "Previous level", keys.EARLIER, icon="back")
        turn += button(ui, picker.cut_right(48), "Next level", keys.LATER, icon="forward")
        ui.paint.text(picker, f"For the level “{thumbnail.name}”", size=theme.HEADING, align=CENTER)
        thumbnail.show(ui, stage)
        if level := thumbnail.level:
            key, own = settings_key(thumbnail.path), level.opening_settings
            remember = partial(preferences.remember, key, own=own)
            self._menu.show(ui, layout.side, level, preferences.recall(key, own), remember)
        lower = Rect(stage.x, layout.banner.y, stage.width, layout.controls.bottom - layout.banner.y)
        if button(ui, lower.cut_right(200, 4 * UNIT).centered(200, 44), "Play this level", look="primary"):
            self.go.play(thumbnail.path)
        frame.comfort_switches(ui, lower.cut_left(frame.SIDE), self.app)
        if turn:
            self._thumbnail = Thumbnail(
                self._paths[(self._paths.index(thumbnail.path) + turn) % len(self._paths)]
            )
