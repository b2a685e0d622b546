"""Draws assets/icon.png, for the window and the download: a champion that pulls ahead of its swarm."""

import numpy as np
from PIL import Image, ImageDraw

from smartrockets.controllers.pilot.pilot import Look
from smartrockets.files import bundled
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.hulls import ship
from smartrockets.picture.raster import Canvas

SIDE, PIXELS = 100, 512
UP_AND_RIGHT = np.exp(0.25j * np.pi)


def icon() -> Image.Image:
    picture = m.joined(
        m.boxes(0, SIDE + SIDE * 1j, theme.BACKGROUND),
        m.discs(60 + 60j, theme.faded(theme.TRAIL, 0.55), 75, soft=1),
        ship(Look(hull="dart", color="#5ad1e6"), 22 + 79j, UP_AND_RIGHT * np.exp(0.2j), 0.6, 7),
        ship(Look(hull="dart", color="#c08cff"), 79 + 22j, UP_AND_RIGHT * np.exp(-0.2j), 0.6, 7),
        ship(Look(hull="dart", color="#ffd24d"), 59 + 59j, UP_AND_RIGHT, 0.85, 22),
    )
    image = Canvas((SIDE, SIDE), PIXELS).draw(picture).finished()
    corners = Image.new("L", (4 * PIXELS, 4 * PIXELS))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), radius=0.8 * PIXELS, fill=255)
    image.putalpha(corners.reduce(4))
    return image


if __name__ == "__main__":
    icon().save(bundled("assets") / "icon.png", optimize=True)
