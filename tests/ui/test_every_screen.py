import itertools
import random

import pytest

from smartrockets.level import library
from smartrockets.level.reader import read_level
from tests.ui.tour import SCREENS

SIZES = (1024, 640), (1280, 720), (2560, 1440)

MEANT = "Save ", "Import", "Export", "/", "Getting", "Trying", "Working", "Testing"
"""How the texts begin that end in an ellipsis by design."""


def cut_short(player):
    player.frame(0)
    return [text for text in player.ui.paint.texts if text.endswith("…") and not text.startswith(MEANT)]


@pytest.mark.parametrize("name", SCREENS)
def test_nothing_is_clipped_and_no_controls_overlap(player, name):
    SCREENS[name](player)
    player.settle()
    for size in SIZES:
        player.resize(*size)
        assert cut_short(player) == [] and player.ui.paint.texts
        scrolled = name in ("menu", "settings", "side by side", "editor's level", "verdict")
        rects = [
            rect for rect in player.ui.controls.values() if not (scrolled and rect.x > 940 and rect.y > 600)
        ]
        if name == "levels":  # the list of chapters scrolls on past its buttons
            foot = player.ui.controls["New level"]
            rects = [rect for rect in rects if rect.x > foot.x or rect.bottom < foot.y or rect == foot]
        area = player.ui.paint.clip
        assert all(
            (rect & area).width > rect.width - 1 and (rect & area).height > rect.height - 1 for rect in rects
        )
        for first, second in itertools.combinations(rects, 2):
            shared = first & second
            nested = max(shared.width - second.width, shared.height - second.height) > -1 and name == "levels"
            assert min(shared.width, shared.height) < 1 or nested
        words = [
            rect.inset(2.5, rect.height / 6) for rect in player.ui.paint.text_rects
        ]  # less their blank margins
        assert [pair for pair in itertools.combinations(words, 2) if pair[0].overlaps(pair[1])] == []
        if size == SIZES[1]:
            tip_and_notice_hide_nothing(player, random.Random(name))


def tip_and_notice_hide_nothing(player, rng):
    ui, overlays = player.ui, player.app.overlays
    player.app.services.notices.tell("A rocket was about to arrive, so Nautilus counts as won.")
    ui.pointer = rng.choice(list(ui.controls.values())).center
    player.frame(0)
    ui.time += 0.5
    player.frame(0)
    boxes = [each.box for each in (*overlays.notices.values(), overlays.tip) if each]
    assert boxes and not any(
        box.overlaps(rect) for box in boxes for rect in ui.paint.text_rects + ui.drawings if rect is not box
    )
    ui.pointer = -1 - 1j


def test_a_notice_finds_room_while_a_level_slides_in_from_beyond_the_window(player):
    player.play("first_light")
    mission = player.screen.mission
    mission.plan.replace(mission.plan.mission.answer)
    player.press("b", "space", "s")
    player.until(lambda: mission.phase == "won")
    player.screen.frame.page, player.screen.frame._slid = "Result", 0
    for step in range(20):
        player.app.services.notices.waiting.clear()
        player.app.services.notices.tell(f"Notice {step}")
        player.frame(0.01)
        assert player.reads(f"Notice {step}")


def test_every_hint_and_description_fits(player):
    player.resize(*SIZES[0])
    for path in library.lessons().levels:
        player.play(path, seed=1)
        if any(read_level(path).moved_by):
            player.click("On to the lesson")
            player.settle()
        assert cut_short(player) == [], path.stem
        level, blind = player.run.level, player.run.settings.controller == "genes"
        if level.settings and level.adjustable and blind and not player.run.world.bounces:
            for _ in range(3):  # and with a stall's reason beneath it
                player.press("shift+n")
                player.settle()
            assert cut_short(player) == [], path.stem
    player.levels()
    for index, chapter in enumerate(player.navigator.services.catalog.journey.chapters):
        player.screen.chosen = index
        assert cut_short(player) == [], chapter.title


def random_event(player, rng):
    from arcade import key

    from smartrockets.ui import keys

    ui, app = player.ui, player.app
    controls = [
        rect.center
        for name, rect in ui.controls.items()
        if name not in ("Film (GIF)", "Population slider", "Big")
    ]
    point = complex(rng.uniform(-20, 1300), rng.uniform(-20, 740))
    where = player.pixel(rng.choice(controls) if controls and rng.random() < 0.6 else point)
    roll, button = rng.random(), rng.choice((1, 1, 1, 1, 2, 4))
    if roll < 0.3:
        player.send("on_mouse_press", *where, button, 0)
        if rng.random() < 0.85:
            player.send("on_mouse_release", *where, button, 0)
    elif roll < 0.42:
        player.send("on_mouse_drag", *player.pixel(point), 0, 0, button, 0)
    elif roll < 0.5:
        player.send("on_mouse_release", *player.pixel(point), button, 0)
    elif roll < 0.56:
        player.send("on_mouse_scroll", *where, 0, rng.choice((-3, -1, 1, 40)))
    elif roll < 0.88:
        chosen = rng.choice(
            [each for each in (*ui.keys, keys.ENTER, keys.ARROWS) if each is not keys.FULL_SCREEN]
        )
        symbol = rng.choice(chosen.symbols)
        player.send(
            "on_key_press", symbol, key.MOD_CTRL * chosen.command + key.MOD_SHIFT * bool(chosen.shift)
        )
        player.send("on_key_release", rng.choice((symbol, *ui.held_keys)), 0)
    elif roll < 0.96:
        player.send("on_text", rng.choice("0123-.%e ,=é語\0/"))
    elif roll < 0.97:
        app.services.notices.tell(f"A notice may come at any moment, such as {roll}.")
    elif roll < 0.998:
        player.send("on_text_motion", rng.choice((key.MOTION_LEFT, key.MOTION_BACKSPACE, key.MOTION_DELETE)))
    else:
        player.resize(rng.randrange(1024, 1500), rng.randrange(640, 1000))
    if app.navigator.screens and not app.navigator.quitting:
        player.frame(rng.choice((0.016, 0.25))) if rng.random() < 0.3 else player.send("on_update", 0.016)


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("name", SCREENS)
def test_random_input_breaks_nothing(player, name, request):
    rng, sent = random.Random(name), 0
    while sent < request.config.getoption("--events") / len(SCREENS):
        player.navigator.shut_down()
        player.app.begin()
        player.title()
        SCREENS[name](player)
        for _ in range(130):
            random_event(player, rng)
            sent += 1
            if not player.navigator.screens:
                assert player.navigator.quitting
                break
        else:
            assert player.navigator.quitting or player.reads()
