import json
import re

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smartrockets import LevelError, Settings, load_level, train
from smartrockets.files import bundled
from smartrockets.level import library
from smartrockets.level.reader import parse_level
from smartrockets.level.schema import schema_text
from smartrockets.level.writer import level_text
from tests.helpers import ENDS, arc, circle, grid, polygon, rect, wall

CLEAN = (bundled("levels") / "wall.json").read_text("utf-8").replace("Wall", "Mur é")
FULL = json.loads((bundled("levels") / "grand_tour.json").read_bytes()) | {"settings": {"mutation": 0}}
KEY = {"name": "red", "center": [300, 300]}
FULL["checkpoints"], FULL["keys"] = [{"center": [500, 500], "radius": 20}], [KEY]
FULL["rocket"], FULL["target"]["max_speed"] = {"fuel": 5}, 90
FULL["obstacles"][:0] = [
    arc(900, 300, 50, to=200, door="red", swing={"by": 30, "period": 2}, pivot=[900, 310], name="Gate"),
    grid("#.", "##", cell=10, origin=[700, 20]),
]


def written(tmp_path, data):
    (path := tmp_path / "mine.json").write_bytes(
        data if isinstance(data, bytes) else json.dumps(data).encode()
    )
    return path


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        ("// mine: {\n" + CLEAN.replace('"size"', '/* "size": */ "size"')).encode(),
        CLEAN.replace("]}\n", "],},\n").encode(),
        CLEAN.replace('"type": "rect"', '"Type": "RECT"').replace('"start"', '"START"').encode(),
        CLEAN.replace('"version": 1', '"$schema": "x", "version": 1.0')
        .replace("[100, 360]", '["100", 360.0]')
        .encode(),
    ],
)
def test_a_file_as_people_save_it_loads_as_the_clean_one(tmp_path, data):
    assert data != CLEAN.encode()
    assert load_level(written(tmp_path, data)) == parse_level(CLEAN)


def test_only_start_and_target_are_required(tmp_path):
    level = load_level(written(tmp_path, ENDS))
    assert (level.name, level.size, level.genes, level.target.radius) == ("mine", (1280, 720), 32, 24)
    assert (level.rocket.radius, level.rocket.thrust, level.rocket.damping) == (6, 900, 0.1)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"obstacels": []}, 'obstacels: unknown key; did you mean "obstacles"?'),
        (
            {"obstacles": [circle(500, 9, 9, raduis=1)]},
            'obstacles[0].raduis: unknown key; did you mean "radius"?',
        ),
        ({"obstacles": [{"type": "cirle"}]}, 'obstacles[0]: unknown type "cirle"; did you mean "circle"?'),
        ({"obstacles": [{"type": "circle", "center": [1, 1]}]}, 'obstacles[0].radius: missing; add "radius"'),
        ({"obstacles": [rect(9, 9, -3, 4)]}, "obstacles[0].size[0]: found -3; expected more than 0"),
        ({"gravity": [0, float("nan")]}, "gravity[1]: found NaN; expected a finite number"),
        ({"flight_time": True}, "flight_time: found true; expected a number"),
        ({"flight_time": "8,5"}, 'flight_time: found "8,5"; expected a number'),
        ({"start": [1]}, "start: found [1]; expected two numbers"),
        ({"start": [-5, 9]}, "is outside the 1280x720 level"),
        ({"start": [6, 300]}, "touches the edge"),
        ({"start": [1150, 360]}, "already touches the target"),
        (
            {"obstacles": [rect(100, 360, 90, 90)]},
            "obstacles[0]: the rocket (radius 6) at the start (100, 360) touches",
        ),
        ({"obstacles": [circle(300, 360, 9, slide={"by": [-200, 0], "phase": 0.5})]}, "inside this obstacle"),
        ({"obstacles": [polygon((0, 0), (20, 20), (20, 0), (0, 20))]}, "crosses itself at (10, 10)"),
        ({"obstacles": [polygon((0, 0), (20, 20), (10, 10))]}, "enclose no area"),
        ({"settings": {"mutation": 5}}, "settings: mutation: found 5; expected a share"),
        ({"adjustable": ["elitsm"]}, "adjustable[0]: unknown setting 'elitsm'; did you mean \"elitism\"?"),
        ({"version": 2, "portals": []}, "version: found 2, but this game reads version 1; update"),
        ({"size": [10_001, 720]}, "limit of 10,000"),
        ({"flight_time": 120.1}, "limit of 120"),
        ({"obstacles": [circle(9, 9, 1)] * 5001}, "5,001 obstacles; the limit is 5,000"),
        ({"obstacles": [wall(*[(9, 9)] * 50_001)]}, "50,001 points in all; the limit is 50,000"),
        (
            {"fields": [{"type": "attractor", "center": [1, 1], "radius": 1, "strength": 1}] * 201},
            "the limit is 200",
        ),
        ({"obstacles": [circle(9, 9, 0, name="Moon")]}, 'obstacles[0].radius ("Moon"): found 0'),
        ({"obstacles": [circle(99, 360, 9, Name="Moon")]}, 'obstacles[0] ("Moon"): the rocket'),
        ({"obstacles": [circle(100, 600, 9, pivot=[220, 480], swing={"by": 90, "phase": 0.25})]}, "inside"),
        ({"obstacles": [circle(9, 9, 1, swing={"by": 9, "perod": 1})]}, 'did you mean "period"'),
        ({"obstacles": [circle(9, 9, 1, door="red")]}, 'door: there is no key named "red"; add one'),
        ({"obstacles": [circle(9, 9, 1, door="redd")], "keys": [KEY]}, 'did you mean "red"'),
        ({"keys": [KEY, KEY | {"name": "Red"}]}, 'keys[1] ("Red"): an earlier key has the same name'),
        ({"keys": [{"center": [9, 9]}]}, 'keys[0].name: missing; add "name"'),
        ({"keys": [KEY] * 17}, "found 17; the limit is 16"),
        ({"checkpoints": [{"center": [9, 9]}] * 101}, "found 101; the limit is 100"),
        ({"checkpoints": [[400, 600]]}, "expected curly brackets with the keys center, radius"),
        ({"rocket": {"fuel": -1}}, "rocket.fuel: found -1; expected at least 0"),
        ({"theme": "lava"}, "theme: found \"lava\"; expected 'space', 'nebula'"),
        ({"obstacles": [arc(9, 9, 9, form=3)]}, 'did you mean "from"'),
        ({"obstacles": [arc(9, 9, 9, to=0)]}, "for a whole ring, leave both out"),
        ({"obstacles": [arc(9, 9, 90_000)] * 20}, "points in all, with those of arcs and grids; the limit"),
        ({"obstacles": [grid("#" * 1001)]}, "row 1 has 1,001 squares; the limit is 1,000"),
        ({"obstacles": [grid(*"#" * 1001)]}, "found 1,001; the limit is 1,000"),
        ({"obstacles": [grid("#" * 999, *[""] * 999, cell=1)] * 2}, "1,998,000 grid squares in all"),
        ({"obstacles": [grid(*["#." * 90, ".#" * 90] * 90, cell=1)]}, "64,800 points in all"),
        ({"obstacles": [grid("###", cell=50_000)]}, "150,000 px across; the limit is 100,000"),
        ({"obstacles": [grid("X..X")]}, "no square is solid; type #"),
        ({"obstacles": [grid("#.", "██")]}, "row 2 has '█'; type #"),
        ({"obstacles": [grid("#\t#")]}, "row 1 has '\\t', which is not one square wide"),
        ({"description": "x" * 2**21}, "limit of 2 MB"),
    ],
)
def test_each_mistake_names_the_file_the_field_and_the_remedy(tmp_path, keys, message):
    with pytest.raises(LevelError, match=rf"mine\.json: .*{re.escape(message)}") as caught:
        load_level(written(tmp_path, ENDS | keys))
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{\n"start": [1, 2]\n"target": {}}', "line 3"),
        (b'{\n\n"start": [1, 2],\n"Start": [3, 4]}', 'line 4: "start" is given twice'),
        ("{\n“start”: 1}".encode(), "straight quotes"),
        (b'{\n"name": "caf\xe9"}', "line 2: .* save it as UTF-8"),
        (b"[" * 100_000, "nest"),
        (b"[1]", "curly brackets"),
        (b"```json\n{}\n```", "remove the lines of backticks"),
        (b'{\n"name": "\\U00110000"}', "line 2: .* backslash"),
        (b'{"name": "C:\\Users"}', "backslash"),
        (b'{\n"flight_time": 1e999}', "line 2: .* number is mistyped, or too large"),
        ("{größe: 1, höhe: 2, é: 3, è: 4}".encode(), "größe: unknown key"),
        (b'{"start": 1, "st\\u0061rt": 2}', '"start" is given twice'),
    ],
)
def test_syntax_errors_name_the_line_or_the_cause(tmp_path, data, message):
    with pytest.raises(LevelError, match=message):
        load_level(written(tmp_path, data))


def test_all_problems_are_reported_at_once():
    with pytest.raises(LevelError) as caught:
        parse_level(json.dumps(ENDS | {"colour": 1, "obstacles": [circle(1, 1, -1), circle(100, 360, 9)]}))
    assert {p.place for p in caught.value.problems} == {
        ("colour",),
        ("obstacles", 0, "radius"),
        ("obstacles", 1),
    }


def test_a_polygon_may_touch_itself():
    keyhole = polygon((300, 0), (400, 0), (350, 50), (400, 100), (300, 100), (350, 50))
    assert parse_level(json.dumps(ENDS | {"obstacles": [keyhole]})).obstacles[0].points[2] == (350, 50)


def test_levels_are_found_by_name_or_path(home):
    (home / "levels").mkdir(parents=True)
    written(home / "levels", ENDS)
    assert load_level("MINE").name == "mine" and load_level("Wall").name == "Wall"
    for wrong, message in (
        ("wal", 'did you mean "wall"'),
        ("no/wall.json", "no such file"),
        ("x" * 999, "no such"),
        ("\0", "no such"),
    ):
        with pytest.raises(LevelError, match=message):
            load_level(wrong)


def test_the_shipped_schema_is_current_and_accepts_the_campaign():
    assert (bundled("assets") / "level.schema.json").read_text("utf-8") == schema_text()
    schema = jsonschema.Draft202012Validator(json.loads(schema_text()))
    assert "" not in library.lessons().chapters and not library.lessons().problems
    for path in library.lessons().levels:
        schema.validate(json.loads(path.read_bytes()))
        assert level_text(load_level(path)) == path.read_text("utf-8")
    assert not schema.is_valid(ENDS | {"obstacles": [circle(1, 1, -1)]})
    assert not schema.is_valid(ENDS | {"settings": {"mutaton": 0}})


def places(data, here=()):
    yield here
    for key in (
        data if isinstance(data, dict) else range(min(len(data), 14)) if isinstance(data, list) else ()
    ):
        yield from places(data[key], (*here, key))


def with_value(data, place, value):
    if not place:
        return value
    copy = data.copy()
    copy[place[0]] = with_value(data[place[0]], place[1:], value)
    return copy


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text(max_size=4)
    | st.sampled_from([0, 1e-300, 10**400, 1e5]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "points", "by", "x"]), inner)
    ),
    max_leaves=4,
)


def loads_or_explains(text):
    try:
        level = parse_level(text)
    except LevelError as error:
        assert error.problems and str(error).encode()
    else:
        assert parse_level(level_text(level)) == level
        assert train(level, Settings(population=2, genes=3), seed=1, generations=2).generation == 2


@settings(max_examples=300)
@given(st.sampled_from(list(places(FULL))), ANY_JSON)
def test_any_value_anywhere_loads_or_is_explained(place, value):
    loads_or_explains(json.dumps(with_value(FULL, place, value)))


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("{}[]:,\"'/*\\\n 1e-ud8", max_size=6))
def test_any_typo_loads_or_is_explained(at, cut, typed):
    loads_or_explains(CLEAN[:at] + typed + CLEAN[at + cut :])
