"""The frame of every screen on which a level is flown: the level fills the window, and the rest floats.

A screen's `show` fills it in this order, leaving out what it has no use for:

    with frame.field(ui, area, level) as rect:
        ...                                  # the stage, and the pointer on it
    frame.header(ui, title, stats, stars)
    frame.gauges(ui, reading)
    frame.drawer(ui, pages)
    row = frame.bar(ui, width, CENTER)       # a panel of the bottom row, to cut controls from
    frame.say(ui, message)
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from smartrockets.game.stars import NO_STARS, Stars
from smartrockets.level import Level
from smartrockets.memo import Memo
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.preferences import Preferences
from smartrockets.ui import keys
from smartrockets.ui.context import Event, Ui
from smartrockets.ui.draw.layers import Surround
from smartrockets.ui.keys import Key
from smartrockets.ui.layout import GAP, SIDE
from smartrockets.ui.panels.flight_log import log_entry
from smartrockets.ui.panels.gauges import Reading, gauges, gauges_size
from smartrockets.ui.panels.message import Message, MessageCard
from smartrockets.ui.panels.stars import star_row
from smartrockets.ui.placement import only_sky_under_bars
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button
from smartrockets.ui.widgets.glass import glass
from smartrockets.ui.widgets.headings import Stat, figures, figures_width

_RIM = UNIT / 2
_BAR = HEIGHT + 2 * _RIM
_BAND = _BAR + 2 * UNIT
_DRAWER = SIDE + 2 * GAP + UNIT
_STRIP = _BAR + _RIM
_PROMPT = 3.5 * UNIT
_HEADER = 76 * UNIT
"""For the title and the figures. The tabs need the rest of the row."""
_SLIDE = 0.18
"""Seconds."""

Show = Callable[[Ui, Rect], None]


class Page(NamedTuple):
    """Of the drawer."""

    show: Show
    key: Key | None = None
    tab: bool = True
    """One with no tab is opened by its screen."""
    unasked: bool = False
    """It may open by itself, so Esc does not stop to shut it."""
    hidden: bool = False
    """Its tab shows only while it is open."""
    gives_way: bool = False
    """A page that is offered takes its place, once the player is not using it."""


def _eased(share: float) -> float:
    return share**2 * (3 - 2 * share)


class Frame:
    def __init__(self, preferences: Preferences, back: Callable[[], None], help: Callable[[], None]) -> None:
        self._preferences, self._back, self._help = preferences, back, help
        self.page = ""
        """The one that the drawer is open at, if any."""
        self._offered = ""
        self._last_page, self._slid, self._painted_at = "", 0.0, 0.0
        self._card_shown, self._card_slid, self._card_height = False, 0.0, 0.0
        self._foot = 0.0
        """The room that the level leaves for the card under it. It follows the card's height."""
        self._surround, self._message = Surround(darkness=0.25), MessageCard()
        self._may_fill = Memo(only_sky_under_bars)
        self._panels: list[Rect] = []
        self._has_message = self._saying = self._back_shuts = False
        self._event: Event | None = None
        """The one that this pass began with."""

    @contextmanager
    def field(
        self,
        ui: Ui,
        area: Rect,
        level: Level,
        *,
        all_clear: bool = False,
        margins: bool = False,
        legend: bool = False,
    ) -> Iterator[Rect]:
        """Room for the level, in which the pointer counts only where no panel covers it.

        It fills the window if the bars hide only sky. Else, or with `all_clear`, it lies between them.
        With `margins` too, there is room for a `strip` above it and for a line of words below.
        With `legend`, there is room for that.
        """
        self._slide(ui)
        self._event = ui.event
        self._area, self._level, room = area, level, area.inset()
        room.cut_right(_DRAWER * self._opening)
        spare = self._opening if margins else 0  # an open drawer leaves that much over anyway
        strip = _STRIP if margins and level.has_moving_parts else gauges_size(level)[1]
        top, foot = _BAND + max(strip, _STRIP * spare), self._foot + UNIT
        self._between = Rect(room.x + UNIT, room.y + top, room.width - 2 * UNIT, room.height - top - _BAND)
        field, under = self._between.inset(), _PROMPT if legend else 0
        field.cut_bottom(max(_PROMPT * spare, under))
        if not all_clear and self._may_fill(level, (area.width, area.height), (top, _BAND + under)):
            field = area.toward(field, self._opening)
        over_card = self._between.inset().cut_top(self._between.height - foot - under)
        field = field.toward(over_card, _eased(self._card_slid))
        self._surround.draw(ui.paint, area, field, level)
        covered, self._panels = self._panels, []
        with ui.beneath(covered):
            yield field

    def shut(self) -> None:
        self.page = ""

    def offer(self, page: str) -> None:
        """Open a page or, where another is open, light its tab until it has been seen."""
        self.page = self.page or page
        self._offered = "" if self.page == page else page

    def _slide(self, ui: Ui) -> None:
        if not ui.paint.on:
            return
        seconds, self._painted_at = ui.time - self._painted_at, ui.time
        step = seconds / _SLIDE if seconds and not self._preferences.reduced_motion else 1
        self._slid = min(self._slid + step, 1) if self.page else max(self._slid - step, 0)
        reach = step * max(self._card_height, self._foot) if self._card_slid else math.inf
        self._foot += min(max(self._card_height - self._foot, -reach), reach)
        self._card_slid = min(max(self._card_slid + (step if self._card_shown else -step), 0), 1)
        self._card_shown = False

    @property
    def _opening(self) -> float:
        return _eased(self._slid)

    def _panel(self, ui: Ui, y: float, width: float, align: float) -> Rect:
        row, width = self._area.inset(UNIT), width + 2 * _RIM
        panel = Rect(row.x + (row.width - width) * align, y, width, _BAR)
        self._panels.append(panel)
        glass(ui, panel)
        return panel.inset(_RIM)

    def bar(self, ui: Ui, width: float, align: float) -> Rect:
        """A panel in the bottom row: at the LEFT, CENTER or RIGHT."""
        return self._panel(ui, self._area.bottom - UNIT - _BAR, width, align)

    def strip(self, ui: Ui, width: float) -> Rect:
        """A panel under the header, in the place of the gauges."""
        return self._panel(ui, _BAND - _RIM, width, 0)

    def dock(self, ui: Ui, width: float) -> Rect:
        """A panel in the top row, between the header and the tabs. It narrows to fit."""
        gap = self._top_gap()
        self._panels.append(panel := gap.centered(min(width + 2 * _RIM, gap.width), _BAR))
        glass(ui, panel, theme.ACCENT)
        return panel.inset(_RIM)

    def legend(self) -> Rect:
        """The row under the level, if `field` was asked to leave one."""
        bottom = self._between.bottom - (self._foot + UNIT) * _eased(self._card_slid)
        return Rect(self._between.x, bottom - 3 * UNIT, self._between.width, 3 * UNIT)

    def header(
        self,
        ui: Ui,
        title: str,
        stats: Sequence[Stat] = (),
        stars: Stars | None = None,
        lost: Stars = NO_STARS,
    ) -> None:
        if self._back_shuts and ui.pressed(keys.BACK, listed=False):
            self.shut()
        room = _HEADER - figures_width(ui, stats)
        width = min(ui.paint.width(title, theme.HEADING, bold=True), room) + GAP
        stars_width = 0 if stars is None else 9 * UNIT
        row = self._panel(ui, UNIT, HEIGHT + _RIM + width + stars_width + figures_width(ui, stats), 0)
        if button(ui, row.cut_left(HEIGHT, _RIM), "Back", keys.BACK, icon="back", look="bare"):
            self._back()
        ui.paint.text(row.cut_left(width), title, size=theme.HEADING, bold=True)
        if stars is not None:
            star_row(ui, row.cut_left(stars_width), self._level, stars, lost)
        figures(ui, row.inset(0, -2), stats)

    def _top_gap(self) -> Rect:
        """Between the header and the tabs, once both have been shown."""
        header, tabs = (panel for panel in self._panels if panel.y == UNIT)
        return Rect(header.right, UNIT, tabs.x - header.right, _BAR).inset(GAP, 0)

    def log(self, ui: Ui, entry: str) -> None:
        """An entry of the flight log, in the top row."""
        log_entry(ui, self._top_gap(), entry, theme.SMALL + 1)

    def gauges(self, ui: Ui, reading: Reading) -> None:
        width, height = gauges_size(self._level)
        if width:
            gauges(ui, Rect(UNIT, _BAND - _RIM, width, height), self._level, *reading)

    def drawer(self, ui: Ui, pages: Mapping[str, Page]) -> None:
        """The tabs at the top right, and the page that is open. Each tab's key opens and shuts it."""
        self._tabs(ui, {name: page for name, page in pages.items() if page.tab})
        if self.page not in pages:
            self.page = ""
        if self._offered == self.page or self._offered not in pages:
            self._offered = ""
        self._last_page = self.page or self._last_page
        self._back_shuts = bool(self.page) and pages[self.page].tab and not pages[self.page].unasked
        if self._last_page in pages and (self.page or self._slid):
            left = self._area.right - _DRAWER * self._opening
            sheet = Rect(left, _BAND, _DRAWER - UNIT, self._area.height - 2 * _BAND)
            self._panels.append(sheet)
            ui.panels.append(sheet)
            ui.paint.box(sheet, theme.BACKGROUND, 10)
            with ui.disabled(not self.page):
                pages[self._last_page].show(ui, sheet.inset(GAP))
            in_use = ui.pointer in sheet or ui.grabbed or ui.typing or ui.focus or not ui.enabled
            if self._offered and self.page and pages[self.page].gives_way and not in_use:
                self.page, self._offered = self._offered, ""

    def _tabs(self, ui: Ui, pages: Mapping[str, Page]) -> None:
        shown = [name for name, page in pages.items() if name == self.page or not page.hidden]
        widths = {name: ui.paint.width(name) + 2.5 * UNIT for name in shown}
        coach = ui.paint.width("Coach") + 2.5 * UNIT if self._has_message else 0
        row = self._panel(ui, UNIT, coach + sum(widths.values()) + HEIGHT, 1)
        if self._has_message:
            look: Look = "on" if self._saying and self._message.is_open(ui) else "bare"
            if button(ui, row.cut_left(coach).inset(1, 0), "Coach", keys.COACH, look=look):
                self._message.toggle(ui)
        for name, page in pages.items():
            look = "on" if name == self.page else "bare"
            if name == self._offered and name != self.page:
                look = "primary"
            cell = row.cut_left(widths[name]).inset(1, 0) if name in shown else row.cut_left(0)
            if button(ui, cell, name, page.key, look=look, name=f"Tab: {name}"):
                self.page = "" if name == self.page else name
        if button(ui, row, "?", look="bare", tip="Help and keys  ·  F1"):
            self._help()

    def say(self, ui: Ui, message: Message | None, *, make_way: bool = False) -> None:
        """The card folds once it is read or the player acts; with `make_way`, at once."""
        self._saying = message is not None
        if message is None:
            return
        self._has_message = True
        self._message.take_up(ui, message)
        if make_way:
            self._message.fold(ui.time)
        elif self._player_acted(ui):
            self._message.fold_once_seen()
        self._message.show(ui, message, self._between.width, partial(self.card, self._between.width))

    def card(self, width: float, height: float) -> Rect:
        """Under the level, which makes room. It does not take that back for the sake of one line."""
        self._card_shown = True
        if not (self._card_slid and 0 < self._card_height - height < 3 * UNIT):
            self._card_height = height
        self._panels.append(card := self._between.inset().cut_bottom(self._card_height))
        return card.centered(width, card.height)

    def _player_acted(self, ui: Ui) -> bool:
        """Something has taken this pass's event. A pause does not count: it may be in order to read."""
        return self._event is not None and ui.event is None and not self._event.is_key(keys.PAUSE)
