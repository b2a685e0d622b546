"""What every screen has."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class Screen:
    guide = ""
    """A few sentences for the help overlay."""

    def __init__(self, go: Navigator) -> None:
        self.go, self.app = go, go.app

    @property
    def hurried(self) -> bool:
        """Generations are being rushed, so frames matter less."""
        return False

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def show(self, ui: Ui, area: Rect) -> None:
        """Place the panels, and act on what the player does to them."""
        raise NotImplementedError

    def may_leave(self, leave: Callable[[], None]) -> None:
        """Call `leave`, now or once the player has agreed."""
        leave()

    def covered(self) -> None:
        """Another screen has opened on top of this one."""

    def uncovered(self) -> None:
        """That screen has closed."""

    def close(self) -> None:
        """Save and stop."""
