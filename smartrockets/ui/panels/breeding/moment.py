"""The breeding moment: a card that shows how one rocket of the new generation was bred, before it flies."""

from collections.abc import Callable

import numpy as np

from smartrockets.evolution import Origin
from smartrockets.flight import World
from smartrockets.game.breeding.birth import Birth, Wheel, birth
from smartrockets.game.level_session import LAUNCH_SPEED, LevelSession
from smartrockets.game.services import Services
from smartrockets.level.library import lessons
from smartrockets.level.pack import is_same
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.families import FAMILY_COLORS
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT
from smartrockets.training.moves import why_no_moves
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.panels.breeding.genes import gene_tiles
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.glass import glass

_WIDTH, _HEIGHT = 92 * UNIT, 30 * UNIT
_SPIN, _SPLICE, _MUTATE, _END = 2.0, 4.2, 5.2, 8.0
"""The second at which each part is over."""
_MOST_GENES, _WHEEL_PIECES = 24, 360


def _eased(share: float | np.ndarray) -> np.ndarray:
    return 1 - (1 - np.clip(share, 0, 1)) ** 3


def _is_new_to_the_game(session: LevelSession) -> bool:
    """The level is a lesson of the first chapter, and has yet to be won."""
    first_chapter = next(iter(lessons().chapters.values()))
    in_first_chapter = any(is_same(path, session.document.path) for path in first_chapter)
    return in_first_chapter and not any(session.memory.stars)


class BreedingMoment:
    """It comes unasked once in each of the first lessons, until that is won. The flight waits for it."""

    def __init__(self, services: Services, session: LevelSession) -> None:
        self._services, self._session = services, session
        self._due, self._asked = _is_new_to_the_game(session), False
        self._run: Run | None = None
        self._watched = False
        self._birth: Birth | None = None
        self._paths: list[Ghost] = []
        self._age: float | None = None

    @property
    def showing(self) -> bool:
        return self._age is not None

    def ask(self) -> None:
        """Show the breeding of the generation on show or, where that was not seen, of the next."""
        if why_no_moves(self._session.settings):
            self._services.notices.tell("Breeding is shown for blind rockets under the genetic optimiser.")
        elif self.showing:
            self._close()
        elif self._birth and self._run:
            self._asked = True
            self._open(self._birth, self._run.world)
        else:
            self._asked = True
            self._session.controls.stop_fast_forward()
            self._session.controls.next_generation()

    def update(self, seconds: float) -> None:
        background, controls = self._session.background, self._session.controls
        run, before = background.run, self._run
        if before and before.champion.arrived:  # the win has the stage
            self._due = False
        if controls.fast_forward:
            self._birth = None
            if self.showing:
                self._close()
        elif run is not before:
            self._birth, self._age = birth(before, run) if before and run else None, None
            if self._birth and run and (self._asked or (self._due and self._watched)):
                self._open(self._birth, run.world)
                background.clock = 0
        elif self._age is not None:
            self._age += seconds
            if self._age > _END and not self._asked:
                self._close()
        if run is not before:
            self._run, self._watched = run, False
        elif run and not background.fully_shown:  # a player who skips or speeds ahead is not held up
            self._watched = background.clock > background.duration / 2 and controls.speed <= LAUNCH_SPEED

    def _open(self, shown: Birth, world: World) -> None:
        self._age, self._due = 0.0, False
        self._paths = [Ghost.flying(world, genome) for genome in (*shown.parents, shown.child)]

    def _close(self) -> None:
        self._age, self._asked = None, False

    @property
    def _time(self) -> float:
        """With reduced motion, the finished picture stands still."""
        return _END if self._services.preferences.reduced_motion else self._age or 0

    def draw(self, ui: Ui, stage: Stage) -> None:
        """The parents' flights once they are picked, and the child's once it is whole."""
        if not (self.showing and ui.paint.on) or self._time < _SPIN:
            return
        *parents, child = self._paths
        shown = list(zip(parents, theme.ORIGINS))
        if self._time >= _MUTATE:
            shown.append((child, theme.TEXT))
        for ghost, color in shown:
            stage.draw(ui, m.joined(ghost.line(color, 2.4), m.discs(ghost.path[-1], color, grow=4)))

    def take_escape(self, ui: Ui) -> None:
        """Esc shuts one that the player asked for, before it does anything else."""
        if self.showing and self._asked and ui.pressed(keys.BACK, listed=False):
            self._close()

    def show(self, ui: Ui, place: Callable[[float, float], Rect]) -> None:
        if ui.pressed(keys.BREEDING):
            self.ask()
        if not (self.showing and self._birth):
            return
        shown, time, card = self._birth, self._time, place(_WIDTH, _HEIGHT)
        glass(ui, card, opacity=0.97)
        inside = card.inset(2 * UNIT, 1.5 * UNIT)
        top = inside.cut_top(HEIGHT, UNIT / 2)
        label = "Carry on" if self._asked else "Skip"
        if button(ui, top.cut_right(11 * UNIT), label, keys.ENTER._replace(help="Carry on")):
            self._close()
        title = f"Breeding a rocket of generation {shown.generation:,}"
        ui.paint.text(top, title, size=theme.HEADING - 2, bold=True)
        _wheel(ui, inside.cut_left(inside.height, 2 * UNIT), shown.wheel, time)
        steps = (shown.wheel.rule, 0), (shown.splice_words, _SPIN), (shown.mutation_words, _SPLICE)
        rows = inside.cut_bottom(8 * UNIT, UNIT).rows(len(steps))
        for number, (row, (text, begins)) in enumerate(zip(rows, steps), 1):
            if time >= begins:
                ui.paint.text(row, f"{number}  {text}", theme.TEXT, theme.SMALL + 1)
        _genomes(ui, inside, shown, time)


def _wheel(ui: Ui, rect: Rect, wheel: Wheel, time: float) -> None:
    """Slices have their families' colours. A pointer comes to rest on each parent's."""
    center, radius, ends = rect.center, rect.width / 2 - 12, np.cumsum(wheel.shares)
    cuts = np.union1d(np.linspace(0, 1, _WHEEL_PIECES), ends[wheel.shares > 1 / _WHEEL_PIECES])
    slices = np.minimum(np.searchsorted(ends, (cuts[:-1] + cuts[1:]) / 2), len(ends) - 1)
    rim, colors = center + radius * np.exp(2j * np.pi * cuts), FAMILY_COLORS[wheel.colors[slices]]
    if time >= _SPIN:
        colors[~np.isin(slices, wheel.chosen), :3] *= 0.55
    spokes = center + radius * np.exp(2j * np.pi * ends[wheel.shares > 0.004])
    parts = [
        m.triangles(np.column_stack([np.full(len(slices), center), rim[:-1], rim[1:]]), colors),
        m.lines(center, spokes, theme.BACKGROUND, grow=0.5),
        m.discs(center, theme.BACKGROUND, radius + 1, stroke=2),
        m.discs(center, theme.BACKGROUND, radius / 4),
    ]
    for turns, (chosen, color) in enumerate(zip(wheel.chosen, theme.ORIGINS), 1):
        rest = ends[chosen] - wheel.shares[chosen] / 2
        way = np.exp(2j * np.pi * (rest - (turns + 0.4) * (1 - _eased(time / _SPIN))))
        tail, tip = center + (radius + 8) * way, center + (radius - 16) * way
        parts += [
            m.lines(tail, tip, theme.BACKGROUND, 6.5, taper=0.8),
            m.lines(tail, tip, color, 5, taper=0.95),
        ]
    ui.paint.marks(m.joined(*parts))


def _genomes(ui: Ui, rect: Rect, shown: Birth, time: float) -> None:
    """The parents above and below. Their genes slide into the child, and then its mutations appear."""
    length, first_new = len(shown.child), shown.mutated[0] if len(shown.mutated) else 0
    start = max(min(first_new - _MOST_GENES * 2 // 3, length - _MOST_GENES), 0)
    genes = np.arange(start, min(start + _MOST_GENES, length))
    which = f"genes {start + 1} to {genes[-1] + 1} of {length}"
    ui.paint.text(rect.cut_bottom(2 * UNIT), which, theme.FAINT, theme.SMALL - 2, RIGHT)
    first, child, second = rect.rows(3)
    names = ["Parent"] if len(shown.parents) == 1 else ["Parent 1", "Parent 2"]
    ui.paint.text(child.cut_left(8 * UNIT), "Child", size=theme.SMALL, bold=True)
    side, origins = child.width / _MOST_GENES, shown.origins[genes]
    x, mutated = child.x + (genes - start + 0.5) * side, origins == Origin.MUTATED
    slots = x + 1j * child.center.imag
    parts = [m.boxes(slots - side * (0.4 + 0.4j), slots + side * (0.4 + 0.4j), theme.RULE, 2, stroke=1)]
    slid = _eased((time - _SPIN - 0.4) / 0.6 - (genes - start) / _MOST_GENES * 2)
    for origin, (row, name, genome) in enumerate(zip((first, second), names, shown.parents)):
        color, home, given = theme.ORIGINS[origin], x + 1j * row.center.imag, origins == origin
        ui.paint.text(row.cut_left(8 * UNIT), name, color, theme.SMALL, bold=True)
        if time < _SPIN:
            ui.paint.text(row, "?", theme.FAINT, align=CENTER)
            continue
        colors, moving = m.tinted(color, np.where(given, 1, 1 - 0.7 * slid)), (home + (slots - home) * slid)
        parts.append(gene_tiles(home, side, genome[genes], colors))
        parts.append(gene_tiles(moving[given], side, genome[genes][given], colors[given]))
    if time >= _SPLICE and mutated.any():
        grown = float(_eased((time - _SPLICE) / (_MUTATE - _SPLICE)))
        colors = m.tinted(theme.ORIGINS[Origin.MUTATED], np.full(mutated.sum(), grown))
        new_genes = shown.child[genes][mutated]
        parts.append(gene_tiles(slots[mutated], side * (2 - grown), new_genes, colors, mutated=True))
    ui.paint.marks(m.joined(*parts))
