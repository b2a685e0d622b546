"""What all the screens and sessions of one open game share."""

from smartrockets.game.jobs import Jobs
from smartrockets.game.notices import Notices
from smartrockets.game.progress import Progress
from smartrockets.store.preferences import Preferences


class Services:
    def __init__(self) -> None:
        self.notices = Notices()
        self.jobs = Jobs(self.notices)
        self.preferences = Preferences(self.notices.warn)
        self.progress = Progress(self.notices.warn)
