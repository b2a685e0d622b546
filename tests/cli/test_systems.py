"""The commands where the system is unusual."""

import json
import sys
from pathlib import Path

import pytest

from smartrockets import Settings, load_run
from smartrockets.cli import main
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.level.sources import settings_key
from smartrockets.store.preferences import Preferences
from smartrockets.store.runfile import find_level_file
from tests.helpers import CAFE, ENDS


def test_commands_work_with_no_standard_streams_as_under_pythonw(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["train", "wall", "--generations", "2", "--save", "a.run"]) == 0
    assert main(["train", "no-such-level"]) == 1
    assert Path("a.run").exists()


def test_every_command_works_with_names_that_are_not_utf_8(latin_1, capfd):
    level, run = latin_1 / f"{CAFE}.json", latin_1 / "runs" / f"{CAFE}.run"
    for line in (
        f"new {level}",
        f"check {level}",
        f"render {level} --out {CAFE}.png",
        f"train {level} --generations 2 --population 10 --save {run}",
        f"train --resume {run} --generations 1 --save {run} --json",
        f"replay {run} --out {CAFE}-paths.png",
        f"compare {level} --vary elitism=0,5% --seeds 1 --generations 2 --out {CAFE}.csv",
        f"compare {level} --vary elitism=0,5% --seeds 1 --generations 2 --out {CAFE}-curves.png",
        f"school {level} --flights 8 --population 4 --workers 1 --save {CAFE}.pilot",
        f"exam {CAFE}.pilot {latin_1} --workers 1",
        f"train {level} --pilot {CAFE}.pilot --population 4 --generations 1 --save piloted.run",
        f"share {level}",
        f"list {latin_1}",
        f"list {latin_1} --json",
        f"pack {latin_1} --out {CAFE}.zip",
        f"pack {level} --out {CAFE}-one.zip",
        f"check {CAFE}.zip {CAFE}-one.zip",
    ):
        assert main(line.split()) == 0, line
    assert load_run(run).generation == 3
    assert find_level_file(run) == level


def test_a_level_with_no_name_takes_one_from_such_a_file(latin_1, capfd):
    Path(f"{CAFE}.json").write_text(json.dumps({key: ENDS[key] for key in ENDS if key != "name"}))
    assert main(["train", f"{CAFE}.json", "--generations", "1", "--save", "a.run"]) == 0
    assert load_run("a.run").level.name == "caf\ufffd"


def test_preferences_and_drafts_remember_such_a_path(latin_1):
    path = latin_1 / f"{CAFE}.json"
    Preferences(pytest.fail).set("last_level", str(path))
    Preferences(pytest.fail).remember(settings_key(path), Settings(population=7), Settings())
    assert Preferences(pytest.fail).choices.last_level == str(path)
    assert Preferences(pytest.fail).recall(settings_key(path), Settings()).population == 7
    document = Document.blank(path)
    document.commit(document.level.but(hint="Mind the gap"))
    drafts.keep(document)
    drafts.release(document)
    assert [(each.path, each.level.hint) for each in drafts.left_behind()] == [(path, "Mind the gap")]
