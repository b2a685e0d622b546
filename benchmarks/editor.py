"""Drags in the editor, on large levels: xvfb-run uv run python benchmarks/editor.py

The real window at 1280x720 is sent a pointer that circles. Each frame is finished before the next begins.
"""

import cmath
import time

import numpy as np
from common import header, row
from window import apart, opened

from smartrockets import load_level
from smartrockets.editor import commands
from smartrockets.editor.document import Document

FRAMES = 90
GRIP = 640 + 360j


def rocks(count):
    places = np.random.default_rng(0).uniform((200, 20), (1100, 700), (count - 2, 2)).round().tolist()
    places.append((GRIP.real, GRIP.imag))
    return [{"type": "rect", "center": place, "size": (9, 9), "angle": place[0]} for place in places]


def maze(side):
    solid = np.random.default_rng(0).random((side, side)) < 0.3
    rows = ["".join("#" if square else "." for square in line) for line in solid]
    return [{"type": "grid", "rows": rows, "cell": 700 / side, "origin": (290, 10)}]


def drag(obstacles, tool, select_all=False, tab="Selection"):
    from smartrockets.ui.screens import opening

    app = opened()
    opening.edit(app.navigator, Document(load_level("open").but(obstacles=obstacles)))
    editor = app.navigator.screens[-1]
    editor.tab = tab

    def frame(event=None, point=GRIP, *details):
        """The processor's time for an event and the frame after it, in ms."""
        began = time.process_time()
        if event:
            place = editor.swarm.stage.camera.to_screen(point)
            event(place.real, 720 - place.imag, *details)
        app.on_update(1 / 60)
        app.on_draw()
        app.ctx.finish()
        return 1000 * (time.process_time() - began)

    frame()
    editor.tester.wait()
    if select_all:
        commands.select_all(editor.bench)
    editor.bench.choose(tool)
    while editor.session.background.busy:
        frame(app.on_mouse_motion, GRIP, 0, 0)
    press = frame(app.on_mouse_press, GRIP, 1, 0)
    path = [GRIP + cmath.rect(60 + step, step / 10) for step in range(FRAMES)]
    frames = [frame(app.on_mouse_drag, point, 0, 0, 1, 0) for point in path]
    began = time.thread_time()
    release = frame(app.on_mouse_release, path[-1], 1, 0)
    own = 1000 * (time.thread_time() - began)  # the other threads are checking and flying the new level
    assert editor.session.document.dirty
    app.navigator.shut_down()
    return [f"{each:.0f} ms" for each in (press, np.median(frames), max(frames), release, own)]


if __name__ == "__main__":
    header("Drag", "Press", "Median frame", "Slowest frame", "Release", "Of that, the window's thread")
    row("One of 20 obstacles", *apart(drag, rocks(21), "select"))
    row("One of 5,000, with the list open", *apart(drag, rocks(5000), "select", False, "Objects"))
    row("All 5,000", *apart(drag, rocks(5000), "select", True))
    row("The pen, among 5,000", *apart(drag, rocks(5000), "pen"))
    row("A 200x200 grid", *apart(drag, maze(200), "select", True))
    row("Painting a 200x200 grid", *apart(drag, maze(200), "paint"))
