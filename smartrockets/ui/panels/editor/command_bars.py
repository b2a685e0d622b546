"""The rows of icons that act on the selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from smartrockets.editor import commands
from smartrockets.editor.arrange import ACROSS, ALIGNMENTS, UP
from smartrockets.editor.workbench import Workbench
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.keys import Key
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button

_GROWTH = 1.25


class Command(NamedTuple):
    label: str
    icon: str
    act: Callable[[], object]
    key: Key | None = None
    enabled: bool = True


def command_bar(ui: Ui, row: Rect, bar: Sequence[Command]) -> None:
    for cell, command in zip(row.columns(len(bar), 2), bar):
        if button(ui, cell, command.label, command.key, icon=command.icon, enabled=command.enabled):
            command.act()


def _transforms(bench: Workbench) -> list[Command]:
    listed = any(ref.listed for ref in bench.selection[:1])
    return [
        Command("Mirror left to right", "mirror across", partial(commands.mirror, bench, True), keys.MIRROR),
        Command("Mirror top to bottom", "mirror up", partial(commands.mirror, bench, False), keys.FLIP),
        Command("Rotate left", "rotate left", partial(commands.rotate, bench, 90), keys.ROTATE_LEFT),
        Command("Rotate right", "rotate right", partial(commands.rotate, bench, -90), keys.ROTATE_RIGHT),
        Command("Smaller", "smaller", partial(commands.scale, bench, 1 / _GROWTH), keys.SMALLER),
        Command("Larger", "larger", partial(commands.scale, bench, _GROWTH), keys.LARGER),
        Command(
            "Earlier in its list", "earlier", partial(commands.reorder, bench, False), keys.RAISE, listed
        ),
        Command("Later in its list", "later", partial(commands.reorder, bench, True), keys.LOWER, listed),
    ]


def _alignments(bench: Workbench) -> list[Command]:
    within = " in the level" if len(bench.selection) == 1 else ""
    several = len(bench.selection) > 2
    bar = [
        Command(f"Align {side}{within}", f"align {side}", partial(commands.align, bench, side))
        for side in ALIGNMENTS
    ]
    for way, axis in (("across", ACROSS), ("up", UP)):
        spread = partial(commands.distribute, bench, axis)
        bar.append(Command(f"Space evenly {way}", f"spread {way}", spread, enabled=several))
    return bar


def arrange_bars(ui: Ui, rows: Rect, bench: Workbench) -> None:
    """Two rows, cut from the bottom of a panel while something is selected."""
    if not bench.selection:
        for command in _transforms(bench):
            ui.pressed(command.key)  # so that the help lists it
        return
    for bar in (_alignments(bench), _transforms(bench)):
        command_bar(ui, rows.cut_bottom(4 * UNIT, 2), bar)
    rows.cut_bottom(UNIT)
