"""The text demo."""

from smartrockets.demos.text import TextRun, TextSettings, checked_phrase, settings_for
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import Layout
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.charts import DIVERSITY, LETTERS
from smartrockets.ui.panels.phrase import phrase_panel
from smartrockets.ui.screens.demo import DemoScreen
from smartrockets.ui.screens.text_vs_rockets import TextVsRocketsScreen
from smartrockets.ui.widgets.banner import banner
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.headings import Stat


class TextScreen(DemoScreen[TextRun]):
    guide = (
        "The same algorithm as the rockets', on a phrase. A gene is one character, and fitness is the share "
        "of characters that match. Click the phrase to type your own, of up to 500 characters."
    )
    name, title, charts, steps_shown = "text", "Evolve a phrase", (LETTERS, DIVERSITY), 6
    until = "Until match", "Run until the phrase is matched"

    def __init__(
        self, navigator: Navigator, run: TextRun, generations: int | None = None, recall: bool = True
    ) -> None:
        self.phrase = run.phrase
        super().__init__(navigator, run, generations, recall)
        self.restart(self.seed)

    def defaults(self) -> TextSettings:
        return settings_for(self.phrase)

    def fresh(self, settings: TextSettings, seed: int) -> TextRun:
        return TextRun(self.phrase, settings, seed)

    def stats(self, run: TextRun) -> list[Stat]:
        right = round(run.best_rank * len(run.phrase))
        return [("Letters right", f"{right} of {len(run.phrase)}", theme.GOOD)]

    def picture(self, ui: Ui, layout: Layout, run: TextRun | None) -> None:
        row = layout.stage.cut_top(4.5 * UNIT, UNIT)
        ui.paint.text(row.cut_left(96), "Your phrase", theme.MUTED)
        if (phrase := field(ui, row, "Phrase", self.phrase)) is not None:
            chosen = self.settings.differences(self.defaults())
            self.phrase = checked_phrase(phrase)
            self.preferences.set("phrase", self.phrase)
            self.settings = self.defaults().changed(chosen)
            self.restart(self.seed)
        phrase_panel(ui, layout.stage, run)
        if button(ui, layout.actions, "Side by side with the rockets", keys.SIDE_BY_SIDE):
            self.navigator.open(TextVsRocketsScreen, self.phrase, self.settings)
        if run and run.solved:
            tried = run.history.rows["population"].sum()
            text = f"Matched in {run.generation:,} generations, after {tried:,} tries."
            odds = f"A guess has one chance in {len(run.alphabet)} to the power {len(run.phrase)}."
            banner(ui, layout.banner, text, odds, theme.GOOD)
        else:
            text = "Each gene is one character. The more are right, the likelier a phrase is to be a parent."
            banner(ui, layout.banner, text, "Click the phrase above to type your own.")
