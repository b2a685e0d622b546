"""The window: it turns pyglet's events into passes over the screen on show."""

import gc
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import arcade

from smartrockets.errors import InputError, describe
from smartrockets.game.progress import Progress
from smartrockets.picture import theme
from smartrockets.store.preferences import Preferences
from smartrockets.ui import keys
from smartrockets.ui.context import Event, Ui
from smartrockets.ui.draw.gpu import Gpu
from smartrockets.ui.draw.painter import Painter
from smartrockets.ui.panels.overlays import Notices, Tips, show_help
from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.sound import Sounds
from smartrockets.ui.widgets.dialog import Dialog

SMALLEST = 1024, 640
_FRAME, _HURRIED_FRAME = 1 / 60, 1 / 17
_LONGEST_STEP = 0.25


class App(arcade.Window):
    def __init__(self, width: int = 1280, height: int = 720) -> None:
        rates: dict[str, Any] = {
            "update_rate": 1 / 500,
            "draw_rate": 1 / 500,
            "fixed_rate": 1e9,
        }  # draw after every update
        options: dict[str, Any] = {
            "resizable": True,
            "antialiasing": False,
            "vsync": True,
            "gc_mode": "context_gc",
        }
        super().__init__(width, height, "Smart Rockets", **options, **rates)
        self.set_minimum_size(*SMALLEST)
        self.ui = Ui(Painter(Gpu(self.ctx)), self)
        self.sounds = Sounds()
        self._frame_time = 0.0
        self._unfinished: list[Future[Any]] = []
        self._chores = ThreadPoolExecutor(1, "chores")
        self.screens: list[Screen] = []
        self.open_file: Callable[[Path], None] = lambda path: None
        self.begin()

    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass this option of pyglet's on
        super()._create()

    def begin(self) -> None:
        """Start afresh from what is on disk, with no screen."""
        self.ui.reset()
        self.ui.scrolls.clear()
        self.notices, self._tips = Notices(), Tips()
        self.dialog: Dialog | None = None
        self.helping = self.quitting = False
        self.preferences, self.progress = Preferences(self.warn), Progress(self.warn)

    def tell(self, message: str) -> None:
        self.notices.add(message, theme.TEXT)

    def warn(self, message: str) -> None:
        self.notices.add(message, theme.WARNING)

    def sound(self, name: str) -> None:
        if self.preferences.sound:
            self.sounds.play(name)

    def ask(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.ui.reset()

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].covered()
        self.screens.append(screen)
        self.ui.reset()

    def pop(self) -> None:
        self.screens.pop().close()
        self.ui.reset()
        if self.screens:
            self.screens[-1].uncovered()

    def leave_all(self, then: Callable[[], object], keep: int = 0) -> None:
        """Close all but the lowest `keep` screens, each with its leave, and then do something."""
        if len(self.screens) <= keep:
            then()
            return

        def onward() -> None:
            self.screens.pop().close()
            self.leave_all(then, keep)

        self.screens[-1].may_leave(onward)

    def finish_later(self, job: Future[Any]) -> None:
        """Work on another thread, such as a last save, that must be done before the game ends."""
        self._unfinished = [*(other for other in self._unfinished if not other.done()), job]

    def in_background(self, job: Callable[[], None]) -> None:
        def attempt() -> None:
            with self.reporting():
                job()

        self.finish_later(self._chores.submit(attempt))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Whatever was asked for may be impossible. Say why, and let the game go on."""
        try:
            yield
        except (InputError, OSError) as error:
            self.warn(describe(error).split("\n")[0])

    @property
    def settled(self) -> bool:
        return all(job.done() for job in self._unfinished)

    def settle(self) -> None:
        while self._unfinished:
            self._unfinished.pop().result()

    def play(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self._quit())
        gc.freeze()  # or each full collection walks all of arcade, and a frame is late
        arcade.run()

    def _quit(self) -> None:
        self.quitting = True

    def shut_down(self) -> None:
        """Save and stop, asking nothing: unsaved edits are in their drafts."""
        while self.screens:
            self.screens.pop().close()
        self.settle()

    def _pass(self, event: Event | None, painting: bool = False) -> None:
        if not self.screens:
            return
        ui, dialog, helping = self.ui, self.dialog, self.helping
        area = ui.paint.begin(self.get_framebuffer_size(), painting)
        ui.begin(event)
        with self.reporting():
            with ui.disabled(dialog is not None or helping):
                self.screens[-1].show(ui, area.inset())
            self._global_keys()
            if helping:
                self.helping = show_help(ui, area, self.screens[-1].guide)
            elif dialog and (answer := dialog.show(ui, area)):
                self.dialog = None
                ui.reset()
                answer()
        ui.end()
        self.notices.show(ui, area)
        self._tips.show(ui, area)
        ui.paint.flush()

    def _global_keys(self) -> None:
        self.ui.pressed(keys.FULL_SCREEN)  # so that the help lists it; it acts on release
        if self.ui.pressed(keys.MUTE):
            self.preferences.set("sound", not self.preferences.sound)
            self.tell("Sound on" if self.preferences.sound else "Sound off")
        if self.dialog is None and not self.helping and self.ui.pressed(keys.HELP):
            self.helping = True

    def _send(self, event: Event) -> None:
        self._pass(event)
        self._hand_over_typing()

    def _hand_over_typing(self) -> None:
        if self.ui.typed:
            self._pass(None)
            self.ui.typed = None

    def _finish_typing(self) -> None:
        self.ui.leave_field()
        self._hand_over_typing()

    def _point_at(self, x: float, y: float) -> None:
        scale = self.get_framebuffer_size()[0] / self.width / self.ui.paint.scale
        self.ui.pointer = complex(x, self.height - y) * scale

    def on_update(self, delta_time: float) -> None:
        if self.quitting:
            arcade.exit()
        elif self.screens:
            self.ui.time += (seconds := min(delta_time, _LONGEST_STEP))
            self.screens[-1].update(seconds)
            # Fewer frames while generations are being rushed, which leaves them the processor.
            if (wanted := _HURRIED_FRAME if self.screens[-1].hurried else _FRAME) != self._frame_time:
                self._frame_time = wanted
                self.set_update_rate(wanted)

    def on_draw(self) -> None:
        self.ctx.screen.use(force=True)
        self.clear(color_normalized=theme.BACKGROUND)
        self._pass(None, painting=True)

    def on_close(self) -> None:
        self._finish_typing()
        self.leave_all(self._quit)

    def on_deactivate(self) -> None:
        self.ui.held_keys.clear()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._finish_typing()
        self.dialog, self.helping = None, False
        with self.reporting():
            self.open_file(Path(paths[0]))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point_at(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point_at(x, y)
        ui = self.ui
        if ui.typing and ui.pointer not in ui.controls.get(ui.typing.field, ()):
            self._finish_typing()
        ui.focus = None
        if ui.grabbed is None:
            self._send(Event("press", button, modifiers))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point_at(x, y)
        self._send(Event("release", button, modifiers))
        self.ui.grabbed = None

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._point_at(x, y)
        self.ui.focus = None
        self._send(Event("scroll", scroll_y))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.ui.held_keys.add(symbol)
        event = Event("key", symbol, modifiers)
        if event.command and symbol in keys.SAVE.symbols:
            self._finish_typing()
        self._send(event)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        # Going full screen replaces the window, which would lose the release and leave the key stuck down.
        if symbol in keys.FULL_SCREEN.symbols and symbol in self.ui.held_keys:
            self.set_fullscreen(not self.fullscreen)
        if symbol in keys.SHIFTS:
            # On X11, "+" is released as "=" once Shift is up, and pyglet would ignore it from then on.
            getattr(self, "pressed_keys", set()).clear()
        self.ui.held_keys.discard(symbol)

    def on_text(self, text: str) -> None:
        if text not in "\r\n\t":
            self._send(Event("text", text))

    def on_text_motion(self, motion: int) -> None:
        if self.ui.typing:
            self._send(Event("motion", motion))
