"""What can be wrong with a level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from smartrockets.errors import InputError, printable
from smartrockets.level.values import MAX_NAME, Point, value_of

Severity = Literal["invalid", "unwinnable", "warning"]
Place = tuple[str | int, ...]
"""A field's path in the file, such as ("obstacles", 3, "radius")."""


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str
    severity: Severity = "invalid"
    name: str = ""
    """Of the obstacle or key at fault, where it has one."""

    def __str__(self) -> str:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part:.60}" for part in self.place)
        if self.name:
            path += f' ("{self.name[:MAX_NAME]}")'
        return printable(f"{path.removeprefix('.')}: {self.message}" if path else self.message)


def point_text(point: Point) -> str:
    return f"({point[0]:g}, {point[1]:g})"


def with_names(problems: Iterable[Problem], level_data: Mapping[str, Any]) -> list[Problem]:
    """The problems, each with the name of its obstacle or key. The level may be parsed or as in its file."""
    named = []
    for problem in problems:
        match problem.place:
            case ("obstacles" | "keys" as group, int(index), *_):
                name = value_of(level_data[group][index], "name")
            case _:
                name = None
        named.append(replace(problem, name=name) if isinstance(name, str) else problem)
    return named


class LevelError(InputError):
    """A level cannot be found, read or flown. `problems` lists every reason."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source, self.problems = source, tuple(problems)
        super().__init__(source, self.problems)

    @classmethod
    def saying(cls, source: object, message: str) -> "LevelError":
        """For one problem, with the file as a whole."""
        return cls(str(source), [Problem((), message)])

    def __str__(self) -> str:
        return "\n".join(f"{printable(self.source)}: {problem}" for problem in self.problems)
