"""The switches for sound, music and motion."""

from smartrockets.picture.theme import UNIT
from smartrockets.store.preferences import Preferences
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import switch
from smartrockets.ui.widgets.headings import caption


def comfort_switches(ui: Ui, rows: Rect, preferences: Preferences) -> None:
    caption(ui, rows, "Comfort")
    if switch(ui, rows.cut_top(3.75 * UNIT), "Sound", preferences.choices.sound, keys.MUTE):
        preferences.set("sound", not preferences.choices.sound)
    tip = f"{keys.MUSIC.help}  ·  {keys.MUSIC.name}"
    if switch(ui, rows.cut_top(3.75 * UNIT), "Music", preferences.choices.music, tip=tip):
        preferences.set("music", not preferences.choices.music)
    if switch(ui, rows.cut_top(3.75 * UNIT), "Reduced motion", preferences.reduced_motion):
        preferences.set("reduced_motion", not preferences.reduced_motion)
