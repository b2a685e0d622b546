import shutil
from pathlib import Path

import numpy as np
import pytest

from smartrockets import load_level
from smartrockets.flight import World, fly_on, launch
from smartrockets.picture.rockets import Playback
from smartrockets.store.preferences import Preferences
from smartrockets.ui.music import compose


def test_the_music_loops_without_a_click():
    piece = compose(np.random.default_rng(1))
    assert np.abs(piece).max() == 1 and abs(piece[0] - piece[-1]) <= np.abs(np.diff(piece)).max()


def test_preferences_from_before_the_music_open_with_it_on(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", home, dirs_exist_ok=True)
    preferences = Preferences(pytest.fail)
    sound = preferences.choices.sound
    assert preferences.choices.music
    preferences.set("music", False)
    assert (Preferences(pytest.fail).choices.music, Preferences(pytest.fail).choices.sound) == (False, sound)


def test_a_bounce_is_found_at_the_wall_and_thrust_is_not_taken_for_one():
    world = World.of(load_level("open").but(edges="bounce"))
    playback = Playback(world, fly_on(world, launch(world, np.array([[(0.0, 1, 1)] * 12]))))
    found = []
    for step in range(playback.duration):
        playback.flying(step)
        found += playback.bounces(step, step + 1).tolist()
    assert found and all(place.imag > 690 for place in found)
