"""Where a win leads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.game.level_session import LevelSession
from smartrockets.level import library
from smartrockets.level.reader import read_level
from smartrockets.ui import keys
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.result_card import Onward
from smartrockets.ui.screens.ending import EndingScreen
from smartrockets.ui.widgets.banner import Action


def onward(
    navigator: Navigator, session: LevelSession, open_file: Callable[[Path], None], *, first_win: bool = False
) -> Onward:
    """On the path the main way always leads to a mission, and a lesson is only ever offered beside it."""
    catalog, path, following = navigator.services.catalog, session.document.path, session.next_level
    journey = catalog.journey
    here = journey.find(path)

    def opening(label: str, level: Path) -> Action:
        return Action(label.format(read_level(level).name), partial(open_file, level))

    if here in journey.lessons and (mission := journey.next_mission(here)):
        main = opening("Next mission: {}", mission)._replace(key=keys.ACCEPT)
        return Onward(main, opening("Or another lesson: “{}”", following) if following else None)
    if here and here in journey.missions:
        ending = Action("The end", partial(_end_the_game, navigator), keys.ACCEPT)
        unwon, chapter = journey.next_mission(here), journey.chapter_won_with(here)
        ahead = unwon or following
        if ahead is None or (first_win and unwon is None):
            return Onward(ending, feat="Every mission is won" if first_win else "")
        feat = f"Chapter complete: {chapter.title}" if chapter and first_win else ""
        main = opening("Next mission: {}", ahead)._replace(key=keys.ACCEPT)
        if not following:
            return Onward(main, ending._replace(label="Or see the ending now"), feat=feat)
        if lesson := journey.lesson_beside(here):
            return Onward(main, opening("Optional lesson: “{}”", lesson.path), lesson.question, feat)
        return Onward(main, feat=feat)
    if following:
        return Onward(Action("Next level", partial(open_file, following), keys.ACCEPT))
    if here and journey.finished:
        return Onward(Action("The end", partial(_end_the_game, navigator), keys.ACCEPT))
    pack = catalog.pack_of(path) if path else None
    if pack and len(pack.levels) > 1 and pack.name != library.OWN and not library.is_bundled(pack.path):
        return Onward(Action("That was the pack's last level", navigator.back, keys.ACCEPT))
    return Onward()


def _end_the_game(navigator: Navigator) -> None:
    """The ending takes the last level's place, so that leaving it does not lead back there."""
    navigator.close_down_to(len(navigator.screens) - 1, then=partial(navigator.open, EndingScreen))
