"""Paths in stored JSON. On Linux a file's name may hold bytes that are not UTF-8, which JSON cannot."""

import re
from typing import Annotated

from pydantic import AfterValidator, PlainSerializer

# Python holds such a byte as a lone surrogate. It is stored as NUL, which no path has, and four hex digits.


def _escaped(text: str) -> str:
    return re.sub("[\ud800-\udfff]", lambda found: f"\0{ord(found[0]):x}", text)


def _unescaped(text: str) -> str:
    return re.sub("\0(d[89a-f][0-9a-f]{2})", lambda found: chr(int(found[1], 16)), text)


PathText = Annotated[str, AfterValidator(_unescaped), PlainSerializer(_escaped)]
"""The type for any field of a stored document that holds a path, or part of one."""
