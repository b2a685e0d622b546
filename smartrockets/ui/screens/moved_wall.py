"""The opening of a level whose walls have moved: a blind champion and a pilot fly it, before and after."""

from smartrockets.game.latest import Latest
from smartrockets.game.pilots.moved_wall import Meeting, blind_champion, meeting, part_way, walls_of
from smartrockets.level import Level
from smartrockets.memo import Memo
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT, faded
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.layout import GAP
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.editor.overlay import outlines
from smartrockets.ui.panels.frame import Frame
from smartrockets.ui.panels.message import Message
from smartrockets.ui.panels.pilots.field import FlightField
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.headings import shortened
from smartrockets.ui.widgets.slider import slider

_STOPS = 10
"""Of the slider, from where the walls stood to where they are. It goes twice as far each way."""
_SLIDE_SECONDS = 1
_BLIND = theme.ELITE


class MovedWallScreen(Screen):
    guide = (
        "A blind champion is a list of thrusts, learnt for one level. A pilot chooses each thrust from what "
        "it senses. Drag the slider to move the walls yourself: both fly again, and neither learns anything."
    )

    def __init__(self, navigator: Navigator, level: Level) -> None:
        super().__init__(navigator)
        self._level, self._field = level, FlightField(self.preferences, self.sounds)
        self._champion, self._meetings, self._walls = Latest(blind_champion), Latest(meeting), Memo(part_way)
        self._frame = Frame(self.preferences, navigator.back, navigator.help)
        self._old_walls = outlines(part_way(level, 0), walls_of(level), faded(theme.TEXT, 0.35), 1.2)
        self.share = self._goal = 0.0
        """How far the walls have moved, and how far they are to."""
        self._has_moved = False
        self.meeting: Meeting | None = None

    def update(self, seconds: float) -> None:
        self.share = min(self.share + seconds / _SLIDE_SECONDS, self._goal)
        genes, self.meeting = self._champion.ask(self._level), None
        if genes is not None and self.share == self._goal:
            with self.notices.reporting():  # the walls may have left the range of coordinates
                self.meeting = self._meetings.ask(self._level, genes, self.share)
        self._field.fly([self.meeting.blind, self.meeting.pilot.ghost] if self.meeting else [])
        if self._field.update(seconds) and not self._has_moved:
            self._goal, self._has_moved = 1.0, True

    def show(self, ui: Ui, area: Rect) -> None:
        frame, field, level = self._frame, self._field, self._walls(self._level, self.share)
        with frame.field(ui, area, self._level, all_clear=True) as rect, field.showing(ui, rect, level):
            if ui.paint.on:
                field.stage.draw(ui, m.joined(self._old_walls, self._rockets()))
        stats = []
        if (now := self.meeting) is not None:
            pilot = now.pilot.pilot
            stats = [
                ("Blind champion", field.standing(now.blind), _BLIND),
                (
                    f"Pilot “{shortened(pilot.name)}”",
                    field.standing(now.pilot.ghost),
                    hulls.color_of(pilot.look),
                ),
            ]
        frame.header(ui, self._level.name, stats)
        frame.drawer(ui, {})
        self._slider(ui, frame.bar(ui, 64 * UNIT, CENTER).inset(UNIT, 0))
        if button(ui, frame.bar(ui, 19 * UNIT, RIGHT), "On to the lesson", keys.ACCEPT, look="primary"):
            self.navigator.back()
        frame.say(ui, self._story()._replace(stays=True))

    def _rockets(self) -> Marks:
        if self.meeting is None:
            return m.NOTHING
        (level, blind, (pilot, ghost)), field = self.meeting, self._field
        scale = field.stage.camera.scale
        return m.joined(
            blind.line(_BLIND, 2.2, until=field.clock),
            blind.rocket(field.clock, max(level.rocket.radius, 5 / scale), _BLIND),
            hulls.flying_ship(pilot.look, ghost, field.clock, scale),
        )

    def _slider(self, ui: Ui, row: Rect) -> None:
        distance = abs(complex(*self._level.moved_by) * self.share)
        ui.paint.text(row.cut_left(14 * UNIT, GAP), "Move the walls", theme.MUTED)
        ui.paint.text(row.cut_right(8 * UNIT, GAP), f"{distance:.0f} px", bold=True)
        middle = 2 * _STOPS
        stop, settled = slider(ui, row, "Walls", middle + round(self.share * _STOPS), 2 * middle + 1)
        if settled or ui.grabbed == "Walls":
            self.share = self._goal = (stop - middle) / _STOPS
            self._has_moved = True

    def _story(self) -> Message:
        now = self.meeting
        if self._champion.result is None:
            return Message("A blind swarm is learning this level by heart.")
        if not self._has_moved:
            return Message(
                "The gold rocket is blind, and knows this level by heart. The pilot has never seen it."
            )
        if now and self._field.has_seen_all:
            blind = "still arrives" if now.blind.arrived else "fires the same thrusts as ever, and fails"
            pilot = "looks, and arrives" if now.pilot.ghost.arrived else "fails"
            text = f"The blind champion {blind}. The pilot {pilot}."
            return Message(text, "Drag the slider to move the walls yourself.", theme.GOOD)
        return Message("Now the walls move a little, and nobody tells the rockets.")
