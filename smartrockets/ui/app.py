"""The window: it turns pyglet's events into passes over the screen on show."""

import gc
import signal
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import arcade
import pyglet
from PIL import Image

from smartrockets.files import bundled
from smartrockets.game.services import Services
from smartrockets.picture import theme
from smartrockets.ui import keys
from smartrockets.ui.context import Event, Ui
from smartrockets.ui.display import NO_DISPLAY, NO_OPENGL, asking_the_driver
from smartrockets.ui.draw.gpu import Gpu
from smartrockets.ui.draw.painter import Painter
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.overlays import Overlays
from smartrockets.ui.screens.title import TitleScreen
from smartrockets.ui.sound import Sounds
from smartrockets.ui.system import this_system
from smartrockets.ui.widgets.waiting import show_waiting

SMALLEST = 1024, 640
_FRAME = 1 / 60
_FAST_FORWARD_FRAME = 1 / 17
"""Fewer frames leave the processor to the run."""
_LONGEST_STEP = 0.25


class _Flat(pyglet.window.Window):  # type: ignore[misc]
    """Comes between arcade and pyglet, to decline the depth buffer: `draw.gpu` says why."""

    def __init__(self, config: pyglet.gl.Config, **options: Any) -> None:
        config.depth_size = config.stencil_size = 0
        super().__init__(config=config, **options)


def _icon(pixels: int) -> pyglet.image.ImageData:
    with Image.open(bundled("assets") / "icon.png") as icon:
        rows = icon.resize((pixels, pixels)).transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
    return pyglet.image.ImageData(pixels, pixels, "RGBA", rows)


class App(arcade.Window, _Flat):
    def __init__(self, width: int = 1280, height: int = 720) -> None:
        self._errors: list[BaseException] = []
        """Unexpected ones, from any thread. The first ends the game."""
        system = this_system()
        with asking_the_driver(NO_DISPLAY):
            monitor = pyglet.display.get_display().get_default_screen()
        size = system.opening_size(monitor, width, height)
        with asking_the_driver(NO_OPENGL):
            super().__init__(
                *size,
                "Smart Rockets",
                resizable=True,
                antialiasing=False,
                vsync=True,
                gc_mode="context_gc",
                update_rate=1 / 500,
                draw_rate=1 / 500,  # faster than any update rate set later, so each update is drawn
                fixed_rate=1e9,  # no fixed updates
            )
        across, down = self.get_framebuffer_size()
        self.set_minimum_size(min(SMALLEST[0], across), min(SMALLEST[1], down))
        self.set_icon(_icon(system.icon_pixels))
        self.system = system(self)
        self.ui = Ui(Painter(Gpu(self.ctx)), self.system)
        self._key_unanswered = self._full_screen_asked = False
        self._sounds = Sounds(wanted=lambda: self.services.preferences.choices.sound)
        self._frame_time = 0.0
        self.begin()

    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass this option of pyglet's on
        super()._create()

    def begin(self) -> None:
        """Start afresh from what is on disk, with no screen."""
        self.ui.reset()
        self.ui.scrolls.clear()
        self.overlays = Overlays()
        self.services = Services()
        self.navigator = Navigator(self.ui, self.services, self._sounds, home=TitleScreen)

    def wait_for(self, job: threading.Thread, notice: str) -> bool:
        """Before there is a screen. False if the player has closed the window instead."""
        while job.is_alive() and not self.navigator.quitting:
            self.dispatch_events()
            self.on_draw()
            area = self.ui.paint.begin(self.get_framebuffer_size(), True)
            show_waiting(self.ui.paint, area, notice, time.monotonic())
            self.flip()
            job.join(_FAST_FORWARD_FRAME)
        if self.navigator.quitting:
            self.close()
        return not self.navigator.quitting

    def play(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.navigator.quit_now())
        self.system.ask_before_quitting(self._may_end_now)
        gc.freeze()  # or each full collection walks all of arcade, and a frame is late
        threading.excepthook = lambda failure: self._errors.append(failure.exc_value or failure.exc_type())
        arcade.run()
        if self._errors:
            raise self._errors[0]

    def dispatch_event(self, *event: Any) -> None:
        try:
            super().dispatch_event(*event)
        except Exception as error:  # Windows and macOS call this from C, which would lose the error
            self._errors.append(error)

    def _may_end_now(self) -> bool:
        """The system wants to end the program on the spot. It may, once everything is saved."""
        self.on_close()
        if self.navigator.quitting:
            self.navigator.shut_down()
        return self.navigator.quitting

    def _pass(self, event: Event | None, painting: bool = False) -> None:
        """Run the screen's `show` once: to hand it an event, or to paint it."""
        if not self.navigator.screens:
            return
        ui, notices = self.ui, self.services.notices
        area = ui.paint.begin(self.get_framebuffer_size(), painting)
        ui.begin(event)
        with notices.reporting():
            self.navigator.show(ui, area)
        ui.end()
        self.overlays.show(ui, area, notices.on_show)
        ui.paint.flush()

    def _send(self, event: Event) -> bool:
        """Returns whether anything took the event."""
        self._pass(event)
        taken = self.ui.event is None
        self._hand_over_typing()
        return taken

    def _hand_over_typing(self) -> None:
        """A field that was left after its turn in the pass needs one more, to return its text."""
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
        if self.navigator.quitting or self._errors:
            arcade.exit()
        elif self.navigator.screens:
            screen, seconds = self.navigator.screens[-1], min(delta_time, _LONGEST_STEP)
            self.ui.time += seconds
            self.services.notices.update(seconds)
            self.services.plugins.update(seconds)
            self.services.jobs.poll()
            with self.services.notices.reporting("warning"):  # such as a fault in a plug-in
                self.navigator.update(seconds)
            frame_time = _FAST_FORWARD_FRAME if screen.fast_forwarding else _FRAME
            if frame_time != self._frame_time:
                self._frame_time = frame_time
                self.set_update_rate(frame_time)

    def on_draw(self) -> None:
        self.ctx.screen.use(force=True)
        self.clear(color_normalized=theme.BACKGROUND)
        self._pass(None, painting=True)

    def on_close(self) -> None:
        self._finish_typing()
        self.navigator.quit()

    def on_deactivate(self) -> None:
        self.ui.held_keys.clear()
        self.system.forget_keys()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        from smartrockets.ui.screens.destinations import open_dropped

        self._finish_typing()
        self.navigator.dialog, self.navigator.helping = None, False
        with self.services.notices.reporting():
            open_dropped(self.navigator, [Path(path) for path in paths])

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point_at(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point_at(x, y)
        self.services.notices.withdraw("refusal")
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
        *pointer, notches = self.system.scroll(x, y, scroll_y)
        self._point_at(*pointer)
        self.ui.focus = None
        self._send(Event("scroll", notches))

    def _send_key(self, symbols: Sequence[int], modifiers: int) -> None:
        """Offer the screen each symbol that a key may stand for, until it takes one."""
        self._key_unanswered = False
        for symbol in symbols:
            event = Event("key", symbol, modifiers)
            if event.is_key(keys.FULL_SCREEN):
                self._full_screen_asked = True
            if event.is_key(keys.SAVE) or event.is_key(keys.SAVE_AS):
                self._finish_typing()
            if self._send(event):
                return
        self._key_unanswered = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.services.notices.withdraw("refusal")
        symbols = () if self.system.is_alt_gr(modifiers) else self.system.symbols(symbol)
        if not modifiers & arcade.key.MOD_COMMAND:  # macOS reports no release while Cmd is down
            self.ui.held_keys.update(symbols)
        self._send_key(symbols, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.ui.held_keys.difference_update(self.system.symbols(symbol))
        # Not on the press: going full screen replaces the window, which would lose the release.
        if self._full_screen_asked:
            self._full_screen_asked = False
            self.system.toggle_full_screen()

    def on_text(self, text: str) -> None:
        text = self.system.text(text)
        if self._key_unanswered:
            self._send_key(self.system.symbols_of_text(text), 0)
        if text not in "\r\n\t":
            self._send(Event("text", text))

    def on_text_motion(self, motion: int) -> None:
        if self.ui.typing:
            self._send(Event("motion", motion))

    def on_text_motion_select(self, motion: int) -> None:
        if self.ui.typing:
            self._send(Event("motion", motion, arcade.key.MOD_SHIFT))
