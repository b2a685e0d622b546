"""The ways of looking at a swarm: heat map, grid, best rocket, champions, the leader and the frontier."""

from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import switch
from smartrockets.ui.widgets.headings import caption

_GRID = 20
_VIEWS = {
    "heat": ("Heat map of fitness", keys.HEAT),
    "grid": ("Grid and coordinates", keys.GRID),
    "best_only": ("Best rocket only", keys.BEST_ONLY),
    "lineage": ("Overlay all champions", keys.LINEAGE),
    "follow": ("Follow the leader", keys.FOLLOW),
    "frontier": ("Pathfinder's frontier", keys.FRONTIER),
    "hurry": ("Hurry through shared flight", None),
}


class Views:
    def __init__(self, swarm: SwarmPanel) -> None:
        self._swarm = swarm
        self.on = {name: name in ("frontier", "hurry") for name in _VIEWS}

    def update(self) -> None:
        swarm, on = self._swarm, self.on
        swarm.best_only, swarm.lineage, swarm.follow = on["best_only"], on["lineage"], on["follow"]
        swarm.stage.heat = swarm.run.fitness if swarm.run and on["heat"] else None
        swarm.stage.grid = _GRID if on["grid"] else 0

    def steer(self, ui: Ui, rect: Rect) -> None:
        """The camera's controls, and the keys of the switches."""
        if self._swarm.stage.steer(ui, rect):
            self.on["follow"] = False
        for name, (_, key) in _VIEWS.items():
            if ui.pressed(key):
                self._toggle(name)

    def switches(self, ui: Ui, rows: Rect) -> None:
        caption(ui, rows, "View")
        for name, (label, key) in _VIEWS.items():
            if switch(ui, rows.cut_top(3.5 * UNIT), label, self.on[name], key):
                self._toggle(name)

    def _toggle(self, name: str) -> None:
        self.on[name], camera = not self.on[name], self._swarm.stage.camera
        if name == "follow" and self.on[name] and camera.zoom == 1:
            camera.zoom_by(max(2, 1 / camera.scale))
