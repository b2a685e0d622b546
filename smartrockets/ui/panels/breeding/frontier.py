"""Pathfinder's search, drawn on the level, and the hurry through what every rocket repeats."""

import numpy as np

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.breeding.frontier import branch_points, explores, shared_steps
from smartrockets.game.level_session import LevelSession
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.families import frontier_marks, niche_marks
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.panels.views import Views
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

HURRY = 6


class FrontierPanel:
    def __init__(self, session: LevelSession, views: Views) -> None:
        self._session, self._on = session, views.on
        self._shared, self._frontier, self._niches = (
            Memo(shared_steps),
            Memo(branch_points),
            Memo(niche_marks),
        )
        self._hurrying = False

    def update(self, seconds: float) -> None:
        controls, background = self._session.controls, self._session.on_show
        wanted = self._on["hurry"] and not (controls.paused or controls.fast_forward)
        until = self._shared(background.run) if wanted and background.run else 0
        self._hurrying = background.clock < until
        if self._hurrying:
            extra = (HURRY - 1) * seconds * STEPS_PER_SECOND * controls.speed
            background.clock = min(background.clock + extra, until)

    def draw(self, ui: Ui, stage: Stage, calm: bool) -> None:
        """The niches are those from before the generation on show, so that they spoil nothing."""
        background = self._session.on_show
        run, known = background.run, background.known
        if not (ui.paint.on and self._on["frontier"] and run and explores(run)):
            return
        if known and known.world is run.world and run.settings.niches:
            stage.draw(ui, self._niches(known.niches))
        if not run.champion.arrived:  # after that, changes are made all along the way
            stage.draw(ui, frontier_marks(*self._frontier(run), np.inf if calm else background.clock))

    @property
    def has_legend(self) -> bool:
        run = self._session.on_show.run
        return run is not None and explores(run)

    def legend(self, ui: Ui, row: Rect) -> None:
        run = self._session.on_show.run
        if not (run and self.has_legend):
            return
        entries = []
        if self._on["frontier"] and run.settings.niches:
            entries.append(("Niche", m.discs(0, theme.GOOD, grow=2.2)))
        if self._on["frontier"] and not run.champion.arrived and len(self._frontier(run)[0]):
            entries.append(
                (
                    "Frontier: where a child leaves its parent’s path",
                    m.discs(0, theme.WARNING, grow=4.5, stroke=1.2),
                )
            )
        if self._hurrying:
            arrows = m.arrows(np.array([-7, -2]), np.array([2, 7]), theme.ACCENT, 6)
            entries.append((f"Shared stretch, {HURRY}× as fast", arrows))
        widths = [ui.paint.width(text, theme.SMALL) + 4.5 * UNIT for text, _ in entries]
        row = row.cut_left(sum(widths))
        if entries:
            glass(ui, row)
        for (text, sign), width in zip(entries, widths):
            cell = row.cut_left(width)
            ui.paint.marks(m.moved(sign, cell.cut_left(3 * UNIT).center))
            ui.paint.text(cell, text, theme.MUTED, theme.SMALL)
