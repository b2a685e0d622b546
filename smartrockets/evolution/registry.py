"""Named parts to choose from. A setting reads its registry each time, so a part may be added at any time."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Generic, TypeVar

Part = TypeVar("Part")


class Registry(Generic[Part]):
    """A part may be given as "module:name". It is then imported when it is first used."""

    def __init__(self, **parts: Part | str) -> None:
        self.parts = parts
        self.missing: dict[str, Part] = {}
        """Stand-ins for parts that a file names. They are accepted, but not offered."""

    def __getitem__(self, name: str) -> Part:
        part = self.parts[name] if name in self.parts else self.missing[name]
        if isinstance(part, str):
            part = self.parts[name] = resolve_name(part)
        return part

    def __iter__(self) -> Iterator[str]:
        return iter(self.parts)

    def __contains__(self, name: object) -> bool:
        return name in self.parts or name in self.missing

    def __len__(self) -> int:
        return len(self.parts)
