import json
from pathlib import Path

import pytest

from smartrockets import load_level
from smartrockets.level import library
from smartrockets.level.sharing import share
from smartrockets.level.sources import find_source, progress_key, settings_key, source_of
from tests.helpers import ENDS
from tests.packs.making import write_folder, write_zip

LEVEL = json.dumps(ENDS)


def test_a_lesson_keeps_the_key_that_players_have_stored():
    path = library.find_level("lessons/wall")
    assert progress_key(load_level(path), path) == settings_key(path) == "campaign/wall"


def test_stars_follow_a_level_from_a_folder_into_a_zip():
    paths = [
        write(name, {"a.json": LEVEL}) / "a.json" for write, name in ((write_folder, "a"), (write_zip, "b"))
    ]
    assert len({progress_key(load_level(path), path) for path in paths}) == 1


@pytest.mark.parametrize(
    ("level", "run", "source"),
    [
        ("wall", "a.run", "bundled:wall.json"),
        ("mine", "a.run", "own:mine.json"),
        ("class/a", "a.run", "own:class.zip/top/a.json"),
        ("work/levels/a.json", "work/a.run", "levels/a.json"),
        ("work/levels/a.json", "work/runs/a.run", "../levels/a.json"),
        ("work/week.zip/a", "work/runs/a.run", "../week.zip/a.json"),
    ],
)
def test_a_source_is_portable_and_leads_back(home, level, run, source):
    write_folder(home / "levels", {"mine.json": LEVEL})
    write_zip(home / "levels/class", {"top/a.json": LEVEL})
    write_folder("work", {"levels/a.json": LEVEL, "runs/notes.txt": ""})
    write_zip("work/week", {"a.json": LEVEL})
    assert source_of(library.file_of(level), Path(run)) == source
    assert find_source(source, Path(run)) == library.find_level(level).resolve()


def test_a_far_level_is_known_by_its_name_alone_and_a_shared_one_by_none():
    write_folder("ann", {"private/a.json": LEVEL})
    assert source_of(Path("ann/private/a.json"), Path("runs/a.run")) == "a.json"
    assert source_of(library.file_of(share(load_level("wall"))), Path("a.run")) == ""
    assert [find_source(source, Path("a.run")) for source in ("", "a.json", "\0", "x" * 999)] == [None] * 4


@pytest.mark.parametrize("old", ["/opt/old/smartrockets/bundled/levels/cup.json", r"C:\game\levels\cup.json"])
def test_an_old_absolute_source_is_found_where_the_game_is_now(old):
    assert find_source(old, Path("a.run")) == library.find_level("cup").resolve()
