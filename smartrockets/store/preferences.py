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


class _Choices(BaseModel):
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
        self._file = SharedFile(data_folder() / "preferences.json", _Choices, warn)

    @property
    def sound(self) -> bool:
        return self._file.value.sound

    @property
    def music(self) -> bool:
        return self._file.value.music

    @property
    def reduced_motion(self) -> bool:
        return self._file.value.reduced_motion

    @property
    def all_controls(self) -> bool:
        return self._file.value.all_controls

    @property
    def last_level(self) -> str:
        return self._file.value.last_level

    @property
    def phrase(self) -> str:
        return self._file.value.phrase

    @property
    def dots(self) -> DotsBoard | None:
        return self._file.value.dots

    def set(
        self,
        name: Literal["sound", "music", "reduced_motion", "all_controls", "last_level", "phrase", "dots"],
        value: object,
    ) -> None:
        if value != getattr(self, name):
            self._file.update(lambda choices: setattr(choices, name, value))

    def recall(self, key: str, own: AnySettings) -> AnySettings:
        try:
            return own.changed(self._file.value.settings.get(key, {}))
        except InputError as error:
            self._warn(f"The remembered settings are ignored: {error}")
            return own

    def remember(self, key: str, settings: AnySettings, own: AnySettings) -> None:
        if (changes := settings.differences(own)) != self._file.value.settings.get(key, {}):
            self._file.update(lambda choices: choices.settings.update({key: changes}))
