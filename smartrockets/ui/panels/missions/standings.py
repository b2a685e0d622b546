"""How the five swarms are getting on, for a player who has skipped ahead and waits for the verdict."""

from collections import defaultdict

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.missions.judging import Standing
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT, Color
from smartrockets.training.launching import SEEDS
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.rect import Rect

_SPEED = 3
"""Times real speed, at which each best flight is flown over and over."""
_LAG = 0.02
"""The share of a gain that a bar has yet to show after a second."""


def _color(seed: int) -> Color:
    return theme.FAMILIES[seed % len(theme.FAMILIES)]


class Standings:
    def __init__(self) -> None:
        self._standings: list[Standing] = []
        self._ghosts: dict[int, Memo[Ghost]] = defaultdict(lambda: Memo(Ghost.of))
        self._shares: dict[int, float] = {}
        self._clocks: dict[int, float] = {}

    def update(self, seconds: float, standings: list[Standing]) -> None:
        """With none, it starts afresh."""
        self._standings, shares, clocks = standings, {}, {}
        for seed, champion, _, share in standings:
            shares[seed] = share + (self._shares.get(seed, 0) - share) * _LAG**seconds
            clock = self._clocks.get(seed, 0) + seconds * STEPS_PER_SECOND * _SPEED
            clocks[seed] = clock if clock < champion.steps + STEPS_PER_SECOND else 0
        self._shares, self._clocks = shares, clocks

    def flights(self, scale: float) -> Marks:
        """The best of each swarm so far."""
        lines, rockets = [], []
        for seed, champion, world, _ in self._standings:
            ghost = self._ghosts[seed](champion, world)
            lines.append(ghost.line(theme.mixed(theme.SPACE, _color(seed), 0.75), 1.6))
            rockets.append(ghost.rocket(self._clocks[seed], 6 / scale, _color(seed)))
        return m.joined(*lines, *rockets)

    def bars(self, ui: Ui, row: Rect) -> None:
        """The share of the way that each has come."""
        arrived = {each.seed for each in self._standings if each.champion.arrived}
        for seed, cell in zip(SEEDS, row.columns(len(SEEDS), UNIT)):
            track = cell.cut_bottom(1.5 * UNIT).centered(cell.width, 6)
            ui.paint.box(track, theme.CONTROL, 3)
            ui.paint.box(track.cut_left(max(track.width * self._shares.get(seed, 0), 6)), _color(seed), 3)
            if seed in arrived:
                ui.paint.marks(icon("star", cell.cut_right(12).center, 5.5, theme.GOOD))
            ui.paint.text(cell, f"Swarm {seed}", _color(seed), theme.SMALL - 1, CENTER)
