"""What the window remembers: sound, music, motion, the demos' phrase and board, and chosen settings."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from smartrockets.demos.board import Cell
from smartrockets.demos.text import DEFAULT_PHRASE
from smartrockets.errors import InputError
from smartrockets.evolution.options import Options
from smartrockets.files import data_folder
from smartrockets.path_text import PathText
from smartrockets.store.versioned import VERSION, SharedFile

AnySettings = TypeVar("AnySettings", bound=Options)


class DotsBoard(BaseModel, frozen=True):
    goal: Cell
    walls: frozenset[Cell]
    drawing: frozenset[Cell]
    """The walls that the player last drew, kept while ready-made ones stand in their place."""


class Choices(BaseModel):
    version: int = VERSION
    sound: bool = True
    music: bool = True
    reduced_motion: bool = False
    all_controls: bool = False
    """The first lessons show them all, too."""
    last_level: PathText = ""
    phrase: str = DEFAULT_PHRASE
    dots: DotsBoard | None = None
    settings: dict[str, dict[str, Any]] = {}
    """For each level or demo, only what differs from its own settings."""


class Preferences:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._file = SharedFile(data_folder() / "preferences.json", Choices, warn)

    @property
    def choices(self) -> Choices:
        """To read. A change goes through `set` or `remember`, which save it."""
        return self._file.value

    @property
    def reduced_motion(self) -> bool:
        """The one choice that everything that moves must ask for."""
        return self.choices.reduced_motion

    def set(
        self,
        name: Literal["sound", "music", "reduced_motion", "all_controls", "last_level", "phrase", "dots"],
        value: object,
    ) -> None:
        if value != getattr(self.choices, name):
            self._file.update(lambda choices: setattr(choices, name, value))

    def recall(self, key: str, own: AnySettings) -> AnySettings:
        try:
            return own.changed(self.choices.settings.get(key, {}))
        except InputError as error:
            self._warn(f"The remembered settings are ignored: {error}")
            return own

    def remember(self, key: str, settings: AnySettings, own: AnySettings) -> None:
        if (changes := settings.differences(own)) != self.choices.settings.get(key, {}):
            self._file.update(lambda choices: choices.settings.update({key: changes}))
