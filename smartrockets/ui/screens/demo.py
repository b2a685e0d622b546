"""The screen that hosts a demo: the same menu, charts and speed controls as the rockets have."""

from collections.abc import Sequence
from typing import Any, Generic

from smartrockets.game.problems import AnyDemo, demo_in_background
from smartrockets.picture import theme
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import Layout
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.charts import history_charts
from smartrockets.ui.panels.playback import run_controls
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import tabs
from smartrockets.ui.widgets.chart import Chart
from smartrockets.ui.widgets.headings import Stat, heading

_TABS = {"Charts": keys.CHARTS, "Settings": keys.SETTINGS}


class DemoScreen(Screen, Generic[AnyDemo]):
    """A demo fills in its name, charts and the methods from `defaults` to `stats`, then calls `restart`."""

    name: str
    """Its settings are stored under this."""
    title: str
    charts: Sequence[Chart]
    own_settings: Sequence[str] = ()
    hidden_settings: Sequence[str] = ()
    steps_shown: float
    until = "Until arrival", keys.UNTIL.help

    def __init__(self, navigator: Navigator, run: AnyDemo, generations: int | None, recall: bool) -> None:
        """With `recall`, what the player last chose takes the place of the run's own settings."""
        super().__init__(navigator)
        self._generations, self.seed = generations, run.seed
        self.settings = self.preferences.recall(self.name, self.defaults()) if recall else run.settings
        self._menu, self._tab = SettingsMenu("the defaults", self.hidden_settings), "Charts"

    def defaults(self) -> Any:
        raise NotImplementedError

    def fresh(self, settings: Any, seed: int) -> AnyDemo:
        raise NotImplementedError

    def picture(self, ui: Ui, layout: Layout, run: AnyDemo | None) -> None:
        """Fill the stage and the banner."""
        raise NotImplementedError

    def stats(self, run: AnyDemo) -> list[Stat]:
        raise NotImplementedError

    def goals(self, run: AnyDemo) -> dict[str, tuple[float, str]]:
        return {}

    def restart(self, seed: int) -> None:
        self.seed, run = seed, self.fresh(self.settings, seed)
        self.background = demo_in_background(lambda: run, self.steps_shown, self._generations)
        self.drive(self.background)

    def choose(self, settings: Any) -> None:
        self.settings = settings
        self.background.change_later(lambda run: run.change(settings=settings))
        self.preferences.remember(self.name, settings, self.defaults())

    def show(self, ui: Ui, area: Rect) -> None:
        layout, run = Layout.of(area), self.background.run
        self.back_and_help(ui, layout.header, layout.actions)
        stats = [
            ("Generation", f"{run.generation:,}" if run else "", theme.TEXT),
            ("Random seed", str(self.seed), theme.MUTED),
        ]
        heading(ui, layout.header, self.title, stats + (self.stats(run) if run else []))
        self.picture(ui, layout, run)
        self._tab = tabs(ui, layout.side, _TABS, self._tab)
        if self._tab == "Charts" and run:
            history_charts(ui, layout.side, self.charts, run.history, self.goals(run), run.history.marks)
        elif self._tab == "Settings":
            titles = ("Improvements", "The algorithm") if self.own_settings else ("", "")
            new = self._menu.show(ui, layout.side, self.settings, self.defaults(), self.own_settings, titles)
            if new:
                self.choose(new)
        run_controls(ui, layout.controls, self.controls, self.seed, self.restart, self.until)
