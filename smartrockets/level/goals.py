"""What a rocket flies to: checkpoints, keys and the target."""

from pydantic import Field, field_validator

from smartrockets.level.outline import Outline, disc_outline
from smartrockets.level.values import MAX_NAME, Length, Part, Point


class Goal(Part):
    """A circle that the hull must touch."""

    center: Point
    radius: Length

    def outline(self) -> Outline:
        return disc_outline(self.center, self.radius)


class Checkpoint(Goal):
    """Checkpoints must be touched in order. Until then, the target is not there."""

    radius: Length = 30


class Key(Goal):
    """A rocket that has touched a key passes through the doors of its name."""

    radius: Length = 14
    name: str = Field(max_length=MAX_NAME, description='What its doors give as their "door".')

    @field_validator("name")
    @classmethod
    def _not_blank(cls, name: str) -> str:
        if not name.strip():
            raise ValueError('a key needs a name for its doors to use, such as "red"')
        return name


class Target(Goal):
    radius: Length = 24
    max_speed: Length | None = Field(default=None, description="A touch at more px/s than this is a crash.")
