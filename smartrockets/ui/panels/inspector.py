"""One rocket, looked at closely."""

import numpy as np

from smartrockets.evolution import Origin
from smartrockets.flight import GENE_STEPS, Outcome
from smartrockets.flight.genes import to_vectors
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Playback, Poses, rockets
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.headings import caption

_ORIGIN_NAMES = "first parent", "second parent", "mutated", "random"


class Inspection:
    """All that is shown of a rocket, kept so that it outlasts its generation."""

    def __init__(self, run: Run, playback: Playback, rocket: int) -> None:
        flights, scores, brood = playback.flights, run.latest.scores, run.latest.brood
        self.generation, self.world, self.ghost = run.generation, run.world, playback.ghost(rocket)
        self._origins, self._used = brood.origins[rocket].copy(), int(flights.genes_used[rocket])
        self._title = f"Rocket {rocket + 1:,} of generation {run.generation:,}"
        chance, outcome = scores.chances[rocket], Outcome(flights.outcome[rocket])
        self._facts = {
            "Flight": f"{outcome.words} after {flights.time[rocket]:.2f} s",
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

    def marks(self, clock: float | None, scale: float) -> Marks:
        """Its path, with an arrow for each gene. `clock` is None once its generation is over."""
        ghost, places = self.ghost, self.ghost.path[::GENE_STEPS][: self._used]
        tips = places + to_vectors(ghost.genome[: self._used]) * 34 / scale
        colors = np.array(theme.ORIGINS)[self._origins[: self._used]]
        here = ghost.pose(ghost.steps if clock is None else clock).place
        return m.joined(
            ghost.line(theme.TEXT, 1.4),
            m.arrows(places, tips, colors, 7 / scale, 2),
            m.discs(places, colors, grow=2.6),
            m.discs(here, theme.TEXT, grow=14, stroke=1.6),
        )

    def show(self, ui: Ui, rect: Rect) -> None:
        paint, rows = ui.paint, rect.inset()
        paint.text(rows.cut_top(4 * UNIT), self._title, bold=True)
        for name, value in self._facts.items():
            row = rows.cut_top(3 * UNIT)
            paint.text(row, name, theme.MUTED, theme.SMALL + 1)
            paint.text(row, value, align=RIGHT)
        rows.cut_top(UNIT)
        caption(ui, rows, "Genome")
        self._strip(ui, rows)
        for cell, origin in zip(rows.cut_top(6 * UNIT).grid(2, 2), Origin):
            paint.box(cell.cut_left(12, UNIT).centered(12, 12), theme.ORIGINS[origin], 3)
            paint.text(
                cell, f"{np.count_nonzero(self._origins == origin)} {_ORIGIN_NAMES[origin]}", size=theme.SMALL
            )
        rows.cut_top(UNIT)
        text = "A gene is a quarter second of thrust. Mutated genes are round; dim ones were never flown."
        paint.paragraph(rows, text, theme.MUTED, theme.SMALL)

    def _strip(self, ui: Ui, rows: Rect) -> None:
        count = len(self._origins)
        across = 8 if count <= 40 else 16 if count <= 160 else 30
        side = rows.width / across
        row, column = np.divmod(np.arange(count), across)
        area = rows.cut_top((row[-1] + 1) * side, UNIT)
        centers = complex(area.x, area.y) + (column + 0.5 + 1j * (row + 0.5)) * side
        colors = np.array(theme.ORIGINS)[self._origins]
        colors[self._used :, 3] = 0.3
        cells = m.boxes(centers - side * (0.46 + 0.46j), centers + side * (0.46 + 0.46j), colors)
        cells[:, m.RADIUS] = np.where(self._origins == Origin.MUTATED, side, 2)
        ways = to_vectors(self.ghost.genome).conj() * side * 0.36
        ui.paint.marks(
            m.joined(cells, m.lines(centers - ways, centers + ways, theme.SPACE, side / 11, taper=0.8))
        )


def legend(ui: Ui, rect: Rect) -> None:
    """Shown while no rocket is chosen."""
    rows = rect.inset()
    text = "Click any rocket, flying or crashed, to see its genes and its chance to breed, or press I."
    ui.paint.paragraph(rows.cut_top(10 * UNIT), text)
    caption(ui, rows, "What you see")
    kinds = (
        (theme.ROCKET, "A rocket; its flame is its throttle"),
        (theme.ELITE, "An elite, copied unchanged"),
        (theme.CHAMPION, "The champion so far, and its path"),
    )
    for color, text in kinds:
        row = rows.cut_top(5 * UNIT)
        place = np.array([row.cut_left(48, UNIT).center + 4])
        ui.paint.marks(
            rockets(Poses(place, np.array([1 + 0j]), np.array([0.7])), 7, color, halo=color == theme.ELITE)
        )
        if color == theme.CHAMPION:
            ui.paint.marks(m.trail(place + 17 * 1j ** np.arange(5), color, 1.3))
        ui.paint.text(row, text, size=theme.SMALL + 1)
    surfaces = (
        (theme.SOLID_EDGE, "Rockets crash into this"),
        (theme.MOVING_EDGE, "This moves, and they crash into it"),
        (theme.BOUNCY_EDGE, "They bounce off this"),
        (theme.WIND, "Wind blows along its arrows"),
        (theme.ATTRACTOR, "An attractor pulls, or pushes"),
    )
    for color, text in surfaces:
        row = rows.cut_top(4 * UNIT)
        ui.paint.box(
            row.cut_left(48, UNIT).centered(30, 16), color, 4, stroke=3 if color == theme.BOUNCY_EDGE else 1.5
        )
        ui.paint.text(row, text, size=theme.SMALL + 1)
