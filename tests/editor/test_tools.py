import cmath
from itertools import pairwise

import pytest

from smartrockets.editor import commands, edits, squares
from smartrockets.editor.things import TARGET, Ref
from smartrockets.errors import InputError
from smartrockets.level import geometry
from smartrockets.level.checks import find_errors
from tests.editor.mouse import bench_with, click, drag, handle, take
from tests.helpers import circle, rect, wall

FIRST = Ref("obstacles", 0)
LOOP = [640 + 360j + cmath.rect(300, step / 100) for step in range(629)]


def test_checkpoints_are_placed_in_order_inserted_and_reordered():
    bench = bench_with()
    take(bench, "checkpoint")
    click(bench, 200 + 100j, 400 + 100j)
    bench.select([Ref("checkpoints", 0)])
    drag(bench, 300 + 100j, 350 + 100j)
    assert [(each.center[0], each.radius) for each in bench.level.checkpoints] == [
        (200, 30),
        (300, 50),
        (400, 30),
    ]
    commands.reorder(bench, later=True)
    assert [each.center[0] for each in bench.level.checkpoints] == [200, 400, 300]
    for _ in range(3):
        commands.reorder(bench, later=False)
    assert [each.center[0] for each in bench.level.checkpoints] == [300, 200, 400]
    assert bench.selection == [Ref("checkpoints", 0)]


@pytest.fixture
def locked():
    bench = bench_with(circle(600, 500, 40))
    take(bench, "key")
    click(bench, 200 + 600j, 600 + 500j)
    take(bench, "key")
    click(bench, 200 + 100j)
    drag(bench, 900 + 0j, 900 + 720j)
    return bench


def doors(bench):
    return [obstacle.door for obstacle in bench.level.obstacles]


def test_a_key_leads_on_to_its_doors(locked):
    assert [key.name for key in locked.level.keys] == doors(locked) == ["red", "blue"]
    click(locked, 600 + 500j)
    assert doors(locked) == ["blue", "blue"]
    click(locked, 600 + 500j)
    assert doors(locked) == ["", "blue"]


def test_doors_follow_a_key_that_is_renamed_or_deleted(locked):
    locked.commit(edits.changed(locked.level, {Ref("keys", 0): {"name": "Gold"}}), [Ref("keys", 1)])
    assert doors(locked) == ["Gold", "blue"]
    with pytest.raises(InputError, match="another key"):
        edits.changed(locked.level, {Ref("keys", 1): {"name": " gold"}})
    commands.delete(locked)
    assert doors(locked) == ["Gold", ""] and not find_errors(locked.level)
    locked.undo()
    assert doors(locked) == ["Gold", "blue"] and len(locked.level.keys) == 2


def test_a_door_needs_a_key():
    take(bench := bench_with(), "door")
    with pytest.raises(InputError, match="place one first"):
        click(bench, 500 + 500j)


def test_the_landing_tool_moves_the_target_and_limits_its_speed():
    take(bench := bench_with(), "landing")
    click(bench, 700 + 80j)
    assert (bench.level.target.center, bench.level.target.max_speed, bench.selection) == (
        (700, 80),
        60,
        [TARGET],
    )


def test_a_grid_grows_under_the_brush_and_goes_with_its_last_square():
    take(bench := bench_with(), "paint")
    drag(bench, 410 + 210j, 500 + 210j)
    drag(bench, 370 + 170j, 370 + 250j)
    (grid,) = bench.level.obstacles
    assert (grid.rows, grid.origin) == (("#...", "####", "#..."), (360, 160))
    take(bench, "erase")
    click(bench, 450 + 210j, 900 + 600j, 10 + 10j)
    assert bench.level.obstacles[0].rows == ("#...", "##.#", "#...")
    take(bench, "erase", "Box")
    drag(bench, 10 + 10j, 1000 + 700j)
    assert not bench.level.obstacles
    bench.undo()
    bench.undo()
    assert bench.level.obstacles == (grid,)


def test_painting_keeps_a_typed_grids_place_letters_and_pivot():
    bench = bench_with({"type": "grid", "rows": ["#é", "#"], "cell": 10, "origin": [505, 303], "spin": 9})
    bench.select([FIRST])
    take(bench, "paint")
    click(bench, 500 + 305j)
    (grid,) = bench.level.obstacles
    assert (grid.rows, grid.origin, grid.pivot) == ((".#é", "##."), (495, 303), (515, 313))


def test_a_quick_diagonal_stroke_leaves_no_gap():
    line = [0j, *squares.line_of(0j, -7 + 3j)]
    assert line[-1] == -7 + 3j and all(abs(a - b) == 1 for a, b in pairwise(line))


def test_an_arc_opens_toward_the_pointer_and_its_ends_close_and_open_it():
    take(bench := bench_with(), "arc")
    drag(bench, 600 + 300j, 600 + 400j)
    assert (bench.level.obstacles[0].from_, bench.level.obstacles[0].to) == (135, 45)
    drag(bench, handle(bench, "To"), handle(bench, "From"))
    assert bench.level.obstacles[0].is_round
    drag(bench, handle(bench, "Open"), 600 + 200j)
    drag(bench, handle(bench, "Radius"), 450 + 300j)
    assert (bench.level.obstacles[0].degrees, bench.level.obstacles[0].radius) == (270, 150)


def test_a_wall_that_returns_to_its_start_is_closed():
    take(bench := bench_with(), "wall")
    click(bench, 300 + 100j, 500 + 100j, 400 + 300j, 302 + 101j)
    assert bench.level.obstacles[0].closed and len(bench.level.obstacles[0].points) == 3
    drag(bench, 350 + 200j, 300 + 250j)
    assert len(bench.level.obstacles[0].points) == 4


def test_the_pen_keeps_few_points_and_stays_close_to_the_hand():
    take(bench := bench_with(), "pen")
    drag(bench, *LOOP)
    (drawn,) = bench.level.obstacles
    assert drawn.closed and 15 < len(drawn.points) < 50
    line = drawn.outline()._replace(radius=0)
    assert max(geometry.distances([line], point)[0] for point in LOOP[::7]) < 3


@pytest.mark.parametrize(("mode", "solid"), [("Rock", [True, False, False]), ("Cave", [False, True, True])])
def test_the_pen_fills_a_loop_or_all_around_it_even_where_it_crosses_itself(mode, solid):
    take(bench := bench_with(start=[640, 360] if mode == "Cave" else [50, 50]), "pen", mode)
    drag(bench, *LOOP, 900 + 420j, 980 + 430j)
    outlines = [obstacle.outline() for obstacle in bench.level.obstacles]
    assert [
        geometry.distances(outlines, point).min() <= 0 for point in (640 + 360j, 9 + 9j, 1270 + 710j)
    ] == solid
    assert not find_errors(bench.level)


def test_motions_are_made_and_tuned_by_mouse():
    take(bench := bench_with(rect(600, 300, 400, 30)), "motion", "Swing")
    click(bench, 420 + 300j)
    drag(bench, handle(bench, "Swing"), 420 + 500j)
    assert (bench.level.obstacles[0].pivot, bench.level.obstacles[0].swing.by) == ((420, 300), 90)
    drag(bench, handle(bench, "Pivot"), 602 + 301j)
    assert bench.level.obstacles[0].pivot is None
    take(bench, "motion", "Spin")
    click(bench, 600 + 300j)
    drag(bench, handle(bench, "Spin"), 700 + 200j)
    take(bench, "motion", "Slide")
    drag(bench, 700 + 300j, 700 + 450j)
    drag(bench, handle(bench, "Slide"), 650 + 500j)
    assert (bench.level.obstacles[0].spin, bench.level.obstacles[0].slide.by) == (-45, (50, 200))


def test_a_wind_turns_with_its_force():
    take(bench := bench_with(), "wind")
    drag(bench, 400 + 200j, 600 + 400j)
    drag(bench, handle(bench, "Rotate"), 400 + 400j)
    assert (bench.level.fields[0].angle, bench.level.fields[0].force) == (45, (-282.84, 282.84))


def test_a_moving_obstacle_is_picked_where_it_is_shown():
    bench = bench_with(circle(400, 100, 20, slide={"by": [0, 400], "period": 4}))
    assert bench.things_at(400 + 500j) == []
    bench.time = 2
    assert bench.things_at(400 + 500j) == bench.things_at(400 + 100j) == [FIRST]


def test_a_large_selection_is_rebuilt_only_when_it_is_let_go():
    bench = bench_with(*(wall((x, 100), (x, 200), thickness=2) for x in range(300, 800, 5)))
    drag(bench, 250 + 50j, 900 + 250j)
    bench.press(400 + 150j)
    bench.hover(410 + 450j)
    assert bench.level is bench.document.level and bench.gesture.transform.offset == 10 + 300j
    bench.release(410 + 450j)
    assert {each.points[0][1] for each in bench.level.obstacles} == {400}


def test_a_cave_is_one_polygon_that_does_not_tear_when_it_is_reshaped():
    take(bench := bench_with(start=[640, 360]), "pen", "Cave")
    drag(bench, *LOOP)
    (cave,) = bench.level.obstacles
    highest = complex(*cave.points[-1])
    bench.choose("select")
    drag(bench, highest, highest + 15 - 30j)
    assert bench.level.obstacles[0] != cave and not find_errors(bench.level)


def test_a_selection_that_fills_the_level_can_still_be_scaled_and_rotated():
    bench = bench_with({"type": "grid", "rows": ["#" * 32] + ["#"] * 17})
    bench.select([FIRST])
    grip = handle(bench, "Scale")
    assert grip.real < 1280 and max(grip.imag, handle(bench, "Rotate").imag) < 720
    drag(bench, grip, grip - (640 + 360j))
    drag(bench, handle(bench, "Rotate"), 0 + 250j)
    assert bench.level.obstacles[0].cell == 20 and bench.level.obstacles[0].rows[-1] == "#" * 18
