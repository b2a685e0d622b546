"""One rocket as it flies, in images that need no window."""

from PIL import Image

from smartrockets.flight import DT, Flights, World, fly_on, launch, path_of
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.raster import Canvas
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.scene import Scene

_SIDE = 640


class Viewer:
    def __init__(self, world: World) -> None:
        self._world, self._scene = world, Scene(world.level)
        self._backdrop = Canvas(world.level.size, _SIDE).draw(
            m.joined(self._scene.sky, self._scene.fixtures, self._scene.signs)
        )

    def image(self, flights: Flights, rocket: int) -> Image.Image:
        """The rocket where it has got to, and its path so far."""
        world, scene = self._world, self._scene
        flight = fly_on(world, launch(world, flights.genes[[rocket]]), int(flights.genes_used[rocket]))
        ghost = Ghost(world, flight, path_of(world, flight, 0))
        reached = ghost.status(ghost.steps).reached
        size = max(world.level.rocket.radius, 4 / self._backdrop.scale)
        marks = m.joined(
            scene.movers(ghost.steps * DT, reached),
            scene.goals(reached=reached),
            ghost.line(theme.CHAMPION),
            ghost.rocket(ghost.steps, size, theme.ROCKET),
        )
        return self._backdrop.copy().draw(marks).finished()
