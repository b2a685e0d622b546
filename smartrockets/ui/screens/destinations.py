"""Where the title's buttons and a dropped file lead.

It brings in every screen, which the first frame should not wait for: import it at the moment of need.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from smartrockets.controllers.pilot import hangar
from smartrockets.demos.dots import DotsRun
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun
from smartrockets.editor.document import Document
from smartrockets.level.library import find_pack
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.dots import DotsScreen
from smartrockets.ui.screens.hangar import HangarScreen, open_pilot
from smartrockets.ui.screens.levels import LevelsScreen, open_pack
from smartrockets.ui.screens.runs import RunsScreen
from smartrockets.ui.screens.settings import SettingsScreen
from smartrockets.ui.screens.text import TextScreen


def open_dropped(navigator: Navigator, paths: Sequence[Path]) -> None:
    if pack := find_pack(str(paths[0])):
        open_pack(navigator, pack)
    elif paths[0].suffix.lower() == hangar.SUFFIX:
        for path in paths:
            open_pilot(navigator, path)
    else:
        opening.open_file(navigator, paths[0])


def _play(navigator: Navigator) -> None:
    levels = LevelsScreen(navigator)  # so that Back leads to the path
    navigator.open(lambda _: levels)
    levels.play_next()


def _text(navigator: Navigator) -> None:
    run = TextRun(DEFAULT_PHRASE)
    with navigator.services.notices.reporting("warning"):
        run = TextRun(navigator.services.preferences.choices.phrase)
    navigator.open(TextScreen, run)


FROM_THE_TITLE: dict[str, Callable[[Navigator], None]] = {
    "Play": _play,
    "Levels": lambda navigator: navigator.open(LevelsScreen),
    "Pilots": lambda navigator: navigator.open(HangarScreen),
    "Level editor": lambda navigator: opening.edit(navigator, Document.blank()),
    "Settings": lambda navigator: navigator.open(SettingsScreen),
    "Saved runs": lambda navigator: navigator.open(RunsScreen),
    "Evolve a phrase": _text,
    "Evolve dots": lambda navigator: navigator.open(DotsScreen, DotsRun()),
}
