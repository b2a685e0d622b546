"""The settings, from the title screen. Each level has its own, so it begins with choosing one."""

from functools import partial

from smartrockets.level.pack import is_same
from smartrockets.level.sources import settings_key
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Surround
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.layout import SIDE, Layout
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.comfort import comfort_switches
from smartrockets.ui.panels.lesson_menu import LessonMenu
from smartrockets.ui.panels.thumbnail import Thumbnail
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens import opening
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.headings import heading


class SettingsScreen(Screen):
    guide = "Each level remembers the settings that you chose for it. Reset goes back to the level's own."

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        catalog, last = self.services.catalog, self.services.last_level
        paths = (path for chapter in catalog.chapters() for path in chapter.levels)
        missions = set(catalog.journey.missions)  # their settings are fixed
        self._paths = [path for path in paths if path not in missions]
        first = next((path for path in self._paths if is_same(path, last)), self._paths[0])
        self._thumbnail = Thumbnail(first)
        self._menu = LessonMenu(navigator.ask)
        self._sky = Surround()

    def show(self, ui: Ui, area: Rect) -> None:
        layout, thumbnail, preferences = Layout.of(area), self._thumbnail, self.preferences
        self._sky.fill(ui.paint, area, thumbnail.level.theme if thumbnail.level else "space")
        self.back_and_help(ui, layout.header, layout.actions)
        heading(ui, layout.header, "Settings")
        stage = layout.stage
        picker = stage.cut_top(4.5 * UNIT, UNIT)
        if button(ui, picker.cut_left(48), "Previous level", keys.EARLIER, icon="back"):
            self._turn(-1)
        if button(ui, picker.cut_right(48), "Next level", keys.LATER, icon="forward"):
            self._turn(1)
        ui.paint.text(picker, f"For the level “{thumbnail.name}”", size=theme.HEADING, align=CENTER)
        thumbnail.show(ui, stage)
        if level := thumbnail.level:
            key, own = settings_key(thumbnail.path), level.opening_settings
            remember = partial(preferences.remember, key, own=own)
            self._menu.show(ui, layout.side, level, preferences.recall(key, own), remember)
        lower = Rect(stage.x, layout.banner.y, stage.width, layout.controls.bottom - layout.banner.y)
        if button(ui, lower.cut_right(200, 4 * UNIT).centered(200, 44), "Play this level", look="primary"):
            opening.play(self.navigator, thumbnail.path)
        comfort_switches(ui, lower.cut_left(SIDE), self.preferences)

    def _turn(self, step: int) -> None:
        index = self._paths.index(self._thumbnail.path) + step
        self._thumbnail = Thumbnail(self._paths[index % len(self._paths)])
