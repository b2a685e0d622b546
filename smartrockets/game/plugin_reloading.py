"""Runs a plug-in's file again when it is saved."""

from smartrockets.game.notices import Notices
from smartrockets.game.watcher import Watcher
from smartrockets.plugins import files


class PluginReloader:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._watchers = [Watcher(path) for path in files.loaded]

    def update(self, seconds: float) -> None:
        for watcher in self._watchers:
            if watcher.poll(seconds):
                with self._notices.reporting():
                    files.load_plugin(watcher.path)
                    self._notices.tell(f"Reloaded {watcher.path.name}. It acts from the next generation.")
