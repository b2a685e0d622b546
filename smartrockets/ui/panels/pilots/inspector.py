"""One pilot of a run, looked at closely."""

from collections.abc import Callable

import numpy as np

from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.evolution import Origin
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Playback
from smartrockets.picture.status import Status
from smartrockets.picture.theme import UNIT, faded
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.inspector import Inspection
from smartrockets.ui.panels.pilots.mind import MindPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.headings import caption


class PilotInspection(Inspection):
    """Once its generation is over, it flies along with each later one."""

    def __init__(self, run: Run, playback: Playback, rocket: int, keep: Callable[[Pilot], None]) -> None:
        super().__init__(run, playback, rocket)
        self._pilot, self._keep = Pilot.of(run.latest.brood.genomes[rocket], run.settings.senses), keep
        self.mind = MindPanel(self._pilot, run.level, run.flight_time)
        if run.settings.pilot and (self._origins == Origin.NEW).all():
            self._facts["Origin"] = (
                f"a variation of {run.settings.options()['pilot'].show(run.settings.pilot):.16}"
            )

    def follow(self, run: Run | None, clock: float) -> None:
        self._clock = clock

    def status(self) -> Status:
        return (self.mind.ghost or self.ghost).status(self._clock)

    def marks(self, scale: float) -> Marks:
        """The swarm is veiled, or the mind would be lost in it."""
        veil = m.boxes(0j, complex(*self.world.level.size), faded(theme.SPACE, 0.6))
        return m.joined(veil, self.mind.marks(self._clock, scale))

    def _rows(self, ui: Ui, rows: Rect) -> None:
        row = rows.cut_top(HEIGHT, UNIT)
        if button(ui, row.cut_right(15 * UNIT, UNIT), "Keep this pilot", size=theme.SMALL):
            self._keep(self._pilot)
        ui.paint.text(row, self.name, bold=True)
        self.mind.show(ui, rows, self._clock)
        rows.cut_top(UNIT)
        caption(ui, rows, self._title)
        self._fact_rows(ui, rows)
        caption(ui, rows, "Genome")
        self._weights(ui, rows.cut_top(8 * UNIT, UNIT))
        self._origin_rows(ui, rows)
        text = "A gene is one weight of its network: how much something that it senses counts for or against."
        ui.paint.paragraph(rows.cut_top(7 * UNIT), text, theme.MUTED, theme.SMALL)

    def _weights(self, ui: Ui, rect: Rect) -> None:
        """A bar for each, up or down from the middle."""
        weights = self._pilot.genome
        feet = np.linspace(rect.x, rect.right, len(weights)) + 1j * rect.center.imag
        heights = weights / max(np.abs(weights).max(), 1) * rect.height / 2
        ui.paint.marks(m.lines(feet, feet - 1j * heights, np.array(theme.ORIGINS)[self._origins], grow=0.6))
