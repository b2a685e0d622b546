"""A screen with runs of its own, which end when it closes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.session.lane import Lane
from smartrockets.ui.session.transport import Transport

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class RunningScreen(Screen):
    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self.transport = Transport()

    def drive(self, *lanes: Lane[Any]) -> None:
        """Show these in place of the ones before."""
        self.close()
        self.transport.replace(*lanes)

    @property
    def hurried(self) -> bool:
        return self.transport.rush is not None

    def update(self, seconds: float) -> None:
        self.transport.update(seconds)

    def covered(self) -> None:
        self.transport.stop_rush()

    def close(self) -> None:
        for lane in self.transport.lanes:
            lane.close()
