"""Choices that are made by colour: one of a level's keys, and its theme."""

from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.goals import key_colors
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import key_badge
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button


def key_choice(ui: Ui, rect: Rect, name: str, level: Level, chosen: str) -> str | None:
    """Returns the name of the key that the player picked, if any."""
    picked, colors = None, key_colors(level.keys)
    row = rect.inset().cut_left(min(rect.width, 4 * UNIT * len(level.keys)))
    for index, (key, cell) in enumerate(zip(level.keys, row.columns(len(level.keys) or 1, 2))):
        on = index == level.key_index(chosen)
        if button(ui, cell, "", name=f"{name}: {key.name}", tip=key.name, look="on" if on else "flat"):
            picked = key.name
        ui.paint.marks(key_badge(index, cell.center, min(7, cell.width / 2 - 1), colors[index]))
    return picked


def theme_choice(ui: Ui, rect: Rect, chosen: str) -> str | None:
    """Each swatch is a theme's sky over its rock. Returns the one that the player picked, if any."""
    picked = None
    for (name, scenery), cell in zip(theme.SCENERY.items(), rect.columns(len(theme.SCENERY), 3)):
        ui.paint.box(cell, theme.mixed(scenery.sky[0], scenery.lights[0], 0.4), 4)
        rock = cell.inset().cut_bottom(cell.height * 0.4)
        ui.paint.box(rock, scenery.rock, 4)
        ui.paint.box(rock.cut_top(2), scenery.edge, 0)
        if name == chosen or ui.over(cell):
            ui.paint.box(cell, theme.TEXT if name == chosen else theme.MUTED, 4, stroke=2)
        if ui.clicked(f"Theme: {name}", cell, name.capitalize()):
            picked = name
    return picked
