"""Plays the game through the window's real event handlers."""

import time

import arcade
from arcade import key
from pyglet.event import EventDispatcher

from smartrockets.demos.text import TextRun
from smartrockets.level.library import find_level
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.dots import DotsScreen
from smartrockets.ui.screens.levels import LevelsScreen
from smartrockets.ui.screens.text import TextScreen
from smartrockets.ui.screens.title import TitleScreen

MODIFIERS = {"ctrl": key.MOD_CTRL, "shift": key.MOD_SHIFT}


class Player:
    def __init__(self, app):
        self.app, self.ui = app, app.ui
        arcade.set_window(app)  # another test may have opened and closed one
        app.switch_to()
        app.begin()
        self.ui.pointer = -1 - 1j  # or it hovers over whatever the last test left it on
        app.services.preferences.set("all_controls", True)

    @property
    def navigator(self):
        return self.app.navigator

    @property
    def screen(self):
        return self.navigator.screens[-1]

    @property
    def run(self):
        return self.screen.session.background.run

    def send(self, event, *arguments):
        EventDispatcher.dispatch_event(self.app, event, *arguments)

    def play(self, name, **options):
        opening.play(self.navigator, find_level(name), **options)
        self.settle()

    def edit(self, document):
        opening.edit(self.navigator, document)

    def title(self):
        self.navigator.open(TitleScreen)

    def levels(self):
        self.navigator.open(LevelsScreen)

    def demo(self, run, **options):
        self.navigator.open(TextScreen if isinstance(run, TextRun) else DotsScreen, run, **options)

    def frame(self, seconds=1 / 60):
        self.send("on_update", seconds)
        while self.navigator.screens and getattr(self.screen, "unread", None):  # level select takes a few
            self.send("on_update", 0)
        self.send("on_draw")
        self.app.ctx.gc()

    def until(self, done, seconds=1 / 60):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, "waited in vain"
            self.frame(seconds)

    def settle(self):
        """Let the threads finish what they were asked to do, with no time passing in the game."""
        self.send("on_update", 0)
        holder = getattr(self.screen, "session", self.screen)
        if controls := getattr(holder, "controls", None):
            self.until(lambda: not any(background.busy for background in controls.backgrounds), 0)
        if hasattr(holder, "on_show"):
            self.until(lambda: not holder.on_show.busy, 0)
        self.app.services.jobs.wait()
        self.frame(0)

    def await_result(self):
        """The card follows the celebration of the arrival."""
        self.until(lambda: self.screen.frame.page == "Result", 0.25)

    def reads(self, text=""):
        """All the text on the screen, or whether some is among it."""
        self.frame(0)
        shown = " ".join(self.ui.paint.texts)
        return text in shown if text else shown

    def pixel(self, point):
        scale = self.ui.paint.scale * self.app.width / self.ui.paint.size[0]
        return point.real * scale, self.app.height - point.imag * scale

    def find(self, control):
        """The middle of a control, scrolled to with the wheel where need be."""
        self.frame(0)
        for _ in range(40):
            assert control in self.ui.controls, f"{control!r} is not among {list(self.ui.controls)}"
            center = self.ui.controls[control].center
            frame = getattr(self.screen, "frame", None)
            if frame and (frame.page != "Settings" or control.startswith("Tab")):
                break
            if (
                0 < center.imag < (610 if frame else 660)
                or control in ("Reset", "New level")
                or center.real < 940
            ):
                break
            self.send(
                "on_mouse_scroll", *self.pixel(complex(center.real, 400)), 0, -1 if center.imag > 0 else 1
            )
            self.frame(0)
        return center

    def open_chapter(self, title):
        """One of the last in level select, which the list must be scrolled to."""
        self.frame(0)
        self.send("on_mouse_scroll", *self.pixel(100 + 300j), 0, -100)
        self.click(title)

    def click(self, where, button=1):
        self.drag(point := self.find(where) if isinstance(where, str) else where, point, button)

    def drag(self, start, end, button=1):
        self.send("on_mouse_press", *self.pixel(start), button, 0)
        if start != end:
            for point in ((start + end) / 2, end):
                self.send("on_mouse_drag", *self.pixel(point), 0, 0, button, 0)
                self.frame(0)
        self.send("on_mouse_release", *self.pixel(end), button, 0)
        self.frame(0)

    def at(self, x, y):
        """Where a point of the level is on the screen."""
        return self.screen.swarm.stage.camera.to_screen(complex(x, y))

    def press(self, *chords):
        for chord in chords:
            *held, name = chord.split("+")
            symbol = getattr(key, f"KEY_{name}" if name.isdigit() else name.upper())
            self.send("on_key_press", symbol, sum(MODIFIERS[each] for each in held))
            self.send("on_key_release", symbol, 0)
            self.frame(0)

    def tab_to(self, control):
        for _ in self.ui.controls:
            if self.ui.focus != control:
                self.press("tab")
        assert self.ui.focus == control

    def type(self, text):
        for character in text:
            self.send("on_key_press", ord(character.lower()), 0)
            self.send("on_text", character)
            self.send("on_key_release", ord(character.lower()), 0)

    def fill(self, control, text):
        self.click(control)
        self.type(text)
        self.press("enter")

    def resize(self, width, height):
        if self.app.get_size() != (width, height):
            self.app.set_size(width, height)
            for _ in range(3):  # the X server and the driver each take a moment to follow
                self.app.dispatch_events()
                self.app.flip()
                time.sleep(0.01)

    def picture(self):
        self.frame(0)
        return arcade.get_image().convert("RGB")
