"""The pictures that values show of themselves in Jupyter."""

import io

from PIL import Image

from smartrockets.flight import Flights
from smartrockets.level import Level
from smartrockets.picture import film
from smartrockets.training.comparison import Comparison
from smartrockets.training.run import Run

_SIDE = 800


def png_of(value: Level | Flights | Run | Comparison) -> bytes:
    if isinstance(value, Comparison):
        from smartrockets.picture.curves import plot_png

        return plot_png(value)
    picture = io.BytesIO()
    _image(value).save(picture, "PNG")
    return picture.getvalue()


def _image(value: Level | Flights | Run) -> Image.Image:
    if isinstance(value, Flights):
        return film.flights_image(value, _SIDE)
    if isinstance(value, Run) and value.generation:
        return film.champions_image(value, _SIDE)
    return film.level_image(value if isinstance(value, Level) else value.level, _SIDE)
