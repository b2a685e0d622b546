"""The state that all controls share: the pointer, the event in hand, and the keyboard's focus.

There are no widget objects. A screen's `show` runs once for each event, with painting off, and once
for each frame, with no event. So what is drawn and what can be clicked cannot drift apart.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from arcade import key as k

from smartrockets.arrays import Floats
from smartrockets.picture import theme
from smartrockets.ui import keys
from smartrockets.ui.draw.painter import Painter
from smartrockets.ui.keys import Key
from smartrockets.ui.line_editor import LineEditor
from smartrockets.ui.rect import Rect
from smartrockets.ui.system.base import System


@dataclass(frozen=True)
class Event:
    kind: Literal["press", "release", "scroll", "key", "text", "motion"]
    value: Any = None
    """The button, the distance scrolled, the key's symbol, the text, or the caret's motion."""
    modifiers: int = 0

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & k.MOD_SHIFT)

    @property
    def command(self) -> bool:
        return bool(self.modifiers & (k.MOD_CTRL | k.MOD_COMMAND))

    def is_key(self, key: Key) -> bool:
        return self.value in key.symbols and self.command == key.command and key.shift in (None, self.shift)


@dataclass
class Click:
    """The last press of the mouse button in a text field."""

    at: complex
    time: float
    count: int
    """2 for the second of a double click."""
    anchor: int
    """Where in the text a drag selects from."""
    dragged: bool = False


@dataclass
class Typing:
    """The text field that has the keyboard."""

    field: str
    line: LineEditor
    first_shown: int = 0
    click: Click | None = None


LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON = 1, 2, 4


class Ui:
    def __init__(self, paint: Painter, clipboard: System) -> None:
        self.paint, self.clipboard = paint, clipboard
        self.time = 0.0
        self.pointer = -1 - 1j
        self.held_keys: set[int] = set()
        self.event: Event | None = None
        self.enabled = True
        """False for what lies under a dialog."""
        self._covers: Sequence[Rect] = ()
        self.grabbed: str | None = None
        """The control on which the mouse button went down."""
        self.focus: str | None = None
        self.typing: Typing | None = None
        self.typed: Typing | None = None
        """A field that has just been left, whose text it has yet to hand over."""
        self.controls: dict[str, Rect] = {}
        self.keys: dict[Key, None] = {}
        """Those that the screen listens for."""
        self.scrolls: dict[str, tuple[float, float]] = {}
        self.tip: tuple[Rect, str] | None = None
        self.drawings: list[Rect] = []
        """What is read though it is not text, such as a chart. Tips and notices keep off it."""
        self.panels: list[Rect] = []
        """Those that float. Tips and notices would rather not lie across one."""
        self.levels: list[Callable[[Floats], None]] = []
        """For each on show, what adds it to the costs of `free_room`."""
        self.was_clicked = False
        """Whether any control was, in this pass."""
        self._just_clicked: str | None = None
        """Its tip would hide what the click has brought up, so it waits until the pointer has left."""

    def begin(self, event: Event | None) -> None:
        self.event, self.enabled, self.controls, self.keys, self.tip = event, True, {}, {}, None
        self.drawings, self.panels, self.levels, self.was_clicked = [], [], [], False

    def end(self) -> None:
        """Give the keys that no control wanted to the focus."""
        if self.focus not in self.controls:
            self.focus = None
        if (event := self.pressed(keys.NEXT_CONTROL)) and self.controls:
            self._tab(-1 if event.shift else 1)
        if (event := self.pressed(keys.ARROWS, listed=False)) and self.controls:
            self._steer(keys.DIRECTIONS[event.value].conjugate())
        if self.typing and self.typing.field not in self.controls:
            self.typing = None

    def reset(self) -> None:
        self.grabbed = self.focus = self.typing = self.typed = None
        self.event = None

    @contextmanager
    def disabled(self, when: bool) -> Iterator[None]:
        before, self.enabled = self.enabled, self.enabled and not when
        try:
            yield
        finally:
            self.enabled = before

    @contextmanager
    def beneath(self, panels: Sequence[Rect]) -> Iterator[None]:
        """For what lies under panels that come later in the pass: the pointer is over those instead."""
        self._covers = panels
        try:
            yield
        finally:
            self._covers = ()

    def take(self, kind: str, wanted: bool = True) -> Event | None:
        """The event in hand, if it is of that kind. Nothing else will see it."""
        if not (wanted and self.enabled and self.event and self.event.kind == kind):
            return None
        event, self.event = self.event, None
        return event

    def pressed(self, key: Key | None, listed: bool = True) -> Event | None:
        if key is None:
            return None
        if listed:
            self.keys[key] = None
        if (event := self.event) is None or (self.typing and key is not keys.NEXT_CONTROL):
            return None
        return self.take("key", event.is_key(key))

    def over(self, rect: Rect) -> bool:
        inside = self.enabled and self.pointer in rect and self.pointer in self.paint.clip
        return inside and not any(self.pointer in panel for panel in self._covers)

    def grab(self, name: str, rect: Rect, button: int = LEFT_BUTTON) -> Event | None:
        """The press that begins a click or a drag on a rectangle."""
        that_button = self.event is not None and self.event.value == button
        if event := self.take("press", that_button and self.over(rect)):
            self.grabbed = name
        return event

    def let_go(self, name: str) -> bool:
        return self.take("release", self.grabbed == name) is not None

    def control(self, name: str, rect: Rect, tip: str = "") -> bool:
        """Enter a control in the order of focus. True while it has the focus."""
        if not self.enabled:
            return False
        self.controls[name] = rect.inset()
        pointed_at = self.over(rect)
        if name == self._just_clicked and not pointed_at:
            self._just_clicked = None
        if tip and ((pointed_at and not self.grabbed and name != self._just_clicked) or self.focus == name):
            self.tip = rect.inset(), tip
        if self.focus == name:
            self.paint.box(rect.inset(-2.5), theme.ACCENT, 8, stroke=1.5)
        return self.focus == name

    def clicked(self, name: str, rect: Rect, tip: str = "") -> bool:
        """A control that acts on a click, or on Enter while it has the focus."""
        focused = self.control(name, rect, tip)
        self.grab(name, rect)
        if (self.let_go(name) and self.over(rect)) or (focused and self.pressed(keys.ENTER, False)):
            self.was_clicked, self._just_clicked = True, name
            return True
        return False

    def leave_field(self) -> None:
        self.typed, self.typing = self.typing or self.typed, None

    def _tab(self, step: int) -> None:
        names, here = list(self.controls), self.typing.field if self.typing else self.focus
        self.leave_field()
        if here in names:
            self.focus = names[(names.index(here) + step) % len(names)]
        else:
            self.focus = names[0] if step > 0 else names[-1]

    def _steer(self, way: complex) -> None:
        """Move the focus to the nearest control in a direction."""
        if self.focus is None:
            self.focus = next(iter(self.controls))
            return
        here = self.controls[self.focus]

        def effort(rect: Rect) -> float:
            ahead = ((rect.center - here.center) / way).real
            if ahead <= 4 or rect.center in here:
                return math.inf
            if way.imag:
                aside = max(rect.x - here.right, here.x - rect.right, 0)
            else:
                aside = max(rect.y - here.bottom, here.y - rect.bottom, 0)
            return ahead + 4 * aside + 0.01 * abs(rect.center - here.center)

        name = min(self.controls, key=lambda name: effort(self.controls[name]))
        if effort(self.controls[name]) < math.inf:
            self.focus = name
