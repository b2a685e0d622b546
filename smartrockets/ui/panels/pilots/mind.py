"""One pilot's mind: on the field, on a dial, and with a switch for each sense."""

from typing import NamedTuple

from smartrockets.controllers.pilot.pilot import Mind, Pilot
from smartrockets.flight import GENE_STEPS
from smartrockets.game.latest import Latest
from smartrockets.game.pilots.flights import PilotFlight, flights_with_a_sense_flipped, flipped
from smartrockets.level import Level
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture import mind as pictures
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT, faded
from smartrockets.settings import SENSES, Settings
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import switch
from smartrockets.ui.widgets.headings import caption

_DIAL = 9.5 * UNIT
_KEY = (
    (pictures.RAY, "What it sees"),
    (pictures.MEMORY, "Squares: flown through"),
    (faded(pictures.MEMORY, 0.45), "Specks: only seen"),
    (pictures.VOTE, "Each way's vote"),
    (pictures.THRUST, "The thrust"),
)


class _Thoughts(NamedTuple):
    flight: PilotFlight
    minds: list[Mind]


def _thoughts(pilot: Pilot, level: Level, flight_time: float) -> _Thoughts:
    return _Thoughts(PilotFlight.of(pilot, level, flight_time), pilot.minds(level, flight_time))


def _result(ui: Ui, row: Rect, label: str, ghost: Ghost | None) -> None:
    if ghost is None:
        ui.paint.text(row, "working it out", theme.FAINT, theme.SMALL - 1, RIGHT)
    else:
        color = theme.MUTED if ghost.arrived else theme.BAD
        ui.paint.text(row, label + ghost.ending, color, theme.SMALL - 1, RIGHT)


class MindPanel:
    """Its switches try the pilot without a sense. They change neither a run nor a pilot's file."""

    def __init__(self, pilot: Pilot, level: Level, flight_time: float) -> None:
        self.pilot, self._level, self._flight_time = pilot, level, float(flight_time)
        self._thoughts, self._worth = Latest(_thoughts), Latest(flights_with_a_sense_flipped)

    @property
    def ghost(self) -> Ghost | None:
        """The flight with the senses as they are switched, once it is known."""
        self._thoughts.ask(self.pilot, self._level, self._flight_time)
        return self._thoughts.result.flight.ghost if self._thoughts.result else None

    def _mind(self, step: float) -> Mind | None:
        minds = self._thoughts.result.minds if self._thoughts.result else []
        return minds[min(int(step) // GENE_STEPS, len(minds) - 1)] if minds else None

    def marks(self, step: float, scale: float) -> Marks:
        if (ghost := self.ghost) is None or (mind := self._mind(step)) is None:
            return m.NOTHING
        return m.joined(
            pictures.on_the_field(mind, ghost.pose(step).place[0], scale),
            ghost.line(faded(hulls.color_of(self.pilot.look), 0.35), 1.2),
            hulls.flying_ship(self.pilot.look, ghost, step, scale),
            hulls.ending(ghost, scale),
        )

    def show(self, ui: Ui, rows: Rect, step: float) -> None:
        self._dial(ui, rows.cut_top(2 * _DIAL, UNIT), step)
        caption(ui, rows, "Senses, and what each is worth")
        ready = self._thoughts.ask(self.pilot, self._level, self._flight_time)
        worth = self._worth.ask(self.pilot, self._level, self._flight_time) if ready else None
        row = rows.cut_top(3.25 * UNIT)
        ui.paint.text(row, "All senses on" if len(self.pilot.senses) == len(SENSES) else "As switched below")
        _result(ui, row, "", ready.flight.ghost if ready else None)
        for sense in SENSES:
            row, on = rows.cut_top(3.25 * UNIT), sense in self.pilot.senses
            if ui.over(row):
                ui.tip = row, Settings.options()[f"sense_{sense}"].help
            if switch(ui, row.inset().cut_left(13 * UNIT), sense.capitalize(), on, name=f"Try {sense}"):
                self.pilot = flipped(self.pilot, sense)
            _result(ui, row, "off: " if on else "on: ", worth[sense] if worth else None)

    def _dial(self, ui: Ui, rect: Rect, step: float) -> None:
        center = (dial := rect.cut_left(2 * _DIAL, 1.5 * UNIT)).center
        ui.paint.dot(center, theme.SPACE, _DIAL)
        ui.paint.marks(m.discs(center, theme.RULE, _DIAL, stroke=1))
        if ui.paint.on and (mind := self._mind(step)):
            ui.paint.world(pictures.dial(mind, _DIAL - 2), (1, -1, center.real, center.imag))
        else:
            ui.paint.text(dial, "Reading its mind", theme.FAINT, theme.SMALL, CENTER)
        for row, (color, meaning) in zip(rect.centered(rect.width, 15 * UNIT).rows(len(_KEY)), _KEY):
            ui.paint.dot(row.cut_left(UNIT, UNIT / 2).center, color, 4)
            ui.paint.text(row, meaning, theme.MUTED, theme.SMALL - 1)
