"""The breeder's three tools. Each drafts one move with the pointer, and draws the draft on the level."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache

import numpy as np
import shapely

from smartrockets.arrays import Bools, Floats, Points, to_xy
from smartrockets.flight import GENE_STEPS, Outcome
from smartrockets.flight.genes import to_vectors
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.training.changes import Bend, Cull, Move, Pick
from smartrockets.training.moves import bent_genome
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.rect import Rect

_REACH, _HANDLE = 24, 16
"""In points, from the pointer to a rocket, and to an arrow."""
_IDLE_ARROW, _ARROW = 26, 84
"""In points, at no throttle and at full: the weakest genes are the ones most worth bending."""
_LEAST_THROTTLE = 0.001
"""With none at all, a dragged arrow would lose its direction."""


class Tool(ABC):
    """It lasts as long as the generation stays as it is."""

    def __init__(self, run: Run, camera: Camera) -> None:
        self._run, self._camera, self._flights = run, camera, run.latest.flights
        self._hovered: int | None = None
        self._ghost = cache(lambda rocket: Ghost.flying(run.world, run.latest.flights.genes[rocket]))

    @abstractmethod
    def steer(self, ui: Ui, field: Rect) -> None:
        """Act on the pointer."""

    @abstractmethod
    def marks(self) -> Marks: ...

    @abstractmethod
    def words(self) -> str:
        """What to do next."""

    @abstractmethod
    def offers(self) -> dict[str, Move]:
        """The moves that the draft can become, by their labels."""

    def _hover(self, ui: Ui, field: Rect) -> None:
        gaps = np.abs(self._flights.last - self._camera.to_level(ui.pointer)) * self._camera.scale
        near = ui.over(field) and gaps.min() <= _REACH
        self._hovered = int(gaps.argmin()) if near else None
        if self._hovered is not None:
            rank = np.flatnonzero(self._run.latest.scores.order == self._hovered)[0] + 1
            spot = self._camera.to_screen(self._flights.last[self._hovered])
            ui.tip = Rect(spot.real, spot.imag - theme.UNIT, 0, 0), f"Rank {rank:,} of {len(gaps):,}"

    def _highlight(self, rocket: int | None, color: theme.Color, width: float) -> Marks:
        if rocket is None:
            return m.NOTHING
        ring = m.discs(self._flights.last[rocket], color, grow=9, stroke=width)
        return m.joined(self._ghost(rocket).line(color, width), ring)


class PickTool(Tool):
    def __init__(self, run: Run, camera: Camera) -> None:
        super().__init__(run, camera)
        self._parents: list[int] = []

    def steer(self, ui: Ui, field: Rect) -> None:
        self._hover(ui, field)
        if ui.grab("pick", field) and self._hovered is not None:
            if self._hovered in self._parents:
                self._parents.remove(self._hovered)
            else:
                self._parents = [*self._parents[-1:], self._hovered]

    def marks(self) -> Marks:
        parents = (self._highlight(rocket, color, 2.6) for rocket, color in zip(self._parents, theme.ORIGINS))
        return m.joined(self._highlight(self._hovered, theme.TEXT, 1.4), *parents)

    def words(self) -> str:
        return (
            "Click the end of a flight to pick that rocket as a parent.",
            "Now pick its mate.",
            "The whole next generation will be children of these two.",
        )[len(self._parents)]

    def offers(self) -> dict[str, Move]:
        if len(self._parents) < 2:
            return {}
        first, second = self._parents
        return {"Breed these two": Pick(after=self._run.generation, parents=(first, second))}


def _within(loop: list[complex], points: Points) -> Bools:
    if len(loop) < 3:
        return np.zeros(len(points), bool)
    return shapely.contains_xy(shapely.Polygon(to_xy(np.array(loop))), points.real, points.imag)


class CullTool(Tool):
    def __init__(self, run: Run, camera: Camera) -> None:
        super().__init__(run, camera)
        self._loop: list[complex] = []
        self._caught = self._earlier = np.zeros(len(self._flights), bool)

    def steer(self, ui: Ui, field: Rect) -> None:
        if press := ui.grab("lasso", field):
            self._loop, self._earlier = [], self._caught if press.shift else np.zeros_like(self._caught)
        point = self._camera.to_level(ui.pointer)
        if ui.grabbed == "lasso" and point not in self._loop[-1:]:
            self._loop.append(point)
            self._caught = self._earlier | _within(self._loop, self._flights.last)
        if ui.let_go("lasso"):
            self._loop = []

    def marks(self) -> Marks:
        loop = np.array(self._loop + self._loop[:1], complex)
        rings = m.discs(self._flights.last[self._caught], theme.TEXT, grow=6, stroke=1.3)
        return m.joined(rings, m.trail(loop, theme.TEXT, 1.6))

    def words(self) -> str:
        count = int(self._caught.sum())
        if not count:
            return "Draw a lasso round the ends of some flights. Hold Shift to add another."
        caught = f"{count:,} of {len(self._caught):,} caught."
        return caught if len(self.offers()) == 2 else f"{caught} At least two must be left."

    def offers(self) -> dict[str, Move]:
        choices = {"Cull these": self._caught, "Keep only these": ~self._caught}
        return {
            label: Cull(after=self._run.generation, rockets=tuple(np.flatnonzero(culled).tolist()))
            for label, culled in choices.items()
            if 1 <= culled.sum() <= len(culled) - 2
        }


def _distances(point: complex, tails: Points, tips: Points) -> Floats:
    """To each arrow. A tip counts as nearer than a shaft, so that it can be taken where arrows cross."""
    shafts = tips - tails
    along = np.clip(((point - tails) * shafts.conj()).real / (np.abs(shafts) ** 2 + 1e-9), 0, 1)
    return np.minimum(np.abs(tails + along * shafts - point) * 1.5 + 1, np.abs(tips - point) / 1.5)


class BendTool(Tool):
    def __init__(
        self, run: Run, camera: Camera, ask_about_draft: Callable[[], None], rocket: int | None = None
    ) -> None:
        """It begins with that rocket, or else with the best.

        Where a lesson gives several bends, it asks before one that is drafted makes way for another.
        """
        super().__init__(run, camera)
        self._ask_about_draft = ask_about_draft
        self._rocket = int(run.latest.scores.order[0]) if rocket is None else rocket
        self._draft: Bend | None = None
        self._near_gene: int | None = None
        self._grip = 0j
        """From the pointer to the tip that it drags, so that an arrow does not jump when it is taken."""
        self._bent = Memo(self._fly)

    def _fly(self, draft: Bend) -> Ghost:
        genome = bent_genome(self._flights.genes[draft.rocket], draft.gene, complex(*draft.thrust))
        return Ghost.flying(self._run.world, genome)

    def _arrows(self) -> tuple[Points, Points]:
        """The tail and the tip of each gene that the rocket flew, as it was before the draft."""
        ghost, used = self._ghost(self._rocket), self._flights.genes_used[self._rocket]
        tails, thrusts = ghost.path[::GENE_STEPS][:used], to_vectors(ghost.genome[:used])
        if self._draft:
            thrusts[self._draft.gene] = complex(*self._draft.thrust)
        lengths = _IDLE_ARROW + (_ARROW - _IDLE_ARROW) * np.abs(thrusts)
        return tails, tails + np.exp(1j * np.angle(thrusts)) * lengths / self._camera.scale

    def steer(self, ui: Ui, field: Rect) -> None:
        (tails, tips), point, scale = self._arrows(), self._camera.to_level(ui.pointer), self._camera.scale
        if ui.grabbed == "bend" and self._near_gene is not None:
            tip = point + self._grip
            if abs(tip - tips[self._near_gene]) * scale > 0.5:
                pull = (tip - tails[self._near_gene]) * scale
                throttle = np.interp(abs(pull), (_IDLE_ARROW, _ARROW), (_LEAST_THROTTLE, 1))
                self._drag(self._near_gene, complex(throttle * np.exp(1j * np.angle(pull))))
            ui.let_go("bend")
            return
        gaps = _distances(point, tails, tips) * scale
        self._near_gene = int(gaps.argmin()) if ui.over(field) and gaps.min() <= _HANDLE else None
        self._hovered = None
        if self._near_gene is None:
            self._hover(ui, field)
        if self._would_lose_draft():
            if ui.grab("another", field):
                self._ask_about_draft()
        elif self._hovered is not None and ui.grab("choose", field):
            self._rocket, self._draft = self._hovered, None
        elif self._near_gene is not None and ui.grab("bend", field):
            self._grip = tips[self._near_gene] - point

    def _would_lose_draft(self) -> bool:
        if self._draft is None or (self._run.level.allowed_moves or 0) < 2:
            return False
        return self._hovered is not None or self._near_gene not in (None, self._draft.gene)

    def drop_draft(self) -> None:
        self._draft = None

    def _drag(self, gene: int, thrust: complex) -> None:
        draft = Bend(
            after=self._run.generation, rocket=self._rocket, gene=gene, thrust=(thrust.real, thrust.imag)
        )
        if draft != self._draft:
            self._draft = draft

    def marks(self) -> Marks:
        (tails, tips), head = self._arrows(), 11 / self._camera.scale
        colors = m.tinted(theme.ACCENT, np.full(len(tails), 0.5 if self._draft else 0.9))
        parts = [
            self._highlight(self._hovered, theme.MUTED, 1.2),
            self._highlight(self._rocket, theme.TEXT, 1.6),
        ]
        if self._near_gene is not None:
            colors[self._near_gene] = theme.TEXT
            parts.append(m.discs(tails[self._near_gene], theme.faded(theme.TEXT, 0.3), grow=_ARROW, stroke=1))
            parts.append(m.discs(tips[self._near_gene], theme.TEXT, grow=6.5, stroke=1.4))
        if self._draft:
            ghost, colors[self._draft.gene] = self._bent(self._draft), theme.WARNING
            color = theme.GOOD if ghost.flight.arrived[0] else theme.WARNING
            parts += [ghost.line(color, 3), m.discs(ghost.path[-1], color, grow=5)]
        return m.joined(*parts, m.arrows(tails, tips, colors, head, 2.2), m.discs(tails, colors, grow=2.6))

    def words(self) -> str:
        if self._draft is None and self._near_gene is not None:
            return f"Gene {self._near_gene + 1} of {self._run.controller.length}: drag it to bend the path."
        if self._draft is None:
            return "Drag an arrow to bend the path, or click the end of another flight. The wheel zooms in."
        flight = self._bent(self._draft).flight
        ending = f"{Outcome(flight.outcome[0]).words} after {flight.time[0]:.2f} s"
        return f"With gene {self._draft.gene + 1} bent: {ending}. Dragging is free; keeping it costs a move."

    def offers(self) -> dict[str, Move]:
        return {"Keep this bend": self._draft} if self._draft else {}
