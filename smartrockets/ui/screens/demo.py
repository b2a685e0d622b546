"""The screen that hosts a demo: the same menu, charts and speed controls as the rockets have."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from smartrockets.demos.demo import Demo
from smartrockets.picture import theme
from smartrockets.picture.theme import Color
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.charts import history_charts
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.running import RunningScreen
from smartrockets.ui.session.lane import Lane
from smartrockets.ui.widgets.buttons import HEIGHT, choice
from smartrockets.ui.widgets.chart import Chart

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

AnyDemo = TypeVar("AnyDemo", bound=Demo[Any])


def demo_lane(make: Callable[[], AnyDemo], steps: float, last: int | None = None) -> Lane[AnyDemo]:
    """Each generation is shown for so many sixtieths of a second, up to the `last`."""
    return Lane(
        make,
        lambda run: steps,
        solved=lambda run: run.solved,
        finished=lambda run: run.finished or run.generation == last,
    )


class DemoScreen(RunningScreen, Generic[AnyDemo]):
    """A demo fills in its name, its charts, and the methods from `defaults` to `stats`."""

    name: str
    charts: Sequence[Chart]
    own_settings: Sequence[str] = ()
    steps_shown: float
    until = "Until arrival"

    def __init__(self, go: Navigator, run: AnyDemo, generations: int | None, recall: bool) -> None:
        super().__init__(go)
        self._generations, self.seed = generations, run.seed
        self.settings = self.app.preferences.recall(self.name, self.defaults()) if recall else run.settings
        self._menu, self._tab = SettingsMenu("the defaults"), 0
        self.restart(run.seed)

    def defaults(self) -> Any:
        raise NotImplementedError

    def fresh(self, settings: Any, seed: int) -> AnyDemo:
        raise NotImplementedError

    def picture(self, ui: Ui, layout: frame.Layout, run: AnyDemo | None) -> None:
        """Fill the stage and the banner."""
        raise NotImplementedError

    def stats(self, run: AnyDemo) -> list[tuple[str, str, Color]]:
        raise NotImplementedError

    def goals(self, run: AnyDemo) -> dict[str, tuple[float, str]]:
        return {}

    def restart(self, seed: int) -> None:
        self.seed, run = seed, self.fresh(self.settings, seed)
        self.lane = demo_lane(lambda: run, self.steps_shown, self._generations)
        self.drive(self.lane)

    def choose(self, settings: Any) -> None:
        self.settings = settings
        self.lane.change(lambda run: run.change(settings=settings))
        self.app.preferences.remember(self.name, settings, self.defaults())

    def show(self, ui: Ui, area: Rect) -> None:
        layout, run = frame.Layout.of(area), self.lane.run
        frame.back_button(ui, layout.header, self.go)
        frame.help_button(ui, layout.actions, self.go)
        stats = [
            ("Generation", f"{run.generation:,}" if run else "", theme.TEXT),
            ("Seed", str(self.seed), theme.MUTED),
        ]
        frame.heading(ui, layout.header, self.name.capitalize(), stats + (self.stats(run) if run else []))
        self.picture(ui, layout, run)
        tabs = layout.side.cut_top(HEIGHT, frame.GAP)
        picked = choice(
            ui, tabs, "Tab", ("Charts", "Settings"), self._tab, (keys.CHARTS, keys.SETTINGS), theme.BODY
        )
        self._tab = self._tab if picked is None else picked
        if self._tab == 0 and run:
            history_charts(ui, layout.side, self.charts, run.history, self.goals(run), run.history.marks)
        elif self._tab:
            titles = ("Improvements", "The algorithm") if self.own_settings else ("", "")
            if new := self._menu.show(
                ui, layout.side, self.settings, self.defaults(), self.own_settings, titles
            ):
                self.choose(new)
        frame.run_controls(ui, layout.controls, self.transport, self.seed, self.restart, self.until)
