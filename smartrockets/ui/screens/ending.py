"""The end of the path: a swarm spells it out, over the player's own best flights."""

from collections import deque
from pathlib import Path

import numpy as np

from smartrockets.flight import World
from smartrockets.game.progress import Record
from smartrockets.level.reader import read_level
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.skywriting import Skywriting
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Surround
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.draw.sparks import Sparks
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.flight_log import log_entry
from smartrockets.ui.panels.replay import replayed, show_flight
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.panels.stars import star_row
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.glass import glass

_LETTER, _TILES = 132, 5
_FIREWORK = 0.55
"""The seconds from one to the next."""
_WORDS = (
    "Last entry. We never found you, Lamplighter, so we learnt to write. "
    "All that we had was chance, inheritance, selection, and you."
)


class _Tile:
    """The player's best flight on one level."""

    def __init__(self, path: Path, record: Record) -> None:
        self._level, self._record = record.flown_on(read_level(path)), record
        self._ghost = Ghost.flying(World.of(self._level), np.array(record.genome))
        self._stage, self._clock = Stage(), 0.0

    def run(self, seconds: float) -> bool:
        """True where the flight begins again."""
        before, self._clock = self._clock, replayed(self._clock, seconds, self._ghost.steps)
        return self._clock < before

    def show(self, ui: Ui, rect: Rect) -> None:
        glass(ui, rect)
        inside = rect.inset(UNIT)
        row = inside.cut_bottom(2.5 * UNIT, UNIT / 2)
        star_row(ui, row.cut_right(7 * UNIT), self._level, self._record.stars)
        ui.paint.text(row, self._level.name, size=theme.SMALL, bold=True)
        show_flight(ui, self._stage, inside, self._level, self._ghost, self._clock, theme.ELITE)


class EndingScreen(Screen):
    guide = (
        "These rockets evolve too: each has a few mutant children, and the one nearest to its place in the "
        "words lives on. Below them are your best flights, on each level that you have won."
    )

    def __init__(self, navigator: Navigator) -> None:
        """At least one level of the path must have been won."""
        super().__init__(navigator)
        journey = self.services.catalog.journey
        self._missions = journey.missions
        self._wins = [(path, record) for path in journey.levels if (record := journey.record(path))]
        self._waiting = deque(self._wins[_TILES:])
        self._tiles = [(win, _Tile(*win)) for win in self._wins[:_TILES]]
        self._sky, self._sparks, self._rng = Surround(), Sparks(), np.random.default_rng()
        self._writing, self._next_firework = Skywriting(), 0.0
        if self.preferences.reduced_motion:
            self._writing.finish()
        self.sounds.play("win" if self._writing.written else "launch")

    def update(self, seconds: float) -> None:
        for place, (win, tile) in enumerate(self._tiles):
            if tile.run(seconds) and self._waiting:
                self._waiting.append(win)
                self._tiles[place] = (following := self._waiting.popleft()), _Tile(*following)
        if not self.preferences.reduced_motion:
            self._celebrate(seconds)

    def _celebrate(self, seconds: float) -> None:
        writing, was_written = self._writing, self._writing.written
        writing.update(seconds)
        self._sparks.update(seconds)
        self._next_firework -= seconds
        if writing.written and not was_written:
            self.sounds.play("win")
            self._sparks.confetti(np.linspace(-3, 3, 5) * _LETTER + 0j, 2 * _LETTER)
        elif writing.written and self._next_firework < 0:
            self._next_firework, color = _FIREWORK, theme.SERIES[self._rng.integers(len(theme.SERIES))]
            place = np.array([complex(self._rng.uniform(-4, 4), self._rng.uniform(0, 1.1))]) * _LETTER
            self._sparks.ring(place, color, _LETTER / 2)
            self._sparks.burst(place, color, 70, _LETTER * 0.7)

    def show(self, ui: Ui, area: Rect) -> None:
        paint, rows = ui.paint, area.centered(1280, 720).inset(2 * UNIT)
        self._sky.fill(paint, area, "nebula")
        middle = rows.cut_top(38 * UNIT).center + 1j * UNIT
        if paint.on:
            for marks in (self._sparks.marks(), self._writing.marks(_LETTER)):
                paint.world(marks, (1, -1, middle.real, middle.imag))
        words = rows.cut_top(8 * UNIT, 1.5 * UNIT)
        figures = rows.cut_top(7 * UNIT, 2 * UNIT).centered(84 * UNIT, 7 * UNIT)
        if self._writing.written:
            glass(ui, plate := words.centered(96 * UNIT, words.height))
            log_entry(ui, plate, _WORDS, theme.HEADING - 1)
            self._figures(ui, figures)
        else:
            glass(ui, plate := words.centered(20 * UNIT, 5 * UNIT))
            paint.text(plate, f"Generation {self._writing.generation}", size=theme.HEADING, align=CENTER)
        leave = rows.cut_bottom(5 * UNIT, 2 * UNIT).centered(28 * UNIT, 5 * UNIT)
        strip = rows.centered(rows.width * len(self._tiles) / _TILES, rows.height)
        for cell, (_, tile) in zip(strip.columns(len(self._tiles), UNIT), self._tiles):
            tile.show(ui, cell)
        if button(ui, leave, "Keep playing", keys.ACCEPT, look="primary"):
            self.navigator.back()
        self.back_and_help(ui, header := area.inset(UNIT).cut_top(HEIGHT), header)

    def _figures(self, ui: Ui, row: Rect) -> None:
        missions = self._missions
        totals = {
            "missions won": f"{sum(path in missions for path, _ in self._wins)} of {len(missions)}",
            "stars earned": str(sum(sum(record.stars) for _, record in self._wins)),
            "levels with every star": str(sum(all(record.stars) for _, record in self._wins)),
        }
        for cell, (name, figure) in zip(row.columns(len(totals)), totals.items()):
            ui.paint.text(cell.cut_top(4.5 * UNIT), figure, theme.ACCENT, theme.TITLE, CENTER, bold=True)
            ui.paint.text(cell, name, theme.MUTED, theme.SMALL + 1, CENTER)
