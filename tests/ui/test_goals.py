import json
from pathlib import Path

from arcade import key

from tests.helpers import ENDS, wall

ERRAND = ENDS | {
    "checkpoints": [{"center": [200, 360]}],
    "keys": [{"name": "red", "center": [300, 360]}],
    "obstacles": [wall((400, 0), (400, 720), door="red")],
    "target": {"center": [520, 360], "max_speed": 150},
    "rocket": {"fuel": 3},
    "par": {"fuel": 2},
}


def play_errand(player):
    Path("errand.json").write_text(json.dumps(ERRAND))
    player.play("errand.json", seed=1)


def test_the_gauges_follow_the_swarm_or_the_inspected_rocket(player):
    play_errand(player)
    player.press("c")
    assert all(
        map(player.reads, ("Swarm", "0% passed all", "Rockets with a key", "3.00 s", "on 2 s of fuel"))
    )
    player.click("Tab: Rocket")
    assert player.reads("holds a key") and not player.reads("Wind blows")
    player.press("i")
    assert all(map(player.reads, ("shut", "Keys", "Fuel burnt", "Speed at the end")))
    assert not player.reads("Swarm")


def test_a_flight_by_hand_opens_its_door_and_lands_too_fast(player):
    play_errand(player)
    player.press("f")
    assert player.reads("shut")
    player.send("on_key_press", key.RIGHT, 0)
    player.until(lambda: player.screen.over, 0.1)
    player.send("on_key_release", key.RIGHT, 0)
    assert all(map(player.reads, ("Too fast! You came in at", "open", "1 of 1")))
    assert player.reads().count("Fly again") == 1
    player.press("r")
    assert not player.screen.over
