"""A screen with runs of its own, which end when it closes."""

from typing import Any

from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.ui.navigator import Navigator, Screen


class RunningScreen(Screen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.controls = PlaybackControls()

    def drive(self, *backgrounds: BackgroundRun[Any]) -> None:
        """Show these in place of the ones before."""
        self.close()
        self.controls.drive(*backgrounds)

    @property
    def fast_forwarding(self) -> bool:
        return self.controls.fast_forward is not None

    def update(self, seconds: float) -> None:
        self.controls.update(seconds)

    def interrupted(self) -> None:
        self.controls.stop_fast_forward()

    def close(self) -> None:
        for background in self.controls.backgrounds:
            background.close()
