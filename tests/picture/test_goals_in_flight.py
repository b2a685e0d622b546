import numpy as np
import pytest
from PIL import Image

from smartrockets import Settings, fly, train
from smartrockets.flight import World
from smartrockets.game.progress import Progress, Record
from smartrockets.game.stars import earned, goals
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.film import save_film, save_paths
from smartrockets.picture.heat import heat_map
from smartrockets.picture.rockets import Ghost, Playback
from smartrockets.picture.status import door_shares, held_keys, percent
from tests.helpers import level_with, steady, wall

ERRAND = level_with(
    wall((900, 0), (900, 720), door="red"),
    keys=[{"name": "red", "center": [400, 360]}],
    checkpoints=[{"center": [250, 360]}],
    target={"center": [1180, 360], "max_speed": 50},
    rocket={"fuel": 4},
)
RED = theme.KEY_NAMES["red"]


def count(marks, color):
    return np.isclose(marks[:, m.COLOR][:, :3], color[:3]).all(axis=1).sum()


def swarm(level=ERRAND):
    """One rocket flies through everything, and three stay on the start."""
    genes = np.concatenate([steady(level, 1, 0), *[steady(level, 0, 0)] * 3])
    return Playback(World.of(level), fly(level, genes))


def test_a_key_shows_on_its_holder_and_opens_the_door_for_its_share():
    playback = swarm()
    taken = playback.flights.touched[0, 1]
    before, after = playback.status(taken - 1), playback.status(taken)
    assert (list(before.reached.keys), list(after.reached.keys)) == ([0], [0.25])
    assert count(playback.swarm(taken - 1, 6), RED) == 0 < count(playback.swarm(taken, 6), RED)
    assert len(door_shares(ERRAND, before.reached, 1)) == 0 < len(door_shares(ERRAND, after.reached, 1))
    assert [list(playback.ghost(rocket).status(taken).reached.keys) for rocket in (0, 1)] == [[1], [0]]
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


def test_an_empty_tank_has_no_flame():
    playback = swarm(ERRAND.but(rocket={"fuel": 1}))
    assert [count(playback.swarm(step, 6), theme.FLAME_CORE) for step in (59, 60)] == [1, 0]
    ghost = playback.ghost(0)
    assert [ghost.pose(step).throttle[0] for step in (59, 60)] == [1, 0]
    assert [ghost.status(step).fuel_used for step in (30, 200)] == [pytest.approx(0.5), 1]


def test_a_landing_that_is_too_fast_is_marked_and_gives_its_speed():
    playback = swarm()
    end, ghost = playback.flights.steps[0], playback.ghost(0)
    assert [playback.status(step).too_fast for step in (end - 1, end)] == [0, 1]
    assert count(playback.remains(np.arange(4)), theme.WARNING) == 1
    assert ghost.status(end + 9).speed == playback.flights.end_speed[0] > 50


@pytest.mark.parametrize("route", [False, True])
def test_the_heat_map_is_warmest_at_the_next_goal(route):
    fitness, flights = train(ERRAND, Settings(route=route), generations=1).fitness, swarm().flights
    for step, goal in zip((0, *flights.touched[0]), (250, 400, 1180)):
        marks = heat_map(fitness, int(flights.stage_at(np.array([0]), step)[0]))
        marks = marks[marks[:, m.KIND] == m.Kind.TRIANGLE]  # the bands, without the arrows
        warmest = marks[marks[:, m.COLOR.start] == marks[:, m.COLOR.start].max()]
        assert abs(warmest[:, 0].mean() - goal) < 60


def test_pictures_show_the_key_that_the_champion_took(tmp_path):
    run = train(ERRAND, Settings.preset("pathfinder"), seed=1, until_arrival=True)
    assert count(Ghost.of(run.champion, run.world).pickups(1), RED)
    save_paths(run, tmp_path / "a.png")
    save_film(run, tmp_path / "a.gif")
    film = Image.open(tmp_path / "a.gif")
    door = 902 * film.width // 1280, 20, 904 * film.width // 1280, 150
    shut = np.array(film.convert("RGB").crop(door))[..., 0].mean()
    film.seek(film.n_frames - 1)
    assert np.array(film.convert("RGB").crop(door))[..., 0].mean() < shut / 2


def test_a_par_in_fuel_decides_the_third_star_and_the_best_flight():
    level = level_with(par={"fuel": 8, "time": 8})
    assert goals(level)[2] == "Fly it in 8 s, on 8 s of fuel"
    assert not earned(train(level.but(par={"fuel": 0.5}), seed=1, generations=10))[2]
    run, progress = train(level, seed=1, generations=10), Progress(pytest.fail)
    progress.note("own/a", run)
    record = progress.get("own/a")
    assert record.stars[2] and record.fuel == fly(level, [record.genome]).fuel_used[0]
    wasteful = Record(stars=(True, False, False), flights=1, time=1, genome=[], fuel=9)
    assert record.merged(wasteful).genome == wasteful.merged(record).genome == record.genome


def test_rockets_on_one_spot_show_one_key():
    def drawn(places):
        return len(held_keys(ERRAND, np.array(places), np.ones((len(places), len(ERRAND.keys)), bool), 6))

    assert drawn([100j] * 5) == drawn([100j]) < drawn([100j, 300j])
