"""What a swarm's flight looks and sounds like, besides its rockets: crashes, pickups and celebrations."""

import numpy as np

from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.rockets import Playback
from smartrockets.picture.theme import UNIT, Color, faded
from smartrockets.store.preferences import Preferences
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.draw.sparks import Sparks
from smartrockets.ui.rect import Rect
from smartrockets.ui.sound import Sounds

_CALLOUT_SECONDS = 2.2


class Effects:
    def __init__(self, preferences: Preferences, sounds: Sounds, camera: Camera) -> None:
        self._preferences, self._sounds, self._camera = preferences, sounds, camera
        self.sparks = Sparks()
        self._callout, self._callout_left = ("", theme.TEXT, 0j), 0.0

    def update(self, seconds: float) -> None:
        self.sparks.update(seconds)
        self._callout_left -= seconds

    @property
    def celebrating(self) -> bool:
        return self._callout_left > 0

    def sound(self, playback: Playback, since: float, until: float) -> None:
        """Of what happens between two moments of a flight."""
        flights, ended = playback.flights, playback.ended(since, until)
        touched = (flights.touched > since) & (flights.touched <= until)
        heard = {
            "crash": flights.crashed[ended].any(),
            "arrival": flights.arrived[ended].any(),
            "checkpoint": touched[:, : flights.goals.checkpoints].any(),
            "key": touched[:, flights.goals.checkpoints :].any(),
            "bounce": len(playback.bounces(since, until)) > 0,
        }
        for name, happened in heard.items():
            if happened:
                self._sounds.play(name)
        self._sounds.engines(float(np.mean(flights.steps > until)) ** 0.5)

    def spark(self, playback: Playback, since: float, until: float) -> None:
        if self._preferences.reduced_motion:
            return
        flights, ended, point = playback.flights, playback.ended(since, until), 1 / self._camera.scale
        if len(crashed := ended[flights.crashed[ended]]):
            self.sparks.wreck(flights.last[crashed], playback.rocket_size(self._camera.scale))
        if len(arrived := ended[flights.arrived[ended]]):
            self.sparks.burst(flights.last[arrived], theme.TARGET, 6, 18 * point)
        if len(bounces := playback.bounces(since, until)):
            self.sparks.ring(bounces[:4], faded(theme.BOUNCY_EDGE, 0.6), 12 * point)
        first = flights.touched.min(axis=0)
        for goal in np.flatnonzero((first > since) & (first <= until)):
            self.sparks.ring(np.atleast_1d(flights.goals.centers[goal]), theme.CHECKPOINT, 60 * point)

    def celebrate(self, level: Level, text: str, color: Color) -> None:
        """At the target."""
        target = complex(*level.target.center)
        self._callout, self._callout_left = (text, color, target), _CALLOUT_SECONDS
        self._sounds.play("record")
        if not self._preferences.reduced_motion:
            place, point = np.array([target]), 1 / self._camera.scale
            for reach in (90, 170, 280):
                self.sparks.ring(place, color, reach * point)
            self.sparks.confetti(place, 130 * point)

    def show_callout(self, ui: Ui) -> None:
        if not self.celebrating:
            return
        (text, color, place), view = self._callout, self._camera.level_rect.inset(UNIT)
        width = ui.paint.width(text, theme.HEADING, bold=True) + 3 * UNIT
        point = self._camera.to_screen(place)
        x = min(max(point.real - width / 2, view.x), view.right - width)
        y = point.imag + 5 * UNIT if point.imag < view.center.imag else point.imag - 9 * UNIT
        box, alpha = Rect(x, y, width, 4 * UNIT), min(self._callout_left / 0.4, 1)
        ui.paint.box(box, faded(color, alpha), 2 * UNIT)
        ui.paint.text(box, text, faded(theme.SPACE, alpha), theme.HEADING, CENTER, bold=True)
