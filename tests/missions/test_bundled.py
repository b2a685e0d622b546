"""tools/missions.py measures the rest: lazy layouts, nudges, and the reference scores."""

import pytest

from smartrockets import load_level
from smartrockets.game.missions.coasting import coast
from smartrockets.level.checks import find_warnings
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.library import find_pack, lessons
from tools.missions import SOLUTIONS, arrives_mostly

PACK = find_pack("missions")
each_mission = pytest.mark.parametrize("path", PACK.levels, ids=lambda path: path.stem)


def test_each_chapter_has_its_own_theme_and_no_name_is_a_lessons():
    *themes, finale = [{load_level(path).theme for path in paths} for paths in PACK.chapters.values()]
    assert len(finale) == 4  # one for each of its missions
    assert [len(each) for each in themes] == [1] * len(themes)
    assert len(set.union(*themes)) == len(themes) - 2  # the opening shares the desert, and two are at sea
    assert len(PACK.levels) >= 20
    assert not {path.stem for path in PACK.levels} & {path.stem for path in lessons().levels}


def test_no_two_bundled_levels_show_the_same_name():
    names = [load_level(path).name.casefold() for path in (*lessons().levels, *PACK.levels)]
    assert sorted(names) == sorted(set(names))


@each_mission
def test_a_mission_is_complete_and_is_not_won_with_no_pieces(path):
    level = load_level(path)
    assert level.description and len(level.hints) >= 2 and level.references
    assert not find_warnings(level)
    assert not arrives_mostly(level)


@each_mission
def test_every_star_can_be_won(path):
    level, fastest = load_level(path), SOLUTIONS / "fastest" / path.name
    few = with_pieces(level, read_pieces(SOLUTIONS / path.name))
    fast = with_pieces(level, read_pieces(fastest)) if fastest.exists() else few
    assert level.answer == few.pieces
    assert len(few.pieces) <= level.par.pieces and arrives_mostly(few)
    assert arrives_mostly(fast, within=level.par.time)


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("plain/*.json")), ids=lambda path: path.stem)
def test_a_plain_solution_wins_without_the_star_for_few_pieces(path):
    level = with_pieces(load_level(path.stem), read_pieces(path))
    assert len(level.pieces) > level.par.pieces and arrives_mostly(level)


@pytest.mark.parametrize("name", ["clockwork", "doldrums"])
def test_the_dashed_line_of_the_answer_meets_every_checkpoint_and_ends_on_the_target(name):
    level = load_level(name)
    path, _ = coast(with_pieces(level, level.answer))
    for goal in level.checkpoints:
        assert abs(path - complex(*goal.center)).min() < goal.radius
    assert abs(path[-1] - complex(*level.target.center)) < level.target.radius + 2 * level.rocket.radius
