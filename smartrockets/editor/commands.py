"""What buttons and keys do to the selection. Each command is one step of undo."""

from smartrockets.editor import arrange, clipboard, edits
from smartrockets.editor.clipboard import Fragment
from smartrockets.editor.gestures import SNAP_STEP, snapped
from smartrockets.editor.picking import bounds
from smartrockets.editor.things import LISTS, Ref, everything, outline_of, pair, refs_in
from smartrockets.editor.transforms import Transform, transformed
from smartrockets.editor.workbench import Workbench

_BESIDE = SNAP_STEP * (1 - 1j)


def select_all(bench: Workbench) -> None:
    bench.choose("select")
    bench.select(everything(bench.level))


def select_next(bench: Workbench) -> None:
    """From the front of the picture to its back."""
    bench.choose("select")
    refs = everything(bench.level)
    place = refs.index(bench.selection[0]) if bench.selection else 0
    bench.select([refs[place - 1]])


def _transform(bench: Workbench, transform: Transform) -> None:
    bench.commit(transformed(bench.document.level, bench.selection, transform))


def _middle(bench: Workbench) -> complex:
    return sum(bounds(bench.document.level, bench.selection)) / 2


def nudge(bench: Workbench, direction: complex, far: bool) -> None:
    step = SNAP_STEP if bench.snap else 1
    _transform(bench, Transform(offset=direction * (10 * step if far else step)))


def mirror(bench: Workbench, left_to_right: bool) -> None:
    _transform(bench, Transform.mirror(_middle(bench), left_to_right))


def rotate(bench: Workbench, degrees: float) -> None:
    _transform(bench, Transform(_middle(bench), degrees=degrees))


def scale(bench: Workbench, factor: float) -> None:
    _transform(bench, Transform(_middle(bench), factor=factor))


def align(bench: Workbench, side: str) -> None:
    bench.commit(arrange.aligned(bench.document.level, bench.selection, arrange.ALIGNMENTS[side]))


def distribute(bench: Workbench, axis: int) -> None:
    bench.commit(arrange.distributed(bench.document.level, bench.selection, axis))


def reorder(bench: Workbench, later: bool) -> None:
    """Move the selected things one place along their list. Those in other lists than the first stay."""
    if (group := bench.selection[0].group) not in LISTS:
        return
    places = [ref.place for ref in bench.selection if ref.group == group]
    before = Ref(group, max(places) + 2 if later else min(places) - 1)
    bench.commit(*edits.reordered(bench.document.level, bench.selection, before))


def delete(bench: Workbench) -> None:
    bench.commit(edits.removed(bench.document.level, bench.selection), [])


def copy(bench: Workbench) -> str:
    return Fragment.of(bench.document.level, bench.selection).text()


def paste(bench: Workbench, fragment: Fragment, center: complex | None = None) -> None:
    """Around a point, or else in place. A copy that would exactly hide its original goes beside it."""
    original = bench.document.level
    level, refs = clipboard.pasted(original, fragment)
    if not refs:
        return
    if center is None:
        taken = {pair(outline_of(original, ref).points[0]) for ref in refs_in(original, refs[0].group)}
        first, offset = outline_of(level, refs[0]).points[0], 0j
        while pair(first + offset) in taken:
            offset += _BESIDE
    else:
        offset = snapped(center - sum(bounds(level, refs)) / 2, bench.snap)
    bench.choose("select")
    bench.commit(transformed(level, refs, Transform(offset=offset)), refs)


def duplicate(bench: Workbench) -> None:
    paste(bench, Fragment.of(bench.document.level, bench.selection))
