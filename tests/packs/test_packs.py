import json
import unicodedata
import zipfile
from pathlib import Path

import pytest

from smartrockets import LevelError, load_level
from smartrockets.level import archive, library
from smartrockets.level.export import export_pack
from smartrockets.level.pack import MAX_LEVELS, Pack
from tests.helpers import ENDS
from tests.packs.making import write_folder, write_zip

LEVEL = json.dumps(ENDS)
THREE = {"10_end.json": LEVEL, "2_Höhle.JSON": LEVEL, "1_start.json": LEVEL}
STRAYS = dict.fromkeys(
    ["README.txt", ".DS_Store", "._1_start.json", ".vscode/settings.json", "level.schema.json"], "\0"
)
IN_ORDER = ["1_start", "2_Höhle", "10_end"]


def stems(pack):
    return [unicodedata.normalize("NFC", path.stem) for path in pack.levels]


def inside(folder, files):
    return {folder + name: text for name, text in files.items()}


@pytest.mark.parametrize("write", [write_folder, write_zip])
@pytest.mark.parametrize(
    "files",
    [
        THREE,
        THREE | STRAYS,
        inside("class/", THREE | STRAYS) | {"__MACOSX/class/._2_Höhle.JSON": "\0", "notes.txt": ""},
        inside("Desktop/class/", THREE),
    ],
)
def test_a_pack_as_people_make_it_gives_its_levels_in_natural_order(write, files):
    pack = library.find_pack(write("class", files))
    assert (pack.name, stems(pack), list(pack.chapters), pack.problems) == ("class", IN_ORDER, [""], ())
    assert [load_level(path).name for path in library.expand([pack.path])] == IN_ORDER


def test_a_zip_from_windows_has_backslashes_and_an_upper_case_name():
    write_zip("class", inside("class\\", THREE)).rename("CLASS.ZIP")
    assert stems(library.find_pack("CLASS.ZIP")) == IN_ORDER
    assert load_level("CLASS.ZIP\\class\\10_end.json").name == "10_end"


@pytest.mark.parametrize("name", ["Höhle".encode(), "Ho\u0308hle".encode()])
def test_a_name_whose_encoding_the_zip_does_not_state_is_read_rightly(name):
    stand_in = "x" * len(name)
    files = {"a.json": LEVEL, f"{stand_in}.json": LEVEL, "pack.json": '{"order": ["höhle"]}'}
    path = write_zip("class", files)
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    assert stems(library.find_pack(path)) == ["Höhle", "a"]
    assert load_level("class.zip/Höhle").start == (100, 360)


def test_a_name_in_an_unknown_code_page_is_not_guessed_at():
    path = write_zip("class", {"xxxxx.json": LEVEL})
    path.write_bytes(path.read_bytes().replace(b"xxxxx", "Höhle".encode("cp850")))
    with pytest.raises(LevelError, match="not in UTF-8; unpack it"):
        library.find_pack(path)


@pytest.mark.parametrize("write", [write_folder, write_zip])
def test_pack_json_gives_the_name_the_author_and_the_order(write):
    details = '\ufeff{"Name": "Week 1", "author": "Ann", "order": ["10_END.json", "./2_höhle",], // first\n}'
    pack = library.find_pack(write("class", inside("top/", THREE | {"Pack.JSON": details})))
    assert (pack.name, pack.author, pack.problems) == ("Week 1", "Ann", ())
    assert stems(pack) == ["10_end", "2_Höhle", "1_start"]


def test_chapters_come_from_pack_json_or_from_folders():
    files = {"b/x.json": LEVEL, "week 10/x.json": LEVEL, "week 2/y.json": LEVEL}
    details = json.dumps({"chapters": {"Begin": ["b/x"]}})
    pack = library.find_pack(write_zip("class", files | {"pack.json": details}))
    assert list(pack.chapters) == ["Begin", "week 2", "week 10"]
    with pytest.raises(LevelError, match="could be"):
        load_level("class.zip/x")


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ('{"name": "Week 1", "oder": []}', 'did you mean "order"'),
        ('{"name": "Week 1", "order": ["gone"]}', 'no level "gone"'),
        ('{"name": "Week 1", "order": 3}', "pack.json.order: found 3; expected a list"),
        ('{"log": {"Gone": "We flew."}}', 'no chapter "Gone"'),
        (json.dumps({"log": {"": "far " * 51}}), "200"),
        ('{"name": "Week 1"', "not valid JSON"),
        ("[]", "curly brackets"),
    ],
)
def test_a_fault_in_pack_json_is_named_and_loses_no_level(details, message):
    pack = library.find_pack(write_folder("class", THREE | {"pack.json": details}))
    assert stems(pack) == IN_ORDER and message in str(pack.problems[0])


def test_a_level_called_pack_is_still_a_level(home):
    write_folder(home / "levels", {"pack.json": LEVEL})
    assert load_level("pack").name == "pack"


def test_a_damaged_level_harms_no_other():
    path = write_zip("class", THREE | {"3_bad.json": "{]", "4_torn.json": '{"marker": 1}'})
    path.write_bytes(path.read_bytes().replace(b"marker", b"MARKER"))
    assert len(library.find_pack(path).levels) == 5 and load_level("class.zip/10_end")
    for name, message in (("3_bad", "not valid JSON"), ("4_torn", "damaged"), ("10_edn", '"10_end"')):
        with pytest.raises(LevelError, match=message):
            load_level(f"class.zip/{name}")


def test_a_zip_is_never_extracted_and_is_read_again_once_it_changes(tmp_path):
    write_zip("class", {"../out.json": LEVEL, "/abs.json": LEVEL})
    assert stems(library.find_pack("class.zip")) == ["abs"] and load_level("class.zip/abs")
    write_zip("class", THREE)
    assert stems(library.find_pack("class.zip")) == IN_ORDER
    assert [path.name for path in tmp_path.rglob("*")] == ["class.zip"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (lambda: {"a.json": LEVEL, "film.bin": bytes(archive.MAX_ZIP_BYTES)}, "limit of 20 MB"),
        (lambda: {f"{n}.txt": "" for n in range(archive.MAX_FILES + 1)}, "limit is 5,000"),
        (lambda: {f"{n}.json": "" for n in range(MAX_LEVELS + 1)}, "limit is 1,000"),
        (lambda: {"README.txt": ""}, "no levels"),
    ],
)
def test_a_zip_past_a_limit_is_refused(files, message):
    with pytest.raises(LevelError, match=message):
        library.find_pack(write_zip("class", files()))


def test_a_zip_that_unpacks_to_too_much_is_refused():
    write_zip("big", {"a.json": " " * (archive.MAX_UNPACKED_BYTES + 1)}, zipfile.ZIP_DEFLATED)
    write_zip("long", {"a.json": " " * 3_000_000}, zipfile.ZIP_DEFLATED)
    write_zip("odd", {"a.json": LEVEL}, zipfile.ZIP_BZIP2)
    Path("cut.zip").write_bytes(Path("odd.zip").read_bytes()[:-30])
    for name, message in (("big", "100 MB"), ("long", "2 MB"), ("odd", "Deflate"), ("cut", "cut short")):
        with pytest.raises(LevelError, match=message):
            load_level(f"{name}.zip/a.json")


def test_packs_in_the_levels_folder_are_found_by_name(home):
    write_folder(home / "levels", {"mine.json": LEVEL, "week/wall.json": LEVEL, "broken.zip": "no"})
    write_zip(home / "levels/class", inside("top/", THREE | {"pack.json": '{"name": "Caves"}'}))
    names = [pack.name for pack in library.all_packs()]
    assert names[0] == "lessons" and names[-4:] == ["Your levels", "broken", "Caves", "week"]
    for name in ("caves/10_end", "class/10_end.json", "class.zip/top/10_end", "10_end"):
        assert library.find_level(name) == home / "levels/class.zip/top/10_end.json"
    assert (load_level("wall").name, load_level("week/wall").name) == ("Wall", "wall")
    assert load_level("lessons/wall") == load_level("wall")
    with pytest.raises(LevelError, match='such as "caves/top/1_start'):
        load_level("caves")


def test_a_folder_does_not_hide_the_level_of_its_name():
    write_folder("maze", THREE)
    assert load_level("maze").name == "Maze" and stems(library.find_pack("maze/")) == IN_ORDER


def test_an_exported_pack_opens_with_the_same_levels_and_chapters():
    assert export_pack(library.lessons(), Path("out.zip")) == []
    pack = library.find_pack("out.zip")
    assert list(pack.chapters) == list(library.lessons().chapters) and not pack.problems
    assert list(map(load_level, pack.levels)) == list(map(load_level, library.lessons().levels))


def test_a_flight_log_travels_with_its_pack():
    details = json.dumps({"log": {"": "We flew."}})
    export_pack(library.find_pack(write_folder("class", THREE | {"pack.json": details})), Path("out.zip"))
    assert library.find_pack("out.zip").log == {"": "We flew."}


def test_export_keeps_namesakes_and_leaves_out_what_is_broken_or_private():
    private = json.dumps(ENDS | {"$schema": "file:///home/ann/level.schema.json"})
    files = {"z/a.json": private, "A.json": LEVEL, "bad.json": "{", "pack.json": LEVEL}
    folder = write_folder("class", files)
    left_out = export_pack(Pack.of("Mine", [folder / name for name in files], "Ann"), Path("out.zip"))
    pack = library.find_pack("out.zip")
    assert [Path(error.source).name for error in left_out] == ["bad.json"]
    assert (pack.name, pack.author) == ("Mine", "Ann")
    assert [load_level(path).name for path in pack.levels] == ["a", "A", "pack"]
    assert b"/home/ann" not in archive.read_bytes(pack.levels[0], 9999)


@pytest.mark.parametrize("title", ["Opening Time", "opening_time"])
def test_a_bundled_level_is_found_by_the_name_that_the_game_shows(title):
    assert load_level(title) == load_level("closing_time")
