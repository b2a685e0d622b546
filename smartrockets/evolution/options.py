"""Settings that describe themselves: one declaration feeds the flags, the menu and the level format."""

import numbers
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal, InvalidOperation
from functools import cache
from typing import Any, Literal, Self

from smartrockets.errors import InputError, suggestion
from smartrockets.evolution.registry import Registry

_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH_WORDS |= {"off": False, "false": False, "no": False, "0": False}


def setting_name(text: str) -> str:
    return text.strip().lower().replace("-", "_").replace(" ", "_")


@dataclass(frozen=True)
class Option:
    """The kind, range and explanation of one setting."""

    kind: Literal["switch", "choice", "count", "number", "share", "text"]
    label: str
    help: str
    low: float = 0
    high: float = 1
    choices: Collection[str] = ()
    """Names, or the Registry that holds them."""
    needs: tuple[str, str] | None = None
    """Another setting and the value that it must have for this one to matter."""

    def parse(self, value: object) -> Any:
        """The value as a person typed it, checked and in its proper type."""
        if self.kind == "switch":
            if (word := setting_name(str(value))) not in _SWITCH_WORDS:
                raise InputError(f"found {value!r:.40}; expected on or off")
            return _SWITCH_WORDS[word]
        if self.kind == "text":
            return str(value or "")
        if self.kind == "choice":
            if (word := setting_name(str(value))) not in self.choices:
                more = " (a plug-in's needs --plugin)" if isinstance(self.choices, Registry) else ""
                raise InputError(f"found {value!r:.40}; {suggestion(word, self.choices)}{more}")
            return word
        number = self._number(value)
        if number is None or not self.low <= number <= self.high or (self.kind == "count" and number % 1):
            raise InputError(f"found {value!r:.40}; expected {self.expectation}")
        return int(number) if self.kind == "count" else number

    def _number(self, value: object) -> float | None:
        text = str(value).strip()
        if self.kind == "share" and text.lower() in ("off", "false"):
            return 0.0
        if not isinstance(value, str | numbers.Real):
            return None
        percent = self.kind == "share" and text.endswith("%")
        try:
            # Decimal, so that 0.7% and 0.007 are the very same float and give the same run.
            return float(Decimal(text[:-1]).scaleb(-2) if percent else Decimal(text))
        except (InvalidOperation, ArithmeticError, ValueError):
            return None

    @property
    def expectation(self) -> str:
        if self.kind == "share":
            return "a share from 0 to 1 such as 0.05, or a percentage such as 5%"
        kind = "a whole number" if self.kind == "count" else "a number"
        return f"{kind} from {self.low:,} to {self.high:,}"

    def show(self, value: Any) -> str:
        if self.kind == "switch":
            return "on" if value else "off"
        if self.kind == "text":
            return value.partition("\n")[0] or "none"
        if self.kind == "share":
            return f"{value * 100:.4g}%"
        return f"{value:.6g}" if self.kind == "number" else str(value).replace("_", " ")

    def declare(self, default: Any) -> Any:
        """A dataclass field that carries this option."""
        return field(default=default, metadata={"option": self})


@dataclass(frozen=True)
class Options:
    """Base of every settings class. Values are checked when an instance is made."""

    def __post_init__(self) -> None:
        for name in self.options():
            object.__setattr__(self, name, self.parse(name, getattr(self, name)))

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        """Each setting's option. A subclass may give a setting a new default and keep its option."""
        bases = [base for base in reversed(cls.__mro__) if issubclass(base, Options)]
        return {f.name: f.metadata["option"] for base in bases for f in fields(base) if f.metadata}

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        return {}

    @classmethod
    def parse(cls, name: str, value: object) -> Any:
        if name not in cls.options():
            raise InputError(f"unknown setting {name!r:.40}; {suggestion(name, cls.options())}")
        try:
            return cls.options()[name].parse(value)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    @classmethod
    def preset(cls, name: object) -> Self:
        if (key := setting_name(str(name))) not in cls.presets():
            raise InputError(f"unknown preset {name!r:.40}; {suggestion(key, cls.presets())}")
        return cls.presets()[key]

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with some settings changed. A `preset` among them first replaces all the others."""
        changes = dict(changes)
        base = self.preset(changes.pop("preset")) if "preset" in changes else self
        return replace(base, **{name: self.parse(name, value) for name, value in changes.items()})

    def idle(self, name: str) -> str:
        """Why a setting makes no difference as the others stand, if it does not."""
        needs = self.options()[name].needs
        if needs and getattr(self, needs[0]) != needs[1]:
            return f"Only used with {needs[0]} set to {needs[1]}."
        return ""

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.options()}

    def differences(self, other: Self) -> dict[str, Any]:
        """The values of this one that the other does not share."""
        return {name: value for name, value in self.values().items() if value != getattr(other, name)}

    def describe(self, other: Self) -> str:
        """What sets this one apart from the other, in words."""
        options = self.options()
        changes = self.differences(other).items()
        return ", ".join(f"{options[name].label.lower()} {options[name].show(v)}" for name, v in changes)
