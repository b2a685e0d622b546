"""What a mission shows before a launch: the coast, the timetable and the signs."""

import numpy as np

from smartrockets.game.missions.coasting import FORESIGHT, bounces_off_movers, coast, is_thrown
from smartrockets.game.progress import Record
from smartrockets.picture import fields
from smartrockets.picture.room import Room
from smartrockets.picture.skywriting import Skywriting
from smartrockets.picture.timetable import timetable
from tests.missions.making import mission, piece

GUST = {"type": "wind", "center": [120, 200], "size": [20, 200], "force": [1000, 0]}
IN_THE_GUST = 9
"""Steps."""


def block(x, y, width, height, **keys):
    return {"type": "rect", "center": [x, y], "size": [width, height], **keys}


def test_a_coast_is_shown_only_a_little_beyond_the_last_piece():
    level = mission(fields=[GUST], rocket={"damping": 1})
    assert is_thrown(level) and not is_thrown(mission()) and not is_thrown(level.but(tray={"beacon": 1}))
    path, flies_on = coast(level)
    assert flies_on and len(path) == IN_THE_GUST + FORESIGHT
    bounced, _ = coast(level.but(pieces=[piece("bumper", 380, 200, angle=45)]))
    assert len(bounced) > len(path) and bounced[-1].imag > 400


def test_a_coast_is_followed_from_current_to_current_but_not_to_one_out_of_sight():
    near, far = (GUST | {"center": [x, 200], "force": [10, 0]} for x in (350, 600))

    def end(*currents):
        return coast(mission(fields=[GUST, *currents], rocket={"damping": 1}))[0][-1].real

    assert end() == end(far) < end(near) < end(near, far)


def test_the_timetable_tells_when_a_door_clears_each_tunnel():
    door = block(600, 360, 20, 720, slide={"by": [0, 720], "period": 12})
    rock = [block(700, y, 180, 100) for y in (50, 360, 670)]
    (low, early), (high, late) = timetable(mission(door, *rock))
    assert abs(low - (600 + 205j)) < 8 and abs(high - (600 + 515j)) < 8
    assert (early, late) == ("Opens at 2.2 s", "Opens at 3.9 s")
    teeth = [[590 + 30 * (y % 120 == 0), y] for y in range(0, 721, 60)]
    rack = {"type": "polygon", "points": [*teeth, [588, 720], [588, 0]], "slide": door["slide"]}
    assert [words for _, words in timetable(mission(rack, *rock))] == [early, late]
    assert timetable(mission(door.copy() | {"surface": "bounce"}))[0][1] == "Highest at 6.0 s"


def test_a_winds_sign_moves_out_from_under_rock():
    wind = GUST | {"center": [600, 360], "size": [400, 100]}
    assert [sign.center for sign in fields.signs(mission(fields=[wind])).values()] == [600 + 360j]
    [sign] = fields.signs(mission(block(600, 360, 100, 200), fields=[wind])).values()
    assert abs(sign.center.real - 600) > 50 + sign.half.real
    level = mission(fields=[wind], pieces=[piece("fan", 600, 360)])
    [sign] = fields.signs_in(Room(level), fields.signs(level)).values()
    assert abs(sign.center.real - 600) > 16 + sign.half.real


def test_the_ending_evolves_from_a_cloud_into_a_line_of_letters():
    writing, heights = Skywriting(), []
    for seconds in (0.8, 6):
        writing.update(seconds)
        heights.append(np.percentile(np.abs(writing.marks(1)[:, 1]), 95))
    assert not writing.written and heights[1] < 0.7 < heights[0]


def test_a_coast_goes_on_past_a_bounce_off_a_moving_part():
    hand = block(380, 200, 16, 200, surface="bounce", spin=1)
    level = mission(hand, fields=[GUST], rocket={"damping": 1})
    still = level.but(obstacles=[hand | {"spin": 0}])
    assert len(coast(level)[0]) > len(coast(still)[0]) == IN_THE_GUST + FORESIGHT
    [(step, part), *_] = bounces_off_movers(level, path := coast(level)[0])
    assert part.spin and 350 < path[step].real < 380


def test_a_record_of_a_mission_that_has_been_remade_keeps_its_stars():
    stars, layout = (True, True, False), [piece("beacon", 300, 300)]
    record = Record(stars=stars, flights=100, time=9, genome=[(1, 0, 1)], fastest=layout)
    assert record.flown_on(mission()).pieces and not record.flown_on(mission(tray={"fan": 1})).pieces
