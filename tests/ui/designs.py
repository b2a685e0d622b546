"""Two levels, drawn by mouse alone in a new editor. The manual's pictures show them."""

import numpy as np

ROOMS = [
    ((60, 260), (340, 460)),
    ((60, 540), (500, 660)),
    ((180, 460), (220, 540)),
    ((340, 340), (980, 380)),
    ((500, 60), (860, 220)),
    ((660, 220), (700, 340)),
    ((980, 100), (1220, 620)),
]
CAVE = [
    *[
        (50, 330),
        (70, 520),
        (190, 650),
        (380, 670),
        (500, 600),
        (560, 440),
        (640, 590),
        (790, 670),
        (1010, 660),
    ],
    *[(1190, 560), (1240, 380), (1210, 170), (1130, 70), (960, 60), (880, 130), (900, 290), (850, 430)],
    *[(770, 330), (700, 200), (540, 170), (420, 250), (350, 400), (280, 290), (150, 250), (50, 330)],
]


def stroke(player, *points):
    """Drag through some points of the level."""
    pixels = [player.pixel(player.at(*point)) for point in points]
    player.send("on_mouse_press", *pixels[0], 1, 0)
    for pixel in pixels[1:]:
        player.send("on_mouse_drag", *pixel, 0, 0, 1, 0)
        player.frame(0)
    player.send("on_mouse_release", *pixels[-1], 1, 0)
    player.frame(0)


def slide(player, control, share):
    """Click a slider, at a share of its length."""
    player.find(control)
    track = player.ui.controls[control].inset(7, 0)
    player.click(complex(track.x + share * track.width, track.center.imag))


def clicks(player, *controls):
    for control in controls:
        player.click(control)


def dungeon(player):
    """The red key unlocks the room of the blue one, which unlocks the target's."""
    clicks(player, "Theme: dungeon", "Preset: pathfinder")
    slide(player, "Flight time slider", 19 / 47)
    clicks(player, "Tool: Paint", "Mode: Box")
    stroke(player, (20, 20), (1260, 700))
    clicks(player, "Tool: Erase", "Mode: Box")
    for corners in ROOMS:
        stroke(player, *corners)
    for key, door in (((440, 600), [(640, 280), (720, 280)]), ((800, 120), [(940, 320), (940, 400)])):
        player.click("Tool: Key")
        stroke(player, key)
        stroke(player, *door)


def cave(player, smoothing=0):
    """A slow landing in gravity. Each round of `smoothing` cuts the outline's corners, as a hand would."""
    outline = np.array(CAVE, float)
    for _ in range(smoothing):
        near, far = 0.75 * outline[:-1] + 0.25 * outline[1:], 0.25 * outline[:-1] + 0.75 * outline[1:]
        outline = np.stack([near, far], axis=1).reshape(-1, 2)
    clicks(player, "Theme: cave", "Preset: pathfinder")
    slide(player, "Flight time slider", 15 / 47)
    slide(player, "Gravity y slider", 8 / 24)
    clicks(player, "Tool: Pen", "Mode: Cave")
    stroke(player, *outline)
    player.click("Tool: Landing")
    stroke(player, (1045, 110), (1045, 145))
