"""All that can be done to a run. With its level and its seed, these are enough to grow it again."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field, PlainSerializer, PlainValidator

from smartrockets.settings import MAX_GENES, Settings

Place = Annotated[int, Field(ge=0, lt=2**63)]
Gene = tuple[float, float, float]


def _settings(value: Any) -> Settings:
    return value if isinstance(value, Settings) else Settings().changed(value)


class _Change(BaseModel, frozen=True, defer_build=True, allow_inf_nan=False):
    after: Place
    """How many generations had flown."""


class NewSettings(_Change, frozen=True):
    type: Literal["settings"] = "settings"
    settings: Annotated[Settings, PlainValidator(_settings), PlainSerializer(lambda each: each.values())]


class Adoption(_Change, frozen=True):
    type: Literal["adopt"] = "adopt"
    genome: tuple[Gene, ...] = Field(min_length=1, max_length=MAX_GENES)
    mark: ClassVar[str] = "your flight added"


class Unrecorded(_Change, frozen=True):
    """Something of which too little is kept to do it again."""

    type: Literal["unrecorded"] = "unrecorded"
    what: Literal["level", "flight"]
    """The level was changed; or, in a file of version 1, a player's flight was added."""

    @property
    def mark(self) -> str:
        return "its level was changed" if self.what == "level" else "a flight was added that is not recorded"

    @property
    def reason(self) -> str:
        return f"it cannot be grown again: {self.mark}"


class Pick(_Change, frozen=True):
    type: Literal["pick"] = "pick"
    parents: tuple[Place, Place]
    mark: ClassVar[str] = "two parents picked"


class Cull(_Change, frozen=True):
    type: Literal["cull"] = "cull"
    rockets: tuple[Place, ...]
    mark: ClassVar[str] = "rockets culled"


class Bend(_Change, frozen=True):
    type: Literal["bend"] = "bend"
    rocket: Place
    gene: Place
    thrust: tuple[float, float]
    mark: ClassVar[str] = "a gene bent"


Move = Pick | Cull | Bend
Change = Annotated[NewSettings | Adoption | Unrecorded | Move, Field(discriminator="type")]


def settings_flown(changes: Sequence[Change], generation: int) -> Iterator[Settings]:
    """The new settings under which a generation has flown or a move was made, by the given generation."""
    for change, following in zip_longest(changes, changes[1:]):
        until = following.after if following else generation
        if isinstance(change, NewSettings) and (
            until > change.after or isinstance(following, Move | Adoption)
        ):
            yield change.settings
