"""What the pointer does to a document: the tool in hand, the selection and the present gesture."""

from collections.abc import Callable, Iterable

from smartrockets.editor import edits
from smartrockets.editor.document import Document
from smartrockets.editor.gestures import Band, Chain, Gesture, Press, Transforming
from smartrockets.editor.handles import Handle, handles
from smartrockets.editor.picking import Picker
from smartrockets.editor.things import LISTS, Edit, Ref, data_of, exists, outline_of
from smartrockets.editor.tools import TOOLS
from smartrockets.editor.transforms import Transform
from smartrockets.level import Level
from smartrockets.memo import Memo


class Workbench:
    """Places are in the level's own units. Whatever would break a limit raises InputError."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = "select"
        self.keeps_tool = False
        """Whether a tool stays in hand once it has been used."""
        self.snap = False
        self.reach = 8.0
        """How near a click must be. It follows the zoom."""
        self.time = 0.0
        """The moment at which the moving obstacles are shown."""
        self.gesture: Gesture | None = None
        self.proposal: Edit | None = None
        """What a slider that is being dragged would do."""
        self._modes: dict[str, str] = {}
        self._selected: list[Ref] = []
        self._selection, self._picker, self._handles = Memo(_existing), Memo(Picker), Memo(handles)

    @property
    def preview(self) -> Edit | None:
        return self.gesture.preview if self.gesture else self.proposal

    @property
    def level(self) -> Level:
        """As the present gesture would leave it."""
        return self.preview.level if self.preview else self.document.level

    @property
    def selection(self) -> list[Ref]:
        """The same list until it changes. It leaves out what a reloaded file no longer has."""
        return self._selection(self.document.level, self._selected)

    def select(self, refs: Iterable[Ref]) -> None:
        self._selected = list(dict.fromkeys(refs))

    def toggle(self, ref: Ref) -> None:
        """Add a thing to the selection, or take it out."""
        others = [each for each in self.selection if each != ref]
        self.select(others if ref in self.selection else [*others, ref])

    def choose(self, tool: str) -> None:
        self.gesture, self.tool = None, tool
        if tool == "door":
            for ref in self.selection:
                if ref.group == "keys":
                    self.mode = self.level.keys[ref.place].name

    @property
    def modes(self) -> tuple[str, ...]:
        """What the tool in hand can be set to. For doors, that is their key."""
        if self.tool == "door":
            return tuple(key.name for key in self.level.keys)
        return TOOLS[self.tool].modes

    @property
    def mode(self) -> str:
        chosen = self._modes.get(self.tool, "")
        return chosen if chosen in self.modes else next(iter(self.modes), "")

    @mode.setter
    def mode(self, mode: str) -> None:
        self._modes[self.tool] = mode

    def handles(self) -> list[Handle]:
        if self.tool != "select" or (self.gesture and self.gesture.transform):
            return []
        return self._handles(self.level, self.selection, self.reach)

    def handle_at(self, point: complex) -> Handle | None:
        near = [handle for handle in self.handles() if abs(handle.place - point) <= self.reach]
        return min(near, key=lambda handle: abs(handle.place - point), default=None)

    def things_at(self, point: complex) -> list[Ref]:
        return self._picker(self.document.level).at(point, self.reach, self.time)

    def press(self, point: complex, add: bool = False) -> None:
        """With `add`, as with Shift held, the selection is added to."""
        if self.gesture:
            if self.gesture.press(point):
                self.finish()
            return
        under = self.things_at(point)
        begin = TOOLS[self.tool].begin or self._selecting(point, under, add)
        if begin:
            level = self.document.level
            self.gesture = begin(Press(level, point, self.reach, self.snap, self.mode, self.selection, under))

    def _selecting(self, point: complex, under: list[Ref], add: bool) -> Callable[[Press], Gesture] | None:
        """Update the selection for a press, and return what a drag from there would do."""
        if handle := self.handle_at(point):
            return handle.begin
        if not under:
            if not add:
                self.select([])
            return lambda press: Band(press, self._picker(press.level))
        if add:
            self.toggle(under[0])
        elif under[0] not in self.selection:
            self.select(under[:1])
        return _moving if under[0] in self.selection else None

    def hover(self, point: complex) -> None:
        """The pointer has moved, with its button down or not."""
        if self.gesture:
            self.gesture.move(point)

    def release(self, point: complex) -> None:
        if self.gesture and self.gesture.release(point):
            self.finish()

    def finish(self) -> None:
        """End the gesture, and make its edit."""
        gesture, self.gesture = self.gesture, None
        if gesture is None or gesture.start.level is not self.document.level:  # the file was reloaded
            return
        if edit := gesture.result():
            self.commit(*edit)
            if not self.keeps_tool:
                self.choose(TOOLS[self.tool].then)

    def commit(self, level: Level, selection: Iterable[Ref] | None = None) -> None:
        """Make an edit, as one step of undo."""
        self.gesture = self.proposal = None
        self.document.commit(level)
        if selection is not None:
            self.select(selection)

    def delete_point(self, point: complex) -> None:
        """Take the corner under the pointer out of the selected polygon or wall."""
        handle = self.handle_at(point)
        if handle is None or handle.kind != "point" or self.gesture:
            return
        ref = self.selection[0]
        if points := data_of(self.level, ref).get("points"):
            kept = [point for point in points if complex(*point) != handle.place]
            self.commit(edits.changed(self.level, {ref: {"points": kept}}))

    def undo(self) -> None:
        """While corners are being clicked, this takes back the last one."""
        if isinstance(self.gesture, Chain):
            self.gesture.take_back()
            if not self.gesture.points:
                self.gesture = None
        else:
            self._through_history(self.document.undo)

    def redo(self) -> None:
        self._through_history(self.document.redo)

    def _through_history(self, move: Callable[[], None]) -> None:
        self.gesture = None
        before = self.document.level
        move()
        if any(len(getattr(before, group)) != len(getattr(self.level, group)) for group in LISTS):
            self.select([])


def _existing(level: Level, refs: list[Ref]) -> list[Ref]:
    return refs if all(exists(level, ref) for ref in refs) else [ref for ref in refs if exists(level, ref)]


def _moving(press: Press) -> Gesture:
    """With snap on, it is the first point of the thing under the pointer that lands on the grid."""
    grip = outline_of(press.level, press.under[0]).points[0] if press.snap else 0j
    return Transforming(press, lambda to: Transform(offset=press.snapped(grip + to - press.point) - grip))
