import json

import pytest

from smartrockets import load_level
from smartrockets.editor import clipboard, commands
from smartrockets.editor.things import Ref
from smartrockets.errors import InputError
from smartrockets.level.checks import find_errors
from smartrockets.level.writer import level_text
from tests.editor.mouse import bench_with
from tests.helpers import circle, wall

DOOR, KEY = Ref("obstacles", 0), Ref("keys", 0)
ROCK = json.dumps(circle(500, 300, 20))


@pytest.fixture
def locked():
    return bench_with(wall((900, 0), (900, 720), door="Gold"), keys=[{"name": "gold", "center": [300, 600]}])


def paste(bench, text, center=None):
    commands.paste(bench, clipboard.read(text), center)
    assert not find_errors(bench.level)


def test_all_of_a_level_is_copied_into_another():
    source, other = bench_with(), bench_with()
    source.commit(load_level("grand_tour"))
    commands.select_all(source)
    commands.paste(other, clipboard.read(commands.copy(source)))
    assert (other.level.obstacles, other.level.fields) == (source.level.obstacles, source.level.fields)
    other.undo()
    assert not other.document.dirty


def test_a_door_brings_its_key_only_where_it_is_missing(locked):
    locked.select([DOOR])
    text = commands.copy(locked)
    paste(other := bench_with(), text)
    assert (other.level.keys, other.level.obstacles) == (locked.level.keys, locked.level.obstacles)
    paste(locked, text)
    assert len(locked.level.keys) == 1 and locked.level.obstacles[1].door == "Gold"


def test_a_copy_of_a_key_and_its_door_is_a_new_pair(locked):
    locked.select([DOOR, KEY])
    commands.duplicate(locked)
    assert [key.name for key in locked.level.keys] == ["gold", "red"]
    assert [each.door for each in locked.level.obstacles] == ["Gold", "red"]


def test_cut_and_paste_puts_things_back(locked):
    before = locked.level
    locked.select([DOOR, KEY])
    text = commands.copy(locked)
    commands.delete(locked)
    assert not locked.level.obstacles and not locked.level.keys
    paste(locked, text)
    assert locked.level == before


def test_a_typed_door_gets_a_key():
    paste(bench := bench_with(), json.dumps(circle(500, 300, 20, door="vault")))
    assert bench.level.keys[0].name == "vault"


def test_copies_go_to_the_pointer_or_else_never_hide_each_other():
    bench = bench_with(circle(500, 300, 20))
    for center in (None, None, 800 + 100j):
        paste(bench, ROCK, center)
    assert [each.center for each in bench.level.obstacles[1:]] == [(520, 280), (540, 260), (800, 100)]


@pytest.mark.parametrize(
    "text",
    [
        f"[{ROCK}, {ROCK}]",
        f"    {ROCK},\r\n    {ROCK},\r\n",
        f'"Obstacles": [{ROCK}, {ROCK}], // two rocks',
        f'\ufeff{{"obstacles": [{ROCK}], "checkpoints": [{{"center": [5, 5]}}]}}',
        "{name: 'red', center: [9, 9]}, {TYPE: 'Attractor', center: [1, 1], radius: 9, strength: 5}",
    ],
)
def test_text_is_read_as_people_copy_it(text):
    assert clipboard.read(text).size == 2


def test_a_whole_level_is_read_as_one():
    assert clipboard.read(level_text(level := load_level("airlock"), "schema.json")) == level


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing to paste"),
        ("hello", "nothing to paste"),
        ("[1, 2]", "nothing to paste"),
        ('{"size": [5, 5]}', "nothing to paste"),
        ('{"type": "circle", "center": [1, 2]}', 'add "radius"'),
        ('{"type": "cirle"}', 'did you mean "circle"'),
        ('{"type" "circle"}', "not valid JSON"),
        (f"{ROCK}," * 5001, "5,000"),
        ("[" + " " * 3_000_000 + "]", "2 MB"),
    ],
    ids=range(9),
)
def test_what_cannot_be_pasted_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        clipboard.read(text)
