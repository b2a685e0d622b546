import random
from contextlib import suppress

import pytest

from smartrockets import load_level
from smartrockets.editor import drafts, edits, properties
from smartrockets.editor.document import ConflictError, Document
from smartrockets.editor.edits import TARGET, Ref
from smartrockets.editor.tools import TOOLS
from smartrockets.editor.workbench import Workbench
from smartrockets.errors import InputError
from smartrockets.level import Level, library
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from tests.helpers import circle, level_with, rect, wall


def drag(bench, start, end, add=False):
    bench.press(start, add)
    bench.hover((start + end) / 2)
    bench.release(end)


def bench_with(*obstacles):
    return Workbench(Document(level_with(*obstacles)))


def random_edit(bench, rng):
    def point():
        return complex(rng.uniform(-50, 1300), rng.uniform(-50, 750))

    def grip():
        things = [edits.outline_of(bench.level, ref).points[0] for ref in edits.everything(bench.level)]
        return rng.choice([handle.place for handle in bench.handles()] * 3 + things + [point()])

    def type_over():
        if rows := properties.rows(bench.level, bench.selection):
            row, text = (
                rng.choice(rows),
                rng.choice(["3", "0.123456789", "", "bounce", "on", "-7", "1e9", "mutation=3%", 'é"/']),
            )
            bench.cancel()
            bench.document.commit(
                properties.typed(bench.level, bench.selection, row, rng.randrange(len(row.values)), text)
            )

    actions = [
        lambda: bench.choose(rng.choice(list(TOOLS))),
        *[lambda: drag(bench, grip(), point(), rng.random() < 0.2)] * 4,
        lambda: bench.nudge(1j, rng.random() < 0.5),
        lambda: bench.delete_point(grip()),
        lambda: setattr(bench, "snap", not bench.snap),
        lambda: rng.choice((bench.undo, bench.redo))(),
        bench.finish,
        bench.duplicate,
        bench.delete,
        type_over,
        type_over,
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
    bench.nudge(1j, far=True)
    assert [o.center[1] for o in bench.level.obstacles] + [bench.level.target.center[1]] == [
        310,
        410,
        300,
        370,
    ]


def test_the_panel_has_every_key_of_the_format():
    level = load_level("grand_tour")
    assert {row.place[0] for row in properties.rows(level, [])} == set(Level.model_fields) - {
        "version",
        "checkpoints",
        "keys",
        "obstacles",
        "fields",
    }
    for ref in edits.everything(level):
        assert {row.place[0] for row in properties.rows(level, [ref])} == set(edits.data_of(level, ref)) - {
            "type"
        }


def test_edits_stop_at_the_limits():
    bench = bench_with(*[circle(500, 500, 5)] * 5000)
    bench.select([Ref("obstacles", 0)])
    with pytest.raises(InputError, match="5,000"):
        bench.duplicate()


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
    assert [(draft.level, draft.dirty) for draft in drafts.left_behind()] == [(document.level, True)]
    document.undo()
    drafts.keep(document)
    assert drafts.left_behind() == []
