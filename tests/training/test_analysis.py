import io

import numpy as np
import pytest
from PIL import Image

from smartrockets import LevelError, Run, fly, load_level, save_level, train
from tests.helpers import circle, level_with, steady, wandering


@pytest.mark.parametrize("name", ["wall", "pinball", "windmills"])
def test_paths_have_every_step_and_end_where_the_flight_ends(name):
    level = load_level(name)
    flights = fly(level, wandering(level, 150))
    paths = flights.paths()
    assert [len(path) for path in paths] == (flights.steps + 1).tolist()
    assert np.array_equal([path[-1] for path in paths], flights.end)
    assert all(tuple(path[0]) == level.start for path in paths)
    assert np.array_equal(paths[-1], fly(level, flights.genes[-1:]).paths()[0])


def test_the_final_velocity_is_that_of_the_last_step():
    level = level_with()
    flights = fly(level, steady(level, 0.6, 0.8))
    path = flights.paths()[0]
    assert flights.velocity[0] == pytest.approx((path[-2] - path[-3]) * 60, rel=0.01)


def test_a_callback_sees_each_generation_and_can_stop_the_run():
    seen = []
    run = train("wall", seed=1, callback=lambda run: seen.append(run.generation) or run.generation == 3)
    assert seen == [1, 2, 3] and run.history_table() == run.report()["history"]
    assert train("wall", generations=2, callback=lambda run: "a log line").generation == 2


def test_a_saved_level_loads_as_it_was_and_a_broken_one_is_not_saved(tmp_path):
    save_level(level := load_level("grand_tour"), "a.json")
    with pytest.raises(LevelError):
        save_level(level_with(circle(100, 360, 50)), "a.json")
    assert load_level("a.json") == level


def test_levels_flights_and_runs_draw_themselves():
    run = train("wall", seed=1, generations=2)
    pictures = [each._repr_png_() for each in (run.level, run.latest.flights, run)]
    assert len(set(pictures)) == 3 and all(Image.open(io.BytesIO(each)).width == 800 for each in pictures)
    assert Run("wall")._repr_png_() == pictures[0]
