"""A small picture of a level file."""

from pathlib import Path

from smartrockets.level import Level, LevelError
from smartrockets.level.reader import read_level
from smartrockets.level.sources import progress_key
from smartrockets.picture import theme
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect


class Thumbnail:
    """A file that does not load shows why, and harms nothing else."""

    def __init__(self, path: Path) -> None:
        self.path, self._stage = path, Stage()
        self.level: Level | None = None
        self.name, self.key, self.error = path.stem, "", ""
        self.drawn = False
        try:
            self.level = read_level(path)
            self.name, self.key = self.level.name or path.stem, progress_key(self.level, path)
        except LevelError as error:
            self.error = str(error.problems[0])

    def show(self, ui: Ui, rect: Rect, *, wait: bool = False) -> None:
        """A first drawing is slow, so a page has its pictures `wait` and draws one a frame."""
        self.drawn |= ui.paint.on and not wait
        if self.level is None or wait:
            ui.paint.box(rect, theme.SPACE, 0)
            ui.paint.paragraph(rect.inset(theme.UNIT), self.error, theme.BAD, theme.SMALL, anchor=0.5)
        else:
            with self._stage.showing(ui, rect, self.level, calm=True):
                pass
