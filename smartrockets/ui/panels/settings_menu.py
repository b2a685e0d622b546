"""The settings menu, built from any settings class's own declarations."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from smartrockets.evolution.options import Option, Options
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import WHO_FLIES
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.panels.pilots.picker import PilotPicker
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import Look, button, choice, switch
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import scrolling
from smartrockets.ui.widgets.slider import slider

AnySettings = TypeVar("AnySettings", bound=Options)
_CHOICES_A_ROW = 4

_LEADING = "controller", "pilot"
_PRESET_TIPS = {
    "classic": "The textbook algorithm",
    "big": "A big population: 2,000 rockets",
    "wild": "High mutation with high elitism",
    "pathfinder": "Route fitness, regrow, niches and refinement",
    "improved": "All three improvements, and less mutation",
}
_MEANINGS = {
    ("selection", "roulette"): "Any may be a parent; the fitter, the likelier.",
    ("selection", "tournament"): "Each parent is the best of a few, drawn by lot.",
    ("selection", "best"): "Only the best few become parents.",
    ("crossover", "per_gene"): "Each gene comes from either parent.",
    ("crossover", "one_point"): "One parent's start, and the other's ending.",
    ("crossover", "none"): "A child is a copy of one parent.",
    ("mutation_kind", "replace"): "A mutated gene is wholly new.",
    ("mutation_kind", "nudge"): "A mutated gene changes only a little.",
}
"""Of a choice, by its setting and its name."""


@cache
def _stops(option: Option) -> list[float]:
    """A slider's values: round numbers, evenly spread on a log scale."""
    rounds = [
        round(digit * 10.0**power, 6) for power in range(-3, 5) for digit in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    ]
    lowest = 8 if option.low == 0 and option.kind == "count" else 0
    inner = {
        v
        for v in rounds
        if max(option.low, lowest) <= v < option.high and (option.kind != "count" or v % 1 == 0)
    }
    return sorted(inner | {option.low, option.high})


class SettingsMenu:
    def __init__(self, baseline: str, hidden: Sequence[str] = ()) -> None:
        """`baseline` names what the settings are compared with."""
        self._baseline, self._hidden = baseline, hidden
        self._last_rates: dict[str, float] = {}
        self._pilots = PilotPicker()

    def show(
        self,
        ui: Ui,
        rect: Rect,
        settings: AnySettings,
        own: AnySettings,
        first: Sequence[str] = (),
        titles: tuple[str, str] = ("", ""),
        *,
        only_first: bool = False,
        under_way: bool = True,
    ) -> AnySettings | None:
        """Returns new settings where the player changed any. `own` is what Reset goes back to."""
        area, changes = rect.inset(), dict[str, Any]()
        footer, differences = area.cut_bottom(3.5 * UNIT, UNIT), len(settings.differences(own))
        if button(ui, footer.cut_right(72, UNIT), "Reset", enabled=differences > 0, size=theme.SMALL):
            changes = own.values()
        if differences:
            ui.paint.text(footer, f"{differences} changed from {self._baseline}", theme.WARNING, theme.SMALL)
        elif under_way:
            ui.paint.text(footer, "Changes apply from the next generation", theme.FAINT, theme.SMALL)
        rest = [name for name in settings.options() if name not in (*first, *self._hidden)]
        rest.sort(key=lambda name: name not in _LEADING)
        view = area.inset(UNIT / 2).cut_left(area.width - 2.5 * UNIT)
        with scrolling(ui, view, "settings") as rows:
            for title, names in zip(titles, [first] if only_first else [first, rest]):
                if title and names:
                    caption(ui, rows, title)
                if names is rest:  # a preset is no answer to a lesson, so it comes after the lesson's own
                    changes = _preset(ui, rows, settings) or changes
                for name in names:
                    if (value := self._row(ui, rows, name, settings, own)) is not None:
                        changes = {name: value}
        new = settings.changed(changes) if changes else settings
        return None if new == settings else new

    def flipped(self, name: str, settings: Options, own: Options) -> float:
        """A rate switched off, or back on: to its last value, or else to the level's or the game's own."""
        if value := getattr(settings, name):
            self._last_rates[name] = value
            return 0
        return float(self._last_rates.get(name) or getattr(own, name) or getattr(type(own), name))

    def _row(self, ui: Ui, rows: Rect, name: str, settings: Options, own: Options) -> Any:
        option, value, usual = settings.options()[name], getattr(settings, name), getattr(own, name)
        if option.needs and getattr(settings, option.needs[0]) != option.needs[1]:
            return None
        if option.kind == "choice" and list(option.choices) == [value]:
            return None
        line = rows.cut_top(3.25 * UNIT)
        chosen: Any = None
        box = line.cut_right(76, UNIT) if option.kind in ("share", "count", "number") else None
        if value != usual:
            text = f"was {option.show(usual)}"
            cell = line.cut_right(ui.paint.width(text, theme.SMALL))
            ui.paint.text(cell, text, theme.WARNING, theme.SMALL, RIGHT)
        if option.kind == "switch":
            if switch(ui, line, option.label, value):
                chosen = not value
        elif option.kind == "share":
            if switch(ui, line, option.label, value > 0):
                chosen = self.flipped(name, settings, own)
        else:
            ui.paint.text(line, option.label)
        if option.kind == "choice":
            chosen = _choice(ui, rows, option, value)
        elif option.kind == "text":
            chosen = self._pilots.setting(ui, rows.cut_top(3.5 * UNIT, 2), value)
        elif box and (number := _number(ui, box, rows.cut_top(2.25 * UNIT), option, value)) is not None:
            chosen = number
        idle, below = settings.idle(name), rows.cut_top(2 * UNIT, 1.25 * UNIT)
        ui.paint.text(
            below, idle or _MEANINGS.get((name, value), option.help), theme.FAINT if idle else theme.MUTED, 12
        )
        return chosen


def _preset(ui: Ui, rows: Rect, settings: Options) -> dict[str, Any] | None:
    """The changes for the one that was clicked. It leaves alone who flies."""
    if not (presets := type(settings).presets()):
        return None
    cells, chosen = rows.cut_top(3.5 * UNIT, UNIT).columns(len(presets), 2), None
    flown_by = {name: value for name, value in settings.values().items() if name in WHO_FLIES}
    for cell, (name, preset) in zip(cells, presets.items()):
        look: Look = "on" if preset.changed(flown_by) == settings else "flat"
        if button(ui, cell, name.capitalize(), look=look, tip=_PRESET_TIPS.get(name, ""), size=theme.SMALL):
            chosen = {"preset": name, **flown_by}
    return chosen


def _choice(ui: Ui, rows: Rect, option: Option, value: str) -> str | None:
    """Plug-ins may add many choices, and a saved run may use one that is not loaded."""
    names, chosen = list(dict.fromkeys([*option.choices, value])), None
    for first in range(0, len(names), _CHOICES_A_ROW):
        some = {option.show(name): name for name in names[first : first + _CHOICES_A_ROW]}
        if picked := choice(ui, rows.cut_top(3.25 * UNIT, 2), option.label, list(some), option.show(value)):
            chosen = some[picked]
    return chosen


def _number(ui: Ui, box: Rect, track: Rect, option: Option, value: float) -> Any:
    """A value to type, and a slider that sets it on release."""
    stops, name = _stops(option), f"{option.label} slider"
    nearest = min(range(len(stops)), key=lambda index: abs(stops[index] - value))
    stop, settled = slider(ui, track, name, nearest, len(stops), dim=not value)
    shown = stops[stop] if ui.grabbed == name else value
    if shown == 0 and option.kind != "share":
        text = "auto"
    else:
        text = option.show(int(shown) if option.kind == "count" else shown)
    typed = field(ui, box, f"{option.label} value", text, RIGHT)
    if typed is None:
        return stops[stop] if settled else None
    # The field shows a percentage, so that is what a bare number in it means.
    return typed.strip().removesuffix("%") + "%" if option.kind == "share" else typed.replace("auto", "0")
