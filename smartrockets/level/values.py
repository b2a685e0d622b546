"""The building blocks of the level format, and its limits."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

MAX_BYTES = 2 * 1024 * 1024
MAX_OBSTACLES = 5_000
MAX_POINTS = 50_000
MAX_GRID_SIDE = 1_000
MAX_CELLS = 1_000_000
MAX_FIELDS = 200
MAX_CHECKPOINTS = 100
MAX_KEYS = 16
MAX_SIDE = 10_000
MAX_FLIGHT_TIME = 120
MAX_COORDINATE = 100_000
MAX_FORCE = 100_000
MAX_SPIN = 3_600
MAX_SWING = 720
MAX_NAME = 100
MAX_BUDGET = 100_000


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"found {str(value).lower()}; expected a number")
    return value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def lower_keys(data: dict[Any, Any]) -> dict[Any, Any]:
    return {_lower(key): value for key, value in data.items()}


Numeric = BeforeValidator(_not_a_switch)
AnyCase = BeforeValidator(_lower)
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE), Numeric]
Length = Annotated[float, Field(gt=0, le=MAX_COORDINATE), Numeric]
Force = Annotated[float, Field(ge=-MAX_FORCE, le=MAX_FORCE), Numeric]
Point = tuple[Coordinate, Coordinate]
Size = tuple[Length, Length]


class Part(BaseModel):
    """An immutable part of a level, whose keys may be typed in any letter case."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
        serialize_by_alias=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: _lower(value) if key == "type" else value for key, value in lower_keys(data).items()}


def value_of(part: Any, key: str) -> Any:
    """One value of a part, whether it is parsed yet or not; None where it has none."""
    if isinstance(part, dict):
        return next((value for name, value in part.items() if _lower(name) == key), None)
    return getattr(part, key, None)


def type_of(part: Any) -> str | None:
    kind = value_of(part, "type")
    return None if kind is None else str(_lower(kind))
