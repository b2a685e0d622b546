"""Writes tests/fixtures/format-2: a data folder with a file of each kind. Its levels and pieces are typed.

Once a release has shipped with these formats, their samples must stay as they are: give FOLDER a new name.
"""

import os
import shutil
from pathlib import Path

from smartrockets import Pilot, launch, load_level, save_flight, save_run, train
from smartrockets.cli import main
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.progress import HandFlight, Progress
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.sharing import share
from smartrockets.level.writer import level_text
from smartrockets.settings import Settings
from smartrockets.store.preferences import DotsBoard, Preferences

FOLDER = Path(__file__).parents[1].resolve() / "tests" / "fixtures" / "format-2"
TYPED = "levels", "mission.pieces.json"
FEW = {"population": 8}


def write_runs_and_flight() -> None:
    bred = train("levels/everything.json", FEW, seed=1, generations=2)
    bred.adopt(bred.champion.genome)
    bred.bend(1, 2, (0, 1))
    bred.cull([3])
    bred.pick(0, 1)
    bred.step()
    bred.change(settings=bred.settings.changed({"genes": 12}))  # which sets the first swarm aside
    bred.step()
    save_run(bred, "runs/bred.run", "By hand", Path("levels/everything.json"))
    kinds = {
        "pathfinder": {"preset": "pathfinder"},
        "cma": {"optimiser": "cma"},
        "es": {"optimiser": "es"},
        "pilots": {"controller": "pilot"},
    }
    short = load_level("wall").but(flight_time=2)
    for name, settings in kinds.items():
        save_run(train(short, settings | FEW, seed=1, generations=3), f"runs/{name}.run")
    save_flight(short, bred.champion.genes[: short.genes], "agent.flight", "Agent")


def write_pilot() -> None:
    genome = train("open", {"controller": "pilot"} | FEW, seed=1, generations=1).champion.genome
    record, look = {"flights": 8, "exams": 2, "arrivals": 1}, {"color": "#ffb454", "hull": "pod"}
    roster = Roster(print)
    kept = roster.keep(Pilot.of(genome).but(name="Sample", record=record, look=look))
    roster.note(kept, tests=[0.25, 0.5], least_wall=120, rematches=1)
    roster.note(kept, record_level=level_text(load_level("wall")), graduated=True)


def write_progress() -> None:
    mission = with_pieces(load_level("levels/mission.json"), read_pieces(Path("mission.pieces.json")))
    progress, result = Progress(print), launch(mission)
    save_run(result.shown.run, "runs/launch.run")
    progress.note_launch("own/mission", result)
    progress.keep_layout("own/mission", mission.pieces)
    progress.note_by_hand("campaign/open", HandFlight(time=3.5, genome=[(1, 0, 1)] * 14))


def write_preferences() -> None:
    preferences = Preferences(print)
    board = DotsBoard(goal=(9, 30), walls=frozenset({(50, 40)}), drawing=frozenset({(20, 20)}))
    for name, value in {"music": False, "reduced_motion": True, "phrase": "Höhle", "dots": board}.items():
        preferences.set(name, value)
    preferences.remember("campaign/wall", Settings(controller="pilot", optimiser="cma"), Settings())


def write_levels() -> None:
    levels = "levels/everything.json", "levels/mission.json"
    main(["pack", *levels, "--out", "pack.zip", "--name", "Samples", "--author", "The sample"])
    Path("shared.txt").write_text(share(load_level(levels[0])) + "\n")
    document = Document.blank()
    document.commit(load_level(levels[0]))
    document.key = "0123456789ab"
    drafts.keep(document)
    drafts.release(document)


if __name__ == "__main__":
    os.chdir(FOLDER)
    os.environ["SMARTROCKETS_HOME"] = str(FOLDER)
    for old in FOLDER.iterdir():
        if old.name not in TYPED:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    for write in (write_runs_and_flight, write_pilot, write_progress, write_preferences, write_levels):
        write()
    for own in (*FOLDER.rglob("*.lock"), FOLDER / "seal.key"):
        own.unlink()
