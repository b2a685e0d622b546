"""Every word and figure on a mission's level. They are laid out together, so that none hides anything."""

from collections.abc import Sequence
from typing import NamedTuple

from smartrockets.game.missions.guidance import order_of
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon
from smartrockets.memo import Memo
from smartrockets.picture import fields, pieces, theme
from smartrockets.picture.goals import limit_sign, lock_place
from smartrockets.picture.marks import Marks
from smartrockets.picture.room import Room, around
from smartrockets.picture.theme import UNIT, Color
from smartrockets.picture.timetable import timetable
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.rect import Rect

_HALF_HEIGHT, _HALF_SHARE, _SPOT = 9, 22 + 10j, 12
"""In points."""
_PART = 14
"""In px: about half as thick as a sliding part."""
_STREAM = 16
"""In px: about half as wide as a swarm that follows a flight."""


class Note(NamedTuple):
    """Words for the thing in a disc."""

    subject: complex
    radius: float
    text: str
    color: Color
    sideways: bool = False
    """They go beside it rather than under it, if they can."""


class Tag(NamedTuple):
    note: Note
    center: complex
    half: complex


class Signage(NamedTuple):
    winds: fields.Signs
    doors: list[complex]
    """For the share of the swarm that holds the key of each still door."""
    tags: list[Tag]


def _of_the_mission(level: Level) -> tuple[Note, ...]:
    start = Note(complex(*level.start), level.rocket.radius + 10, "Start", theme.ACCENT)
    doors = not any(each.slides and each.surface == "bounce" for each in level.obstacles)
    return start, *(Note(place, _PART, words, theme.MOVING_EDGE, doors) for place, words in timetable(level))


def _orders(level: Level) -> tuple[Note, ...]:
    return tuple(
        Note(piece.place, piece.radius, order_of(piece.after), pieces.COLORS["beacon"])
        for piece in level.pieces
        if isinstance(piece, Beacon) and level.checkpoints
    )


def _box(camera: Camera, center: complex, half: complex) -> Rect:
    point = camera.to_screen(center)
    return Rect(point.real, point.imag, 0, 0).inset(-half.real * camera.scale, -half.imag * camera.scale)


class Tags:
    def __init__(self) -> None:
        self._usual_signs, self._of_the_mission = Memo(fields.signs), Memo(_of_the_mission)
        self._arranged, self._marks = Memo(_arranged), Memo(fields.plates)
        self.signage = Signage({}, [], [])

    def notes(self, mission: Level, planned: Level | None) -> tuple[Note, ...]:
        """`planned` is the mission with its pieces, while they can be moved."""
        return *(_orders(planned) if planned else ()), *self._of_the_mission(mission)

    def arrange(
        self,
        ui: Ui,
        scale: float,
        mission: Level,
        level: Level,
        notes: Sequence[Note],
        spots: tuple[complex, ...],
        flights: tuple[complex, ...],
    ) -> Marks:
        """Lays out the notes, the earlier ones nearer to their subjects, and returns the winds' signs.

        Everything keeps off the `spots`, and the notes keep off the places of `flights` too.
        """
        widths = tuple(ui.paint.width(note.text, theme.SMALL, bold=True) for note in notes)
        usual = self._usual_signs(mission)
        self.signage = self._arranged(level, usual, tuple(notes), widths, spots, flights, scale)
        return self._marks(self.signage.winds)

    def show(self, ui: Ui, camera: Camera) -> None:
        """On opaque plates, so no line strikes them through. One that stands off points at its subject."""
        for sign in self.signage.winds.values():  # so that tips and notices keep off them too
            ui.drawings.append(_box(camera, sign.center, sign.half))
        for note, center, _ in self.signage.tags:
            way = center - note.subject
            rim = note.subject + way / (abs(way) or 1) * note.radius
            ui.paint.line(camera.to_screen(rim), camera.to_screen(center), theme.faded(note.color, 0.6))
        for note, center, half in self.signage.tags:
            box = _box(camera, center, half)
            ui.paint.box(box, theme.SPACE, _HALF_HEIGHT)
            ui.paint.text(box, note.text, note.color, theme.SMALL, CENTER, bold=True)


def _arranged(
    level: Level,
    usual: fields.Signs,
    notes: tuple[Note, ...],
    widths: tuple[float, ...],
    spots: tuple[complex, ...],
    flights: tuple[complex, ...],
    scale: float,
) -> Signage:
    room, tags = Room(level), []
    if level.target.max_speed is not None:
        _, middle, reach = limit_sign(level, 1 / scale)
        room.reserve(middle, reach, _SPOT / scale)
    for spot in spots:
        room.reserve(spot, radius=_SPOT / scale)
    for note in notes:  # or an earlier tag would hide what a later one points at
        room.reserve(note.subject, radius=note.radius)
    winds = fields.signs_in(room, usual)
    for place in flights:
        room.reserve(place, radius=_STREAM)
    for note, width in zip(notes, widths):
        half = complex(width / 2 + 0.75 * UNIT, _HALF_HEIGHT) / scale
        places = around(note.subject, note.radius, half, sideways=note.sideways)
        tags.append(Tag(note, room.take(places, half), half))
    locks = [lock_place(each) for each in level.obstacles if each.door and not each.moves]
    half = _HALF_SHARE / scale
    return Signage(winds, [room.take(around(lock, _PART, half), half) for lock in locks], tags)
