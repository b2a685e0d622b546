"""What can be wrong with a level."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from smartrockets.errors import InputError, printable

Place = tuple[str | int, ...]
"""A field's path in the file, such as ("obstacles", 3, "radius")."""


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str
    severity: Literal["invalid", "unwinnable", "warning"] = "invalid"

    def __str__(self) -> str:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part:.60}" for part in self.place)
        return printable(f"{path.removeprefix('.')}: {self.message}" if path else self.message)


class LevelError(InputError):
    """A level cannot be found, read or flown. `problems` lists every reason."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source, self.problems = source, tuple(problems)
        super().__init__(source, self.problems)

    def __str__(self) -> str:
        return "\n".join(f"{printable(self.source)}: {problem}" for problem in self.problems)
