"""Placing, moving, turning and removing pieces on the level, by pointer and by keys."""

import cmath
import math

from smartrockets.game.missions.guidance import angle_of
from smartrockets.game.missions.plan import Plan
from smartrockets.game.notices import Notices
from smartrockets.level.pieces import Beacon, Bumper, Fan, NoGo, Placed
from smartrockets.level.placing import CLEAR_OF_ENDS
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.room import sign_place
from smartrockets.ui import keys
from smartrockets.ui.context import RIGHT_BUTTON, Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.panels.missions.tags import Note
from smartrockets.ui.panels.missions.toolbar import TURN
from smartrockets.ui.panels.missions.tray import piece_icon
from smartrockets.ui.rect import Rect

_MOVING, _TURNING = "Move a piece", "Turn a piece"
_CLICK = 4
"""A pointer that moves fewer points than this has clicked, not dragged."""
_HANDLE = 14
_NUDGE, _LONG_NUDGE = 5, 50
_QUICK_TURN = 15
_EDGE = 14
_SIGN = 22


def _body(piece: Placed) -> float:
    """The radius within which a piece can be picked up."""
    return piece.radius if isinstance(piece, Beacon | Fan | Bumper) else 34


def handle_of(plan: Plan) -> complex | None:
    """Of the selected piece, if it turns. It stays inside the level, where it can be seen."""
    piece, (width, height) = plan.piece, plan.mission.size
    if not isinstance(piece, Fan | Bumper):
        return None
    place = piece.place + cmath.rect(piece.radius + 45, math.radians(piece.angle))
    return complex(min(max(place.real, _EDGE), width - _EDGE), min(max(place.imag, _EDGE), height - _EDGE))


class Placing:
    """A piece is dragged with the button held, or carried after a click on the tray until the next click."""

    def __init__(self, camera: Camera, notices: Notices) -> None:
        self._camera, self._notices = camera, notices
        self._carrying = False
        self._pressed_at = self._pointer = self._offset = 0j
        self._hovered: Placed | None = None

    def take(self, ui: Ui, plan: Plan, kind: str, *, dragged: bool) -> None:
        """A piece from the tray. Taken by a key, it appears at the pointer, or else in the middle."""
        view = self._camera.level_rect
        place = self._camera.to_level(ui.pointer if dragged or ui.pointer in view else view.center)
        if refusal := plan.take(kind, place):
            self._notices.tell(refusal)
        self._carrying, self._offset = plan.draft is not None, 0j
        self._pressed_at = self._pointer = ui.pointer
        if dragged and self._carrying:
            ui.grabbed = _MOVING

    def act(self, ui: Ui, rect: Rect, plan: Plan) -> None:
        if self._carrying and plan.draft is None:
            self._carrying = False
            self._notices.withdraw("news")  # it was about the piece in hand
        free = ui.over(rect)
        self._follow_pointer(ui, plan)
        self._keys(ui, plan, free)
        index = self._piece_at(ui, plan) if free and plan.draft is None else None
        self._hovered = None
        if index is not None and isinstance(piece := plan.pieces[index], Placed):
            self._hovered = piece
        if ui.let_go(_MOVING) or ui.let_go(_TURNING):
            self._let_go(ui, plan, free)
        elif self._carrying:
            if ui.grab("Put back", rect, RIGHT_BUTTON):
                plan.cancel()
            elif ui.grab("Put down", rect):
                self._put_down_carried(plan)
        elif index is not None and ui.grab("Remove", rect, RIGHT_BUTTON):
            plan.selected = index
            plan.remove()
        elif free and ui.grab(_MOVING, rect):
            self._pick_up(ui, plan, index)

    def _piece_at(self, ui: Ui, plan: Plan) -> int | None:
        """The nearest whose body or sign is under the pointer, or else a no-go zone that is."""
        point, found = self._camera.to_level(ui.pointer), []
        for index, piece in enumerate(plan.pieces):
            if isinstance(piece, Placed):
                gap = abs(piece.place - point)
                if (to_sign := abs(sign_place(plan.level, piece) - point)) <= _SIGN:
                    gap = min(gap, to_sign)
                reach = piece.radius if isinstance(piece, NoGo) else _body(piece)
                if gap <= max(reach, _HANDLE / self._camera.scale):
                    found.append((gap > _body(piece), gap, index))
        return min(found)[2] if found else None

    def _pick_up(self, ui: Ui, plan: Plan, index: int | None) -> None:
        self._pressed_at = self._pointer = ui.pointer
        handle = handle_of(plan)
        if handle is not None and abs(self._camera.to_screen(handle) - ui.pointer) <= _HANDLE:
            ui.grabbed = _TURNING
            return
        plan.selected = index
        if plan.piece:
            self._offset = plan.piece.place - self._camera.to_level(ui.pointer)

    def _follow_pointer(self, ui: Ui, plan: Plan) -> None:
        piece, point = plan.piece, self._camera.to_level(ui.pointer)
        only_clicked = plan.draft is None and abs(ui.pointer - self._pressed_at) < _CLICK
        if piece is None or ui.pointer == self._pointer or only_clicked:
            return
        self._pointer = ui.pointer
        if ui.grabbed == _TURNING:
            plan.turn(round(math.degrees(cmath.phase(point - piece.place)) / TURN) * TURN)
        elif ui.grabbed == _MOVING or self._carrying:
            plan.move(point + self._offset)

    def _let_go(self, ui: Ui, plan: Plan, over_field: bool) -> None:
        on_level = over_field and ui.pointer in self._camera.level_rect
        if plan.draft is None or (self._carrying and not on_level):
            return  # a click: on a piece it selects, and on the tray it leaves the piece in hand
        if self._carrying:
            self._put_down_carried(plan)
        elif ui.grabbed == _MOVING and ui.pointer.imag > self._camera.rect.bottom:
            plan.remove()  # it was dragged back to the tray
        else:
            plan.ease_in()
            self._put_down(plan)

    def _put_down_carried(self, plan: Plan) -> None:
        plan.ease_in()
        if not plan.refusal:  # or it stays in hand, with the reason beside it
            plan.put_down()

    def _put_down(self, plan: Plan) -> None:
        if refusal := plan.put_down():
            self._notices.tell(refusal)

    def _finish_edit(self, ui: Ui, plan: Plan) -> None:
        if not self._carrying and ui.grabbed not in (_MOVING, _TURNING):
            self._put_down(plan)

    def turn(self, ui: Ui, plan: Plan, degrees: float) -> None:
        if isinstance(piece := plan.piece, Fan | Bumper):
            plan.turn(piece.angle + degrees)
            self._finish_edit(ui, plan)

    def _keys(self, ui: Ui, plan: Plan, over_field: bool) -> None:
        piece = plan.piece
        if ui.pressed(keys.NEXT_PIECE):
            plan.select_next()
        if piece and ui.pressed(keys.BACK, listed=False):
            plan.cancel()
            plan.selected = None
        if self._carrying and ui.focus is None and ui.pressed(keys.PUT_DOWN):
            self._put_down_carried(plan)
        with ui.disabled(piece is None or ui.focus is not None):
            if (arrow := ui.pressed(keys.NUDGE)) and piece:
                plan.move(
                    piece.place + keys.DIRECTIONS[arrow.value] * (_LONG_NUDGE if arrow.shift else _NUDGE)
                )
                self._finish_edit(ui, plan)
        for key, degrees in ((keys.ROTATE_LEFT, _QUICK_TURN), (keys.ROTATE_RIGHT, -_QUICK_TURN)):
            if ui.pressed(key):
                self.turn(ui, plan, degrees)
        if plan.mission.checkpoints and isinstance(piece, Beacon) and ui.pressed(keys.PIN):
            plan.pin_next()
        if ui.pressed(keys.REMOVE_PIECE):
            plan.remove()
        if wheel := ui.take("scroll", over_field and handle_of(plan) is not None):
            self.turn(ui, plan, math.copysign(TURN, wheel.value))

    def marks(self, plan: Plan) -> Marks:
        """The selection, its handle, and where the piece in hand may not go."""
        parts, piece = [], plan.piece
        if self._hovered:
            parts.append(m.discs(self._hovered.place, theme.faded(theme.TEXT, 0.12), _body(self._hovered), 6))
        if piece is None:
            return m.joined(*parts)
        color = theme.BAD if plan.refusal else theme.TEXT
        parts.append(m.discs(piece.place, theme.faded(color, 0.85), _body(piece), 6, stroke=1.5))
        if plan.refusal:
            parts.append(m.discs(piece.place, theme.faded(color, 0.35), _body(piece), 6))
        if (handle := handle_of(plan)) is not None and not self._carrying:
            rim = piece.place + cmath.rect(_body(piece), cmath.phase(handle - piece.place))
            parts += [m.lines(rim, handle, color, grow=0.7), m.discs(handle, color, grow=7)]
            parts.append(m.discs(handle, theme.ACCENT, grow=4.5))
        if plan.draft is not None and not isinstance(piece, Beacon | NoGo):
            level = plan.mission
            for center, radius in (
                (level.start, level.rocket.radius),
                (level.target.center, level.target.radius),
            ):
                ring = m.circle(complex(*center), radius + CLEAR_OF_ENDS, 48)
                parts.append(m.dashes(ring, theme.faded(theme.BAD, 0.7), 1.4))
        return m.joined(*parts)

    def notes(self, plan: Plan) -> tuple[Note, ...]:
        """For the piece in hand: its angle, or why it may not stand there."""
        piece = plan.piece
        if piece is None or plan.draft is None or not (text := plan.refusal or angle_of(piece)):
            return ()
        if self._camera.to_screen(piece.place) not in self._camera.level_rect:
            return ()
        return (Note(piece.place, _body(piece) + 6, text, theme.BAD if plan.refusal else theme.TEXT),)

    def in_hand(self, ui: Ui, plan: Plan) -> None:
        """Off the level, where it cannot be drawn in place, a piece hangs from the pointer."""
        piece = plan.piece
        if piece and plan.draft is not None and plan.selected is not None:
            point = self._camera.to_screen(piece.place)
            if point not in self._camera.level_rect:
                ui.paint.dot(point, theme.TEXT, 19)
                ui.paint.dot(point, theme.PANEL, 17.5)
                ui.paint.marks(piece_icon(plan.draft[plan.selected].type, point))
