"""A screen with runs of its own, which end when it closes."""

from typing import Any

from smartrockets.game.background_run import BackgroundRun
from smartrockets.ui.navigator import Screen


class RunningScreen(Screen):
    def drive(self, *backgrounds: BackgroundRun[Any]) -> None:
        """Show these in place of the ones before."""
        self.close()
        self.controls.drive(*backgrounds)

    def update(self, seconds: float) -> None:
        self.controls.update(seconds)

    def close(self) -> None:
        for background in self.controls.backgrounds:
            background.close()
