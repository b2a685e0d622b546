import shutil

import numpy as np
import pytest

from smartrockets import Settings, fly, load_level, train
from smartrockets.editor import drafts
from smartrockets.game.progress import Progress, progress_key
from smartrockets.store import saved_runs
from smartrockets.store.preferences import Preferences
from tests.helpers import ROOT, level_with


def won(par, generations=10):
    return train(level_with(par=par), seed=1, generations=generations)


def test_two_open_games_keep_each_others_stars():
    first, second = Progress(pytest.fail), Progress(pytest.fail)
    first.note("a", won({"flights": 10**6}, 20))
    second.note("a", won({"time": 8}))
    second.note("b", won({}))
    later = Progress(pytest.fail)
    assert (later.get("a").stars, later.get("b").stars) == ((True, True, True), (True, False, False))
    assert later.get("a").time == won({}, 20).champion.time


@pytest.mark.parametrize(
    "content", [b"", b'{"version": 1, "lev', b'{"version": 2}', b'{"version": 1, "levels": 3, "sound": 3}']
)
def test_a_damaged_or_newer_file_is_reported_and_left_alone(home, content):
    home.mkdir()
    for name in ("progress.json", "preferences.json"):
        (home / name).write_bytes(content)
    said = []
    Progress(said.append).note("a", won({}))
    Preferences(said.append).set("sound", False)
    assert len(said) == 2 and "progress.json" in said[0] and "preferences.json" in said[1]
    assert (home / "progress.json").read_bytes() == (home / "preferences.json").read_bytes() == content
    assert Progress(said.append).get("a") and not Preferences(said.append).sound


def test_what_cannot_be_written_is_reported_and_written_later(home):
    home.write_text("a file where the folder should be")
    progress = Progress((said := []).append)
    progress.note("a", won({}))
    assert "Could not save your progress" in said[0] and progress.get("a")
    home.unlink()
    progress.note("b", won({}))
    assert Progress(pytest.fail).get("a")


def test_stars_follow_a_levels_content_but_not_its_words():
    level = level_with()
    assert (
        progress_key(level, None)
        == progress_key(level.but(hint="Go"), None)
        != progress_key(level.but(flight_time=9), None)
    )


def test_each_level_keeps_its_two_latest_runs_and_its_longest():
    for seed, generations in enumerate((2, 9, 1, 3, 2)):
        saved_runs.Autosave()(train(load_level("wall"), seed=seed, generations=generations))
    saved_runs.Autosave()(train(load_level("cup"), seed=9, generations=1))
    assert sorted(saved.summary.seed for saved in saved_runs.saved_runs()) == [1, 3, 4, 9]


def test_a_damaged_autosave_is_listed_and_never_removed():
    run = train(load_level("wall"), generations=1)
    (first := saved_runs.Autosave())(run)
    first.path.write_bytes(b"oops")
    for _ in range(4):
        saved_runs.Autosave()(run)
    assert first.path.read_bytes() == b"oops"
    assert ["damaged" in saved.fault for saved in saved_runs.saved_runs() if not saved.summary] == [True]


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "CON", "\x1b[31m\0", "日本語" * 200, "", "[b]x[/b]"])
def test_any_name_stays_inside_the_runs_folder(name):
    run = train(load_level("wall"), generations=1)
    paths = [saved_runs.save_named(run, name, "") for _ in range(2)]
    assert paths[0] != paths[1] and {path.parent for path in paths} == {saved_runs.runs_folder()}
    assert [saved.summary.name for saved in saved_runs.saved_runs()] == [name, name]


def test_the_samples_of_format_1_open_whole(home):
    shutil.copytree(ROOT / "tests/fixtures/format-1", home)
    record, preferences = Progress(pytest.fail).get("campaign/wall"), Preferences(pytest.fail)
    assert record.stars[0] and fly(load_level("wall"), np.array([record.genome])).time[0] == record.time
    assert not preferences.sound and preferences.recall("campaign/wall", Settings()) == Settings(elitism=0.2)
    assert [draft.level.name for draft in drafts.left_behind()] == ["Unsaved"]
    level = load_level(home / "levels/everything.json")
    assert (len(level.obstacles), len(level.fields), level.opening_settings.mutation) == (4, 2, 0)
