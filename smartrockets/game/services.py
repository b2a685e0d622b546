"""What all the screens and sessions of one open game share."""

from pathlib import Path

from smartrockets.files import tidy_data_folder
from smartrockets.game.catalog import Catalog
from smartrockets.game.jobs import Jobs
from smartrockets.game.notices import Notices
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.plugin_reloading import PluginReloader
from smartrockets.game.progress import Progress
from smartrockets.level.sources import find_source
from smartrockets.store.preferences import Preferences
from smartrockets.training.launching import Launch


class Services:
    def __init__(self) -> None:
        tidy_data_folder()
        self.notices = Notices()
        self.jobs = Jobs(self.notices)
        self.preferences = Preferences(self.notices.warn)
        self.progress = Progress(self.notices.warn)
        self.catalog = Catalog(self.progress)
        self.plugins = PluginReloader(self.notices)
        self.roster = Roster(self.notices.warn)
        self.lost_launches: dict[str, Launch] = {}
        """Of the missions that the player left after a loss, by progress key."""

    @property
    def last_level(self) -> Path | None:
        """The level played last, wherever the game is installed now."""
        return find_source(self.preferences.choices.last_level, Path())
