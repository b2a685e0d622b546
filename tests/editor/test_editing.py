import random
from contextlib import suppress

import pytest

from smartrockets import load_level
from smartrockets.editor import commands, drafts, properties, things
from smartrockets.editor.arrange import ALIGNMENTS
from smartrockets.editor.document import ConflictError, Document
from smartrockets.editor.things import LISTS, TARGET, Ref
from smartrockets.editor.tools import TOOLS
from smartrockets.editor.workbench import Workbench
from smartrockets.errors import InputError
from smartrockets.level import Level, library
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from tests.editor.mouse import bench_with, drag, take
from tests.helpers import circle, level_with, rect, wall


def random_edit(bench, rng):
    def point():
        return complex(rng.uniform(-50, 1300), rng.uniform(-50, 750))

    def grip():
        corners = [things.outline_of(bench.level, ref).points[0] for ref in things.everything(bench.level)]
        return rng.choice([handle.place for handle in bench.handles()] * 3 + corners + [point()])

    def use_a_tool():
        take(bench, rng.choice(list(TOOLS)))
        bench.mode = rng.choice([*bench.modes, ""])
        drag(bench, grip(), *(point() for _ in range(rng.choice((0, 1, 4)))))

    def type_over():
        level, refs = bench.document.level, bench.selection
        row = (
            rng.choice(properties.rows(level, refs) or [None])
            if refs
            else rng.choice(properties.level_rows(level))
        )
        if row and row.values:
            text = rng.choice(["3", "0.123456789", "", "bounce", "on", "-7", "1e9", "mutation=3%", 'é"/'])
            if row.kind == "key":
                text = rng.choice([key.name for key in level.keys] + [""])
            bench.commit(properties.typed(level, refs, row, rng.randrange(len(row.values)), text))

    actions = [
        use_a_tool,
        use_a_tool,
        lambda: bench.choose("select"),
        *[lambda: drag(bench, grip(), point(), add=rng.random() < 0.2)] * 4,
        lambda: commands.nudge(bench, 1j, rng.random() < 0.5),
        lambda: bench.delete_point(grip()),
        lambda: setattr(bench, "snap", not bench.snap),
        rng.choice((bench.undo, bench.redo)),
        bench.finish,
        type_over,
        type_over,
    ]
    if bench.selection:
        actions += [
            lambda: commands.duplicate(bench),
            lambda: commands.delete(bench),
            lambda: commands.mirror(bench, rng.random() < 0.5),
            lambda: commands.rotate(bench, 90),
            lambda: commands.align(bench, rng.choice(list(ALIGNMENTS))),
            lambda: commands.reorder(bench, rng.random() < 0.5),
        ]
    with suppress(InputError):
        rng.choice(actions)()


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_round_trip_through_json_and_undo_to_the_start(seed):
    start, rng = load_level("slingshot"), random.Random(seed)
    bench = Workbench(document := Document(start))
    for _ in range(120):
        random_edit(bench, rng)
        assert parse_level(level_text(document.level), draft=True) == document.level
        level = document.level
        assert all(level.key_index(each.door) is not None for each in level.obstacles if each.door)
    bench.choose("select")
    end, undone = document.level, 0
    while document.can_undo:
        bench.undo()
        undone += 1
    assert undone > 5 and document.level == start and not document.dirty
    for _ in range(undone):
        bench.redo()
    assert document.level == end


def test_a_drag_is_one_step_and_snaps_to_the_grid():
    bench = bench_with(circle(403, 297, 30))
    bench.snap = True
    drag(bench, 410 + 300j, 517 + 395j)
    assert bench.level.obstacles[0].center == (520, 400)
    bench.undo()
    assert not bench.document.dirty and not bench.document.can_undo


def test_handles_resize_rotate_and_add_points():
    bench = bench_with(rect(400, 300, 100, 60), wall((700, 100), (700, 300)))
    bench.select([Ref("obstacles", 0)])
    drag(bench, 450 + 330j, 550 + 370j)
    assert (bench.level.obstacles[0].center, bench.level.obstacles[0].size) == ((450, 320), (200, 100))
    drag(bench, next(handle.place for handle in bench.handles() if handle.kind == "rotate"), 350 + 420j)
    assert bench.level.obstacles[0].angle == 45
    bench.select([Ref("obstacles", 1)])
    drag(bench, 700 + 200j, 760 + 200j)
    assert bench.level.obstacles[1].points == ((700, 100), (760, 200), (700, 300))
    bench.delete_point(700 + 100j)
    assert bench.level.obstacles[1].points == ((760, 200), (700, 300))


def test_a_box_selects_many_which_move_together():
    bench = bench_with(circle(900, 300, 20), circle(1000, 400, 20), circle(300, 300, 20))
    drag(bench, 800 + 200j, 1250 + 500j)
    assert set(bench.selection) == {Ref("obstacles", 0), Ref("obstacles", 1), TARGET}
    commands.nudge(bench, 1j, far=True)
    assert [o.center[1] for o in bench.level.obstacles] + [bench.level.target.center[1]] == [
        310,
        410,
        300,
        370,
    ]


def test_the_panel_has_every_key_of_the_format():
    moving = {"spin": 5, "door": "a"}
    level = load_level("grand_tour")
    level = level.but(
        obstacles=[each.model_copy(update=moving) for each in level.obstacles],
        keys=[{"name": "a", "center": [5, 5]}],
        references=[{"time": 4, "flights": 400}],
        answer=[{"type": "elitism"}],
    )
    (answer,) = (row for row in properties.level_rows(level) if row.place == ("answer",))
    assert answer.values == ("1 piece",) and not properties.typed(level, [], answer, 0, "").answer
    shown = {row.place[0] for row in properties.level_rows(level) if row.place}
    assert shown == set(Level.model_fields) - {"version", "start", "pieces", *LISTS}
    for ref in things.everything(level):
        shown = {row.place[0] for row in properties.rows(level, [ref])}
        assert shown == set(things.data_of(level, ref)) - {"type"}


def test_a_value_is_typed_into_all_that_are_selected():
    level = level_with(circle(1, 2, 3, swing={"by": 10, "period": 9}), rect(4, 5, 6, 7))
    refs = things.refs_in(level, "obstacles")
    rows = {row.label: row for row in properties.rows(level, refs)}
    assert not {"Radius", "Centre", "Name"} & set(rows)
    level = properties.typed(level, refs, rows["Swing by"], 0, "25")
    assert [(each.swing.by, each.swing.period) for each in level.obstacles] == [(25, 9), (25, 3)]


def test_edits_stop_at_the_limits():
    bench = bench_with(*[circle(500, 500, 5)] * 5000)
    bench.select([Ref("obstacles", 0)])
    with pytest.raises(InputError, match="5,000"):
        commands.duplicate(bench)


def test_a_bundled_level_is_saved_as_a_copy(home):
    document = Document.open(original := library.find_level("wall"))
    before = original.read_bytes()
    document.commit(document.level.but(flight_time=9))
    assert document.save() == home / "levels/wall-copy.json"
    assert (
        original.read_bytes() == before and load_level("wall-copy") == document.level and not document.dirty
    )


@pytest.mark.parametrize("danger", ["comments", "outside", "exists"])
def test_saving_never_silently_destroys(tmp_path, danger):
    text, path, other = level_text(level_with()), tmp_path / "a.json", tmp_path / "b.json"
    path.write_text("// mine\n" * (danger == "comments") + text)
    other.write_text(text)
    document = Document.open(path)
    document.commit(document.level.but(flight_time=9))
    if danger == "outside":
        path.write_text(text + " ")
    target = other if danger == "exists" else path
    before = target.read_text()
    with pytest.raises(ConflictError, match=danger):
        document.save(target)
    assert target.read_text() == before
    assert load_level(document.save(target, overwrite=True)).flight_time == 9


def test_a_draft_restores_even_a_level_with_problems():
    document = Document.blank()
    document.commit(document.level.but(obstacles=[circle(100, 360, 50)]))
    drafts.keep(document)
    drafts.release(document)
    assert [(draft.level, draft.dirty) for draft in drafts.left_behind()] == [(document.level, True)]
    document.undo()
    drafts.keep(document)
    assert drafts.left_behind() == []
