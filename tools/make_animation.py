"""Films the README's animation in the real window: xvfb-run uv run python -m tools.make_animation"""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from smartrockets.ui.app import App
from tests.ui.player import Player

FILE = Path(__file__).parent.parent / "docs" / "images" / "game.gif"
SIZE, FRAME_SECONDS = (880, 495), 0.05
BEACONS = (1060, 320), (230, 560)
FAINTEST = 10
"""A pixel that changes by less than this is left as it was, which keeps the file small."""


def scene(player):
    """Place two beacons, launch, and watch until the swarm arrives. Yields after each frame."""
    player.play("switchback")
    player.press("b")
    yield from waiting(player, 0.8)
    for place in BEACONS:
        start, end = player.find("Beacon"), player.at(*place)
        player.send("on_mouse_press", *player.pixel(start), 1, 0)
        for share in (1 - np.cos(np.linspace(0, np.pi, 18))) / 2:
            player.send("on_mouse_drag", *player.pixel(start + (end - start) * share), 0, 0, 1, 0)
            yield from waiting(player, FRAME_SECONDS)
        yield from waiting(player, 0.3)
        player.send("on_mouse_release", *player.pixel(end), 1, 0)
    player.send("on_mouse_motion", -9, -9, 0, 0)
    player.press("space")
    mission = player.screen.mission
    player.until(lambda: mission.watching, 0.25)
    while mission.watching.best_time is None:
        player.until(lambda: not mission.watching.background.busy, 0)
        yield from waiting(player, FRAME_SECONDS)
    yield from waiting(player, 1.2)


def waiting(player, seconds):
    for _ in range(round(seconds / FRAME_SECONDS)):
        player.frame(FRAME_SECONDS)
        yield


def steadied(frames):
    shown = np.array(frames[0])
    for frame in map(np.array, frames):
        changed = np.abs(frame.astype(int) - shown).max(axis=2) >= FAINTEST
        shown[changed] = frame[changed]
        yield Image.fromarray(shown.copy())


def film():
    player = Player(App())
    frames = [player.picture().convert("RGB").resize(SIZE, Image.Resampling.LANCZOS) for _ in scene(player)]
    player.navigator.shut_down()
    samples = Image.fromarray(np.concatenate(frames[:: len(frames) // 12]))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *others = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in steadied(frames))
    first.save(FILE, save_all=True, append_images=others, duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SMARTROCKETS_HOME"]:
        film()
