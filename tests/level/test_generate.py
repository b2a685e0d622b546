"""Generated levels can be won, and one seed gives one level."""

from random import Random

import pytest

from smartrockets.fitness.route import Route
from smartrockets.flight import World
from smartrockets.level import generate
from smartrockets.level.generate.parts import CRUISE
from smartrockets.level.generate.twists import TWISTS, other_rocket
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text


@pytest.mark.parametrize("kind", generate.KINDS)
@pytest.mark.parametrize(("difficulty", "size"), [(1, (720, 1100)), (10, (1280, 720))])
def test_every_kind_has_a_way_through_and_time_to_fly_it(kind, difficulty, size):
    level = generate.KINDS[kind](3, difficulty, size)
    assert Route(World(level)).length <= 1.2 * CRUISE * level.flight_time
    assert level == generate.KINDS[kind](3, difficulty, size) != generate.KINDS[kind](4, difficulty, size)
    assert parse_level(level_text(level)) == level


@pytest.mark.parametrize("twist", [*TWISTS.values(), other_rocket])
def test_a_twist_gives_another_valid_level(twist):
    for seed, kind in enumerate(("rooms", "traps", "rubble")):
        level = generate.KINDS[kind](seed)
        assert World(twist(Random(seed), level)).level != level
