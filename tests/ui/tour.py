"""Every screen, and how to get to it."""

from smartrockets import Settings
from smartrockets.controllers.pilot.hangar import pilots_folder
from smartrockets.demos.dots import DotsRun
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun
from smartrockets.editor.document import Document
from smartrockets.ui.screens.ending import EndingScreen


def _playing(*chords, level="wall"):
    def open_it(player):
        player.play(level, seed=7)
        for chord in ("shift+n", *chords):
            player.press(chord)
            player.settle()

    return open_it


def _before_a_launch(player):
    player.app.services.preferences.set("all_controls", False)
    player.play("open")


def _from_title(button):
    def open_it(player):
        player.title()
        player.click(button)

    return open_it


def _runs(player):
    player.play("wall", settings=Settings(), seed=7)
    player.press("escape")
    player.settle()
    player.click("Saved runs")


def _ending(player):
    _playing(level="open")(player)
    player.navigator.open(EndingScreen)


def _text_vs_rockets(player):
    player.demo(TextRun(DEFAULT_PHRASE, seed=1))
    player.press("d")


def _in_the_hangar(*buttons):
    def open_it(player):
        for earlier in pilots_folder().glob("*.pilot"):  # or ace may be on another page
            earlier.unlink()
        player.title()
        player.click("Pilots")
        player.until(lambda: player.screen.flights, 0)
        for button in buttons:
            player.click(button)

    return open_it


def _pilot_inspector(player):
    player.play("breadcrumbs", seed=7)
    player.press("i")


def _mission(player):
    player.play("inside_job")
    player.drag(player.find("Fan"), player.at(700, 390))
    if "Hint" in player.ui.controls:  # hints are remembered, so a later visit may find none left
        player.click("Hint")


def _editing(*controls):
    def open_it(player):
        _playing("e", level="grand_tour")(player)
        player.navigator.dialog = None  # an earlier visit may have left a draft to offer
        for control in controls:
            player.click(control)

    return open_it


def _experiment(player):
    player.play("wall", settings=Settings(genes=1, population=1000), seed=7)
    player.press("v")
    player.click("Does it help?")
    player.until(lambda: player.screen.inquiry.answer, 0)


SCREENS = {
    "title": lambda player: player.title(),
    "levels": lambda player: player.levels(),
    "settings": _from_title("Settings"),
    "runs": _runs,
    "lesson": _before_a_launch,
    "play": _playing(),
    "menu": _playing("s", level="storm"),
    "inspector": _playing("i"),
    "more": _playing("v", level="grand_tour"),
    "result": _playing("shift+n", level="open"),
    "ending": _ending,
    "help": _playing("f1"),
    "dialog": _playing("ctrl+s"),
    "families": _playing("y"),
    "breeding moment": _playing("j"),
    "breeder": _playing("p", "3"),
    "verdict": _playing("d", "u"),
    "mission": _mission,
    "experiment": _experiment,
    "race": _playing("f"),
    "champions": _playing("w"),
    "side by side": _playing("d", "shift+n"),
    "editor": _playing("e", "n", "n", "n", level="airlock"),
    "goals": _playing("i", level="dungeon"),
    "hangar": _in_the_hangar("Copy", "Race ace.pilot"),
    "mind": _in_the_hangar("Tab: Mind"),
    "school": _in_the_hangar("New pilot"),
    "stump": _in_the_hangar("Stump it in the editor"),
    "pilot inspector": _pilot_inspector,
    "moved wall": lambda player: player.play("moved", seed=7),
    "editor's level": lambda player: player.edit(Document.blank()),
    "editor's objects": _editing("Tool: Motion", "Tab: Objects"),
    "editor's test": _editing("Tool: Wall", "Tab: Test"),
    "export": _editing("Share", "Export a pack…"),
    "text": lambda player: player.demo(TextRun(DEFAULT_PHRASE, seed=1)),
    "text vs rockets": _text_vs_rockets,
    "dots": lambda player: player.demo(DotsRun(seed=1)),
}
