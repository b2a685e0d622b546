"""One rocket, looked at closely."""

import numpy as np

from smartrockets.evolution import Origin
from smartrockets.flight import GENE_STEPS, Flights, Outcome
from smartrockets.flight.genes import to_vectors
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Playback
from smartrockets.picture.status import Status
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.panels.breeding.genes import gene_tiles
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import scrolling

_ORIGIN_NAMES = "first parent", "second parent", "mutated", "random"


def _goal_facts(level: Level, flight: Flights) -> dict[str, str]:
    """How one flight ended, for each kind of goal that the level has."""
    facts = {}
    if level.checkpoints:
        facts["Checkpoints"] = f"{flight.checkpoints[0]} of {len(level.checkpoints)}"
    if level.keys:
        names = ", ".join(key.name for key, held in zip(level.keys, flight.keys[0]) if held) or "none"
        facts["Keys"] = names if len(names) <= 24 else f"{flight.keys[0].sum()} of {len(level.keys)}"
    if level.counts_fuel:
        facts["Fuel burnt"] = f"{flight.fuel_used[0]:.2f} s"
    if level.target.max_speed:
        facts["Speed at the end"] = f"{flight.end_speed[0]:.0f} px/s"
    return facts


class Inspection:
    """All that is shown of a rocket, kept so that it outlasts its generation."""

    def __init__(self, run: Run, playback: Playback, rocket: int) -> None:
        flights, scores, brood = playback.flights, run.latest.scores, run.latest.brood
        self.generation, self.world, self.ghost = run.generation, run.world, playback.ghost(rocket)
        self._origins, self._used = brood.origins[rocket].copy(), int(flights.genes_used[rocket])
        self._clock = 0.0
        self.name = f"Rocket {rocket + 1:,}"
        self._title = f"{self.name} of generation {run.generation:,}"
        chance, outcome = scores.chances[rocket], Outcome(flights.outcome[rocket])
        ending = "too fast" if flights.too_fast[rocket] else outcome.words
        self._facts = {
            "Flight": f"{ending} after {flights.time[rocket]:.2f} s",
            **_goal_facts(run.level, self.ghost.flight),
            "Fitness": f"{scores.fitness[rocket]:.3g}",
            "Rank": f"{np.flatnonzero(scores.order == rocket)[0] + 1:,} of {len(flights):,}",
            "Chance on the wheel": f"{chance:.2%}" if chance >= 1e-4 else f"{100 * chance:.1g}%",
            "Origin": self._birth(rocket < brood.elites, brood.parents[rocket].tolist()),
        }

    def _birth(self, elite: bool, parents: list[int]) -> str:
        names = [f"#{parent + 1}" if parent >= 0 else "a niche" for parent in dict.fromkeys(parents)]
        if (self._origins == Origin.NEW).all():
            return "random"
        return f"elite copy of {names[0]}" if elite else f"child of {' and '.join(names)}"

    def follow(self, run: Run | None, clock: float) -> None:
        """It flies along with its own generation, and stands at its end once that is over."""
        self._clock = clock if run and run.generation == self.generation else self.ghost.steps

    def status(self) -> Status:
        return self.ghost.status(self._clock)

    def marks(self, scale: float) -> Marks:
        """Its path, with an arrow for each gene."""
        ghost, places = self.ghost, self.ghost.path[::GENE_STEPS][: self._used]
        tips = places + to_vectors(ghost.genome[: self._used]) * 34 / scale
        colors = np.array(theme.ORIGINS)[self._origins[: self._used]]
        return m.joined(
            ghost.line(theme.TEXT, 1.4),
            m.arrows(places, tips, colors, 7 / scale, 2),
            m.discs(places, colors, grow=2.6),
            ghost.pickups(scale),
            m.discs(ghost.pose(self._clock).place, theme.TEXT, grow=14, stroke=1.6),
        )

    def show(self, ui: Ui, rect: Rect) -> None:
        with scrolling(ui, rect, "inspector") as rows:
            self._rows(ui, rows)

    def _rows(self, ui: Ui, rows: Rect) -> None:
        ui.paint.text(rows.cut_top(4 * UNIT), self._title, bold=True)
        self._fact_rows(ui, rows)
        caption(ui, rows, "Genome")
        self._strip(ui, rows)
        self._origin_rows(ui, rows)
        text = "A gene is a quarter second of thrust. Mutated genes are round; dim ones were never flown."
        ui.paint.paragraph(rows.cut_top(7 * UNIT), text, theme.MUTED, theme.SMALL)

    def _fact_rows(self, ui: Ui, rows: Rect) -> None:
        for name, value in self._facts.items():
            row = rows.cut_top(3 * UNIT)
            ui.paint.text(row, name, theme.MUTED, theme.SMALL + 1)
            ui.paint.text(row, value, align=RIGHT)
        rows.cut_top(UNIT)

    def _origin_rows(self, ui: Ui, rows: Rect) -> None:
        for cell, origin in zip(rows.cut_top(6 * UNIT, UNIT).grid(2, 2), Origin):
            ui.paint.box(cell.cut_left(12, UNIT).centered(12, 12), theme.ORIGINS[origin], 3)
            count = np.count_nonzero(self._origins == origin)
            ui.paint.text(cell, f"{count} {_ORIGIN_NAMES[origin]}", size=theme.SMALL)

    def _strip(self, ui: Ui, rows: Rect) -> None:
        count = len(self._origins)
        across = 8 if count <= 40 else 16 if count <= 160 else 30
        side = rows.width / across
        row, column = np.divmod(np.arange(count), across)
        area = rows.cut_top((row[-1] + 1) * side, UNIT)
        centers = complex(area.x, area.y) + (column + 0.5 + 1j * (row + 0.5)) * side
        colors = np.array(theme.ORIGINS)[self._origins]
        colors[self._used :, 3] = 0.3
        ui.paint.marks(gene_tiles(centers, side, self.ghost.genome, colors, self._origins == Origin.MUTATED))
