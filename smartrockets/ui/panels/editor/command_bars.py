"""The rows of icons that act on the selection."""

from functools import partial

from smartrockets.editor import commands
from smartrockets.editor.arrange import ACROSS, ALIGNMENTS, UP
from smartrockets.editor.workbench import Workbench
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, action_row

_GROWTH = 1.25


def _transforms(bench: Workbench) -> list[Action]:
    listed = any(ref.listed for ref in bench.selection[:1])
    return [
        Action("Mirror left to right", partial(commands.mirror, bench, True), keys.MIRROR, "mirror across"),
        Action("Mirror top to bottom", partial(commands.mirror, bench, False), keys.FLIP, "mirror up"),
        Action("Rotate left", partial(commands.rotate, bench, 90), keys.ROTATE_LEFT, "rotate left"),
        Action("Rotate right", partial(commands.rotate, bench, -90), keys.ROTATE_RIGHT, "rotate right"),
        Action("Smaller", partial(commands.scale, bench, 1 / _GROWTH), keys.SMALLER, "smaller"),
        Action("Larger", partial(commands.scale, bench, _GROWTH), keys.LARGER, "larger"),
        Action("Earlier in its list", partial(commands.reorder, bench, False), keys.RAISE, "earlier", listed),
        Action("Later in its list", partial(commands.reorder, bench, True), keys.LOWER, "later", listed),
    ]


def _alignments(bench: Workbench) -> list[Action]:
    within = " in the level" if len(bench.selection) == 1 else ""
    several = len(bench.selection) > 2
    bar = [
        Action(f"Align {side}{within}", partial(commands.align, bench, side), icon=f"align {side}")
        for side in ALIGNMENTS
    ]
    for way, axis in (("across", ACROSS), ("up", UP)):
        spread = partial(commands.distribute, bench, axis)
        bar.append(Action(f"Space evenly {way}", spread, icon=f"spread {way}", enabled=several))
    return bar


def arrange_bars(ui: Ui, rows: Rect, bench: Workbench) -> None:
    """Two rows, cut from the bottom of a panel while something is selected."""
    if not bench.selection:
        for action in _transforms(bench):
            ui.pressed(action.key)  # so that the help lists it
        return
    for bar in (_alignments(bench), _transforms(bench)):
        action_row(ui, rows.cut_bottom(4 * UNIT, 2), bar, gap=2)
    rows.cut_bottom(UNIT)
