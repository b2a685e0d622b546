import json
import re

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smartrockets import LevelError, Settings, load_level, train
from smartrockets.files import bundled
from smartrockets.level import library
from smartrockets.level.checks import find_warnings
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text, schema_text
from tests.helpers import ENDS, circle, level_with, polygon, rect, wall

CLEAN = (bundled("levels") / "wall.json").read_text("utf-8").replace("Wall", "Mur é")
FULL = json.loads((bundled("levels") / "grand_tour.json").read_bytes()) | {"settings": {"mutation": 0}}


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


@pytest.mark.parametrize(
    ("level", "severity"),
    [
        (level_with(wall((640, 0), (640, 720), thickness=0)), "unwinnable"),
        (level_with(rect(640, 150, 20, 300), rect(640, 611, 20, 600)), "unwinnable"),
        (level_with(circle(1180, 360, 40)), "unwinnable"),
        (level_with(target={"center": [1400, 360]}), "unwinnable"),
        (level_with(rect(640, 150, 20, 300), rect(640, 612.2, 20, 600)), None),
        (level_with(circle(1180, 360, 40, spin=30)), "unwinnable"),
        (level_with(circle(1180, 360, 20)), None),
        (level_with(rect(640, 360, 20, 720, slide={"by": [0, 300]})), None),
        (level_with(wall(*[(300 + i / 80, 99 + 40 * (i % 2)) for i in range(50_000)])), None),
        (level_with(flight_time=2.5), "warning"),
        (level_with(flight_time=3.25), None),
    ],
)
def test_warnings_are_raised_only_with_reason(level, severity):
    assert [problem.severity for problem in find_warnings(level)] == ([severity] if severity else [])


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
    assert sorted(library.campaign()) == sorted(bundled("levels").glob("*.json"))
    for path in library.campaign():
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
