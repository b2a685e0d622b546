import json
from pathlib import Path

import numpy as np
import pytest

from smartrockets import LevelError, fly
from smartrockets.level.checks import find_errors, find_warnings
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.pieces import PIECES, Tray
from smartrockets.level.reader import parse_level
from smartrockets.level.sharing import share, shared_level
from smartrockets.level.sources import progress_key
from smartrockets.level.writer import level_text
from smartrockets.picture import marks, pieces, theme
from smartrockets.picture.landscape import landscape
from smartrockets.picture.room import sign_place
from smartrockets.picture.scene import Scene
from tests.helpers import ENDS, circle, steady
from tests.missions.making import CUP, beacon, mission, piece

ONE_OF_EACH = [
    beacon(500, 640),
    piece("no_go", 700, 200),
    piece("fan", 300, 400, angle=90),
    piece("bumper", 200, 600, angle=30),
    piece("magnet", 1000, 600),
    {"type": "elitism"},
    {"type": "mutation"},
]


def test_a_mission_with_its_pieces_is_written_and_shared_whole():
    references = [{"pieces": 1, "time": 4.5, "flights": 300}]
    level = with_pieces(mission(CUP, hints=["The rows.", "Up."], references=references), ONE_OF_EACH)
    assert [each.type for each in level.pieces] == list(PIECES) == list(Tray.model_fields)[:-1]
    assert parse_level(level_text(level)) == level == shared_level(share(level))


def test_neither_pieces_nor_hints_change_which_record_a_mission_has():
    level = mission()
    assert progress_key(with_pieces(level, ONE_OF_EACH).but(hints=["Up."]), None) == progress_key(level, None)
    assert progress_key(level.but(tray={"beacon": 9}), None) != progress_key(level, None)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('[{"type": "no_go", "center": [700, 200]}]', "utf-8-sig"),
        ("// mine\r\n[{Type: 'No-Go Zone', CENTER: ['700', 200.0],},]", "utf-16"),
        ('{"Pieces": [{"type": "nogo", "center": [700, 200]}]}', "utf-8"),
        ('{"type": "no go", "center": [700, 200]}', "utf-8"),
    ],
)
def test_a_pieces_file_is_read_as_people_type_it(text, encoding):
    Path("a.json").write_text(text, encoding)
    level = mission(tray={"No-go": 1})
    assert with_pieces(level, read_pieces(Path("a.json"))) == with_pieces(level, [piece("no_go", 700, 200)])


@pytest.mark.parametrize(
    ("text", "message"), [("", "expected a list of pieces"), ("7", "expected a list"), ("[{", "line 1")]
)
def test_a_file_that_holds_no_pieces_says_so(text, message):
    Path("a.json").write_text(text)
    with pytest.raises(LevelError, match=f"a.json: {message}"):
        read_pieces(Path("a.json"))


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ([beacon(9, 9)] * 4, r"pieces\[3\]: one beacon too many: the tray holds only 3"),
        ([beacon(9, 9)] * 500, "found 500; the limit is"),
        ([piece("beakon", 9, 9)], 'unknown type "beakon".*beacon'),
        ([{"type": "fan", "centre": [300, 300]}], "centre: unknown key.*center"),
        ([beacon(1300, 9)], "outside the 1280x720 level"),
        ([beacon(9, 9, after=2)], "checkpoint 2, which this level does not have"),
        ([beacon(9, 9, after=1), beacon(9, 9, after=0)], "in the order of the flight"),
        ([piece("no_go", 200, 200)], "covers the start"),
        ([piece("fan", 150, 200)], "too near the start"),
        ([piece("bumper", 240, 200)], "too near the start"),
        ([piece("magnet", 1100, 200)], "too near the target"),
        ([piece("fan", 600, 520)], "inside an obstacle"),
        ([piece("fan", 300, 300), piece("magnet", 310, 300)], r"too near the fan at \(300, 300\)"),
    ],
)
def test_a_piece_that_may_not_stand_is_named(layout, message):
    with pytest.raises(LevelError, match=message):
        with_pieces(mission(CUP, checkpoints=[{"center": [200, 600]}]), layout)


def test_a_tray_may_limit_the_total():
    level = mission(tray={"beacon": 2, "fan": 1, "elitism": 1, "total": 2})
    assert len(with_pieces(level, [beacon(300, 300), {"type": "elitism"}]).pieces) == 2
    with pytest.raises(LevelError, match="allows only 2 in all"):
        with_pieces(level, [beacon(300, 300), beacon(400, 300), {"type": "elitism"}])
    assert mission(tray={"beacon": 2, "total": 5}).tray.allowed == 2
    assert not mission(tray={"total": 5}).is_mission


def test_signals_and_magnets_may_lie_in_rock():
    layout = [piece(kind, 600, 400) for kind in ("beacon", "no_go", "magnet")]
    assert not find_errors(with_pieces(mission(circle(600, 400, 80)), layout))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tray": {"beacons": 1}}, "tray.beacons: unknown key.*beacon"),
        ({"tray": {"fan": 21}}, "tray.fan: found 21"),
        ({"tray": {"fan": 1}, "budget": 50}, "do not pay for one generation of 100"),
        ({"tray": {"fan": 1}, "budget": 10**9}, "limit of 100,000"),
        ({"pieces": [beacon(9, 9)]}, "the tray holds none"),
    ],
)
def test_a_faulty_mission_is_refused(keys, message):
    with pytest.raises(LevelError, match=message):
        parse_level(json.dumps(ENDS | keys))


def test_check_warns_of_keys_that_a_mission_ignores():
    level = mission(par={"flights": 100}, settings={"route": True})
    assert [problem.place for problem in find_warnings(level)] == [("par", "flights"), ("settings", "route")]


def test_check_knows_that_a_fan_can_lift_what_an_engine_cannot():
    heavy = mission(
        gravity=[0, -500], rocket={"thrust": 100}, target={"center": [120, 450]}, start=[120, 300]
    )
    assert find_warnings(heavy.but(tray={"beacon": 1}))[0].severity == "unwinnable"
    assert not find_warnings(heavy)
    assert fly(with_pieces(heavy, [piece("fan", 120, 220, angle=90)]), steady(heavy, 0, 1)).arrived[0]


def test_settings_are_the_missions_own_with_no_map_and_pieces_add_to_them():
    level = mission(settings={"preset": "pathfinder", "elitism": 0, "mutation": "1%"})
    plain, boosted = level.opening_settings, with_pieces(level, ONE_OF_EACH).opening_settings
    assert (plain.route, plain.niches, plain.regrow) == (False, False, True)
    assert boosted.differences(plain) == {"elitism": 0.1, "mutation": 0.03}


def test_machines_change_a_flight_and_signals_do_not():
    level = mission()

    def flown(*layout):
        return fly(with_pieces(level, layout), steady(level, 1, 0))

    assert flown(beacon(500, 200), piece("no_go", 700, 200)).time == flown().time
    assert flown(piece("fan", 400, 200)).time < flown().time < flown(piece("fan", 700, 200, angle=180)).time
    assert flown(piece("magnet", 600, 300)).end[0, 1] > 260
    bounced = flown(piece("bumper", 600, 200, angle=90))
    assert not bounced.crashed[0] and bounced.end[0, 0] < 600
    on_a_post = flown(piece("bumper", 600, 265, angle=90))
    assert on_a_post.crashed[0] and on_a_post.end[0, 0] < 600


def test_every_piece_has_a_look_of_its_own():
    level = with_pieces(mission(), ONE_OF_EACH)
    shapes = {pieces.icon(kind, 0, 16)[:, :8].tobytes() for kind in PIECES}
    assert len(shapes) == len(PIECES)
    assert len(Scene(level).whole()) == len(Scene(mission()).whole()) + len(pieces.layout(level))
    assert np.isfinite(pieces.layout(level)).all() and np.isfinite(landscape(level, 0)).all()


def test_the_way_only_dims_where_it_runs_through_rock():
    dots = pieces.way(mission(circle(600, 200, 100)))
    assert np.allclose(dots[:, marks.COLOR][:, :3], theme.ELITE[:3])
    dim = dots[:, marks.ALPHA] < dots[:, marks.ALPHA].max()
    assert np.array_equal(dim, np.abs(dots[:, 0] - 600) < 100) and dim.any()


def test_a_zones_sign_keeps_off_a_key():
    level = with_pieces(mission(), [piece("no_go", 700, 200)])
    keyed = level.but(keys=[{"name": "red", "center": [700, 200]}])
    assert pieces.layout(keyed)[-1, 1] < 150 < pieces.layout(level)[-1, 1]


def test_a_beacons_sign_moves_off_a_magnet():
    level = mission(pieces=[piece("magnet", 600, 400), beacon(605, 400), beacon(300, 400)])
    magnet, over, alone = level.pieces
    assert abs(sign_place(level, over) - magnet.place) > 30 and sign_place(level, alone) == alone.place
