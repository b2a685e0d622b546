"""The settings menu of a level, which knows what its lesson allows."""

from collections.abc import Callable
from functools import partial

from smartrockets.errors import counted
from smartrockets.game.coach import allowance
from smartrockets.level import Level
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import switch
from smartrockets.ui.widgets.dialog import Answers, Dialog

SWITCHES_WIDTH = 29 * UNIT
_SWITCHES = "elitism", "mutation"

Choose = Callable[[Settings], None]


def leaving_the_lesson(reason: str, label: str, go_ahead: Callable[[], object]) -> Dialog:
    message = f"{reason} If you go ahead, this run earns no more stars. Those that you have won stay."
    return Dialog("Leave the lesson?", message, {label: go_ahead}, cancel="Stay in the lesson", cautious=True)


class LessonMenu:
    def __init__(self, ask: Callable[[Dialog], None]) -> None:
        self._ask, self._menu = ask, SettingsMenu("the level's own")

    def show(
        self,
        ui: Ui,
        rect: Rect,
        level: Level,
        settings: Settings,
        choose: Choose,
        *,
        narrow: bool = False,
        held: bool = False,
    ) -> None:
        """With `narrow`, only the lesson's settings are shown. A `held` run has yet to be launched."""
        titles = ("", "") if level.adjustable is None else (allowance(level), "Changing these earns no stars")
        # In the menu's own order, since the level's might give its answer away.
        lesson = [name for name in settings.options() if name in (level.adjustable or ())]
        only_first = narrow and level.adjustable is not None and not level.forbidden(settings)
        new = self._menu.show(
            ui,
            rect,
            settings,
            level.opening_settings,
            lesson,
            titles,
            only_first=only_first,
            under_way=not held,
        )
        if new is not None:
            self._propose(new, level, settings, choose)

    def switches(self, ui: Ui, row: Rect, level: Level, settings: Settings, choose: Choose) -> None:
        """Elitism and mutation, for where the whole menu is not on show."""
        for cell, name in zip(row.inset(UNIT / 2, 0).columns(len(_SWITCHES)), _SWITCHES):
            option = settings.options()[name]
            tip = settings.idle(name) or option.help
            if switch(ui, cell, option.label, getattr(settings, name) > 0, name=f"Quick {name}", tip=tip):
                rate = self._menu.flipped(name, settings, level.opening_settings)
                self._propose(settings.changed({name: rate}), level, settings, choose)

    def _propose(self, new: Settings, level: Level, settings: Settings, choose: Choose) -> None:
        outside = level.outside_lesson(new)
        if not outside or level.outside_lesson(settings):  # a lesson that is already left is not asked about
            choose(new)
            return
        if level.forbidden(new):
            labels = " or ".join(map(_label, level.forbidden(new)))
            reason = f"This lesson can be won without changing {labels}."
        else:
            reason = f"This lesson allows {counted(level.max_changes or 0, 'change')} at a time."
            if swaps := _swaps(new, level, settings, choose):
                title, undo = "Which will you give up?", "another"
                if len(swaps) == 1:
                    title, undo = "Swap one change for the other?", "the earlier one"
                self._ask(Dialog(title, f"{reason} To make this one, undo {undo}.", swaps))
                return
        self._ask(leaving_the_lesson(reason, "Change it anyway", partial(choose, new)))


def _label(name: str) -> str:
    return Settings.options()[name].label.lower()


def _swaps(new: Settings, level: Level, settings: Settings, choose: Choose) -> Answers:
    """The ways to make room for a change by undoing an earlier one."""
    undone = {name: level.with_own(new, [name]) for name in level.changes_spent(settings)}
    return {
        f"Undo {_label(name)}": partial(choose, swapped)
        for name, swapped in undone.items()
        if not level.outside_lesson(swapped)
    }
