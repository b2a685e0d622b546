"""Opening a level to play or to edit. One session is open at a time, and E swaps its two screens."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path

from smartrockets.controllers.pilot.hangar import KeptPilot
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.flight import World
from smartrockets.game.level_session import LevelSession, Resumed
from smartrockets.game.missions.mission import Mission
from smartrockets.game.pilots.flights import Rival
from smartrockets.game.pilots.stump_rules import PROOF_TIME
from smartrockets.level import Level, LevelError
from smartrockets.level.checks import find_errors
from smartrockets.picture.rockets import Ghost
from smartrockets.settings import Settings
from smartrockets.store import flightfile
from smartrockets.store.runfile import SUFFIX, find_level_file, load_run
from smartrockets.training.run import Run
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.screens.editor import EditorScreen
from smartrockets.ui.screens.mission import MissionScreen
from smartrockets.ui.screens.moved_wall import MovedWallScreen
from smartrockets.ui.screens.play import PlayScreen
from smartrockets.ui.screens.race import RaceScreen
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.widgets.dialog import Dialog


def open_file(navigator: Navigator, path: Path) -> None:
    """A file of any kind that the game knows."""
    if path.suffix.lower() == SUFFIX:
        resume(navigator, path)
    elif path.suffix.lower() == flightfile.SUFFIX:
        race(navigator, [flightfile.load_flight(path)])
    else:
        play(navigator, path)


def race(navigator: Navigator, flights: Sequence[flightfile.RecordedFlight]) -> None:
    """Fly against recorded flights, which must all be of one level."""
    level = flights[0].level
    rivals = [Rival(flight.name, Ghost.flying(World.of(level), flight.genes)) for flight in flights]
    navigator.open(RaceScreen, level, rivals)


def play(navigator: Navigator, path: Path, settings: Settings | None = None, seed: int | None = None) -> None:
    document = Document.open(path)
    if problems := find_errors(document.level):
        raise LevelError(path.name, problems)

    def start() -> None:
        navigator.open(_play_screen, LevelSession(navigator.services, document, settings, seed))
        navigator.services.preferences.set("last_level", str(path))
        if document.level.is_mission and (settings or seed is not None):
            navigator.services.notices.tell("A mission flies on its own settings and seeds.")
        if any(document.level.moved_by):
            navigator.open(MovedWallScreen, document.level)

    _close_session(navigator, then=start)


def resume(navigator: Navigator, path: Path, run: Run | None = None) -> None:
    """Carry on with a saved run, on its level's file if that still holds the same level."""
    resumed = Resumed(run or load_run(path), path)
    level, filed = resumed.run.level, _level_file(path)
    if level.is_mission:
        _open_launch(navigator, level, filed)
        return
    document = filed if filed and filed.level == level else Document(level)

    def start() -> None:
        session = LevelSession(navigator.services, document, resumed.run.settings, resumed=resumed)
        navigator.open(_play_screen, session)
        if filed and filed is not document:
            message = "This run has its own copy of the old level. Move its swarm to the new one?"
            answers = {"Use the new level": partial(document.adopt, filed)}
            navigator.ask(Dialog("The level's file has changed", message, answers, cancel="Keep the old one"))

    _close_session(navigator, then=start)


def _open_launch(navigator: Navigator, level: Level, filed: Document | None) -> None:
    """A saved launch opens as its mission, with its pieces in place."""
    bare = level.but(pieces=())
    document = filed if filed and filed.level.but(pieces=()) == bare else Document(bare)

    def start() -> None:
        session = LevelSession(navigator.services, document)
        mission = Mission(navigator.services.progress, session.level, session.memory.progress_key)
        mission.look_at(level.pieces)
        navigator.open(_mission_screen, session, mission)
        if filed and filed is not document:
            message = "The mission's file has changed. This launch has its own old copy."
            navigator.services.notices.warn(message)

    _close_session(navigator, then=start)


def edit(
    navigator: Navigator, document: Document, offer_draft: bool = True, opponent: KeptPilot | None = None
) -> None:
    def start() -> None:
        navigator.open(_editor_screen, LevelSession(navigator.services, document), opponent=opponent)
        if offer_draft:
            _offer_draft(navigator, document)

    _close_session(navigator, then=start)


def stump(navigator: Navigator, kept: KeptPilot) -> None:
    """Open the editor on an empty level, with a pilot to stump."""
    level = Document.blank().level.but(name="My trap", flight_time=PROOF_TIME)
    edit(navigator, Document(level), offer_draft=False, opponent=kept)


def _close_session(navigator: Navigator, then: Callable[[], None]) -> None:
    """Close the session that is open, if any, and all the screens on top of it."""
    beneath = takewhile(lambda screen: not isinstance(screen, SessionScreen), navigator.screens)
    navigator.close_down_to(len(list(beneath)), then)


def _play_screen(
    navigator: Navigator, session: LevelSession, swarm: SwarmPanel | None = None
) -> SessionScreen:
    if session.level.is_mission:
        return _mission_screen(navigator, session)

    def to_editor() -> None:
        _swap_for_editor(navigator, _editor_screen(navigator, session, screen.swarm))

    screen = PlayScreen(navigator, session, swarm, to_editor, open_file=partial(open_file, navigator))
    return screen


def _mission_screen(
    navigator: Navigator, session: LevelSession, mission: Mission | None = None, authoring: bool = False
) -> MissionScreen:
    def to_editor() -> None:
        _swap_for_editor(navigator, _editor_screen(navigator, session, mission=screen.mission))

    screen = MissionScreen(
        navigator, session, mission, to_editor, partial(open_file, navigator), authoring=authoring
    )
    return screen


def _swap_for_editor(navigator: Navigator, editor: EditorScreen) -> None:
    navigator.replace(editor)
    document = editor.session.document
    if document.path and not document.dirty:
        _offer_draft(navigator, document)


def _editor_screen(
    navigator: Navigator,
    session: LevelSession,
    swarm: SwarmPanel | None = None,
    opponent: KeptPilot | None = None,
    mission: Mission | None = None,
) -> EditorScreen:
    def to_play() -> None:
        if session.level.is_mission:
            navigator.replace(_mission_screen(navigator, session, mission, authoring=True))
        else:
            navigator.replace(_play_screen(navigator, session, screen.swarm))

    def open_level(path: Path) -> None:
        edit(navigator, Document.open(path))

    screen = EditorScreen(navigator, session, swarm, to_play, open_level, opponent)
    return screen


def _offer_draft(navigator: Navigator, document: Document) -> None:
    """Work that a crash left unsaved: on this file or, for a level with no file, on any."""
    for draft in drafts.left_behind():
        fits = document.path is None or draft.path == document.path.resolve()
        if fits and draft.key != document.key:
            answers = {
                "Recover": partial(edit, navigator, draft, offer_draft=False),
                "Discard it": partial(drafts.discard, draft),
            }
            message = f"“{draft.level.name:.60}” has edits that were never saved."
            navigator.ask(Dialog("Recover unsaved work?", message, answers, cancel="Not now"))
            return


def _level_file(run_file: Path) -> Document | None:
    """The level that a run came from, if it is here and can be read."""
    if path := find_level_file(run_file):
        with suppress(LevelError):
            return Document.open(path)
    return None
