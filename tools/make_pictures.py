"""Remakes the manual's screenshots and figures: xvfb-run uv run python -m tools.make_pictures"""

import os
import shutil
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from PIL import Image

from smartrockets import Settings
from smartrockets.cli import main
from smartrockets.demos.dots import DotsRun, DotsSettings
from smartrockets.editor.document import Document
from smartrockets.evolution import Origin
from smartrockets.level.reader import parse_level
from smartrockets.picture import theme
from smartrockets.picture.film import save_level_picture
from smartrockets.picture.raster import Canvas, ink
from smartrockets.picture.scene import Scene
from smartrockets.ui.app import App
from tests.manual import blocks, commands
from tests.ui import designs
from tests.ui.player import Player
from tests.ui.tour import SCREENS

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"


def press(player, *chords):
    for chord in chords:
        player.press(chord)
        player.settle()


def watch(player, seconds):
    for _ in range(round(seconds * 30)):
        player.frame(1 / 30)


def play(player):
    player.play("wall", settings=Settings(population=400, mutation=0.04), seed=7)
    press(player, "shift+n", "n", "n")
    watch(player, 3.5)
    player.screen.frame.shut()
    if "Put away" in player.ui.controls:
        player.click("Put away")
    watch(player, 0.6)


def result(player):
    player.play("slingshot", settings=None, seed=1)
    press(player, "s")
    player.fill("Population value", "300")
    press(player, "shift+n", "shift+n", "s")
    player.await_result()
    watch(player, 5)


def menu(player):
    player.play("storm", seed=1)
    press(player, "s")
    player.fill("Elitism value", "25")
    press(player, "shift+n", "shift+n")
    watch(player, 3.5)


def inspector(player):
    player.play("needle", seed=3)
    press(player, "shift+n")
    watch(player, 4)
    swarm, origins = player.screen.swarm, player.run.latest.brood.origins
    places, mutants = swarm.playback.places(swarm.clock), (origins[:, :24] == Origin.MUTATED).any(axis=1)
    place = next(
        places[i] for i in player.run.latest.scores.order if mutants[i] and swarm.rocket_at(places[i], 1) == i
    )
    player.click(player.at(place.real, place.imag))


def editor(player):
    player.play("airlock", settings=Settings.preset("pathfinder"), seed=1)
    press(player, "n", "n", "n", "e", "t")
    player.screen.tester.wait()
    designs.clicks(player, "Tab: Selection")
    press(player, "n", "n", "n", "n", "n", "n")
    watch(player, 1.9)


def drawn(player, name, design):
    """Draw a level by mouse, test it, and let a fresh swarm learn it."""
    player.edit(Document.blank())
    player.settle()
    player.fill("Name", name)
    design(player)
    designs.clicks(player, "Tool: Select", "Test")
    player.screen.tester.wait()
    if not player.screen.tester.findings.as_played:
        player.click("Make Pathfinder its settings")
    designs.clicks(player, "Set the pars", "Save")
    player.app.services.notices.waiting.clear()
    player.screen.session.restart(seed=1)
    player.settle()
    player.screen.session.controls.toggle_fast_forward("skip")
    player.settle()


def dungeon(player):
    drawn(player, "Two keys", designs.dungeon)
    player.click("Tab: Objects")
    player.click(player.at(440, 600))
    watch(player, 5)


def cave(player):
    drawn(player, "Deep landing", partial(designs.cave, smoothing=2))
    watch(player, 2.6)


def levels(player):
    for name in ("first_light", "switchback", "mirage"):
        player.play(name)
        mission = player.screen.mission
        mission.plan.replace(mission.plan.mission.answer)
        press(player, "space", "s")
        player.until(lambda mission=mission: mission.phase == "won")
    player.levels()
    watch(player, 0.3)


def mission(player):
    """A launch that was lost, and a beacon being dragged to mend it."""
    player.play("first_light")
    player.drag(player.find("Beacon"), player.at(700, 230))
    press(player, "space", "s")
    player.until(lambda: player.screen.mission.last)
    watch(player, 0.5)
    player.send("on_mouse_press", *player.pixel(player.at(700, 230)), 1, 0)
    player.send("on_mouse_drag", *player.pixel(player.at(250, 480)), 0, 0, 1, 0)
    player.frame()
    player.ui.grabbed = None  # so that the beacon stays in hand when the pointer leaves the picture


def text_vs_rockets(player):
    SCREENS["text vs rockets"](player)
    press(player, "shift+n")
    watch(player, 3)


def dots(player):
    player.demo(DotsRun(DotsSettings(route=True, walls="cup"), 1), recall=False)
    player.settle()
    press(player, "shift+n", "shift+n")
    watch(player, 1.3)


def screenshots():
    app = App()
    for scene in (
        play,
        result,
        menu,
        inspector,
        editor,
        dungeon,
        cave,
        levels,
        mission,
        text_vs_rockets,
        dots,
    ):
        player = Player(app)
        scene(player)
        player.send("on_mouse_motion", -9, -9, 0, 0)
        player.picture().save(IMAGES / f"{scene.__name__}.png", optimize=True)
        app.navigator.shut_down()


def themes():
    """One level in each theme."""
    [level] = [parse_level(text) for text in blocks(ROOT / "docs/levels.md", "json") if "Errand" in text]
    sheet = Image.new("RGB", (4 * 400, 3 * 225), ink(theme.BACKGROUND)[:3])
    for place, name in enumerate(theme.SCENERY):
        row, column = divmod(place, 4)
        picture = Canvas(level.size, 400).draw(Scene(level.but(theme=name)).whole()).finished(name)
        sheet.paste(picture, (column * 400, row * 225))
    sheet.save(IMAGES / "themes.png", optimize=True)


def figures():
    themes()
    for level in map(parse_level, blocks(ROOT / "docs/designing.md", "json")[:2]):
        save_level_picture(level, IMAGES / f"{level.name.lower()}.png")
    for arguments in commands(ROOT / "docs/experiments.md"):
        main(arguments)
    shutil.copy("elitism.png", IMAGES)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as os.environ["SMARTROCKETS_HOME"],
        chdir(os.environ["SMARTROCKETS_HOME"]),
    ):
        screenshots()
        figures()
