"""Every file that a release has stored opens whole: all that it holds is found in what is loaded."""

import json
import shutil
import zipfile
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pytest

from smartrockets import Settings, fly, load_level, load_pilot, load_run, save_run
from smartrockets.controllers.pilot.hangar import hangar
from smartrockets.editor import drafts
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.progress import Progress
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.library import find_pack
from smartrockets.store.flightfile import load_flight
from smartrockets.store.preferences import Preferences
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
SAMPLES = sorted(path.relative_to(FIXTURES).as_posix() for path in FIXTURES.glob("format-*/**/*.*"))


def assert_holds(loaded, stored):
    """What is loaded may have more keys, for the defaults of a later release."""
    if hasattr(loaded, "model_dump"):
        loaded = loaded.model_dump(mode="json", by_alias=True)
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(loaded[key], value)
    elif isinstance(stored, list):
        for pair in zip(loaded, stored, strict=True):
            assert_holds(*pair)
    else:
        assert loaded == stored


def stored_in(path):
    """But for its version, which a migration changes."""
    return without_version(json.loads(path.read_bytes()))


def without_version(document):
    return {key: value for key, value in document.items() if key != "version"}


def assert_level(level, text):
    assert_holds(level, without_version(json.loads(text)))


def check_level(path):
    assert_level(load_level(path), path.read_bytes())


def check_pieces(path):
    level = with_pieces(load_level(path.parent / "levels" / "mission.json"), read_pieces(path))
    assert_holds(level.pieces, json.loads(path.read_bytes()))


def check_shared_text(path):
    assert load_level(path.read_text("utf-8")) == load_level(path.parent / "levels" / "everything.json")


def check_pack(path):
    pack, archive = find_pack(path), zipfile.ZipFile(path)
    assert (pack.name, pack.author, pack.problems, len(pack.levels)) == ("Samples", "The sample", (), 2)
    for level in pack.levels:
        assert_level(load_level(level), archive.read(level.name))


def check_draft(path):
    [draft] = drafts.left_behind()
    assert draft.dirty
    assert_level(draft.level, stored_in(path)["level"])


def check_progress(path):
    assert_holds(Progress(pytest.fail).document.value, stored_in(path))


def check_preferences(path):
    preferences, stored = Preferences(pytest.fail), stored_in(path)
    for key, settings in stored.pop("settings").items():
        assert_holds(preferences.recall(key, Settings()).values(), settings)
    assert_holds({name: getattr(preferences.choices, name) for name in stored}, stored)


def check_pilot(path):
    assert_holds(pilot := load_pilot(path), stored_in(path))
    assert pilot.fly(load_level("open")).steps[0] > 0


def check_logbook(path):
    [kept], [stored] = [each for each in hangar() if not each.bundled], stored_in(path)["pilots"].values()
    assert_holds(Roster(pytest.fail).log(kept), stored)


def check_flight(path):
    flight, stored = load_flight(path), stored_in(path)
    assert flight.name == stored["name"] and np.allclose(flight.genes, stored["genes"])
    assert_level(flight.level, stored["level"])


def check_run(path):
    """Saved again, it has what it had; and it goes on."""
    save_run(run := load_run(path), "again.run")
    stored, again = np.load(path), np.load("again.run")
    summary, document = json.loads(stored["summary.json"]), json.loads(stored["run.json"])
    assert (run.seed, run.generation) == (summary["seed"], summary["generations"])
    assert_level(run.level, document.pop("level"))
    renamed = {name: name.replace("pathfinder/", "optimiser/") for name in stored if ".json" not in name}
    for name, new_name in renamed.items():
        for column in stored[name].dtype.names or [...]:  # a table may have gained columns
            np.testing.assert_array_equal(again[new_name][column], stored[name][column], name)
    if summary["version"] == 1:
        assert not document.pop("no_stars")
        assert_holds(run.first_settings.values(), document["settings"][0][1])
        assert_holds(run.settings.values(), document.pop("settings")[-1][1])
    for of_this_machine in ("seal", "engine"):
        document.pop(of_this_machine, None)
    assert_holds(json.loads(again["run.json"]), document)
    run.step()


CHECKS = {
    "levels/*.json": check_level,
    "*.pieces.json": check_pieces,
    "shared.txt": check_shared_text,
    "*.zip": check_pack,
    "drafts/*.json": check_draft,
    "progress.json": check_progress,
    "preferences.json": check_preferences,
    "*.pilot": check_pilot,
    "logbook.json": check_logbook,
    "*.flight": check_flight,
    "*.run": check_run,
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_opens_whole_and_is_left_as_it_is(sample, home):
    release, _, name = sample.partition("/")
    shutil.copytree(FIXTURES / release, home)
    [check] = [check for pattern, check in CHECKS.items() if fnmatch(name, pattern)]
    check(home / name)
    assert (home / name).read_bytes() == Path(FIXTURES, sample).read_bytes()


def test_a_best_flight_of_the_first_release_still_flies_in_its_time(home):
    shutil.copytree(FIXTURES / "format-1", home)
    record = Progress(pytest.fail).get("campaign/wall")
    assert fly(load_level("wall"), np.array([record.genome])).time[0] == record.time
