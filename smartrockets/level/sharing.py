"""One level as a line of text, to send in a chat."""

import base64
import re
import zlib

from smartrockets.level.model import Level
from smartrockets.level.problems import LevelError
from smartrockets.level.reader import parse_level
from smartrockets.level.values import MAX_BYTES
from smartrockets.level.writer import level_text

SOURCE = "the shared level"
_VERSION = "1"
_LINE = re.compile(r"rockets(\d+)=([A-Za-z0-9+/]*)")
_WRAPPING = re.compile(r"[\s>\u00ad\u200b-\u200d\u2060]+")
"""What mail and chat programs put into a long line: breaks, marks of quotation and invisible hyphens."""
_WORDS = (
    b'"author": "description": "hint": "theme": "gravity": [0, -"rocket": {"fuel": "edges": "bounce", '
    b'"par": {"flights": "time": "settings": {"preset": "pathfinder", "population": "mutation": '
    b'"elitism": "adjustable": ["checkpoints": ["keys": ["door": "max_speed": "fields": [{"type": "wind", '
    b'"force": {"type": "attractor", "strength": {"type": "grid", "cell": "rows": [{"type": "arc", "from": '
    b'"to": "slide": {"by": "swing": "period": "phase": "spin": "pivot": "angle": "surface": "thickness": '
    b'{"type": "polygon", "points": [[{"type": "wall", "points": [[{"type": "circle", "center": ["radius": '
    b'{"type": "rect", "center": [{"version": 1,"name": "size": [1280, 720],"start": [100, 360],'
    b'"target": {"center": [1180, 360]},"flight_time": 8,"obstacles": ['
)
"""The compressor starts out knowing these. They are part of the format: lines already sent need them."""


def share(level: Level) -> str:
    """Base64, none of whose characters a chat takes for formatting, between `rockets1=` and `=`."""
    text = "".join(line.strip() for line in level_text(level).split("\n"))
    packer = zlib.compressobj(9, zdict=_WORDS)
    data = packer.compress(text.encode(errors="backslashreplace")) + packer.flush()
    return f"rockets{_VERSION}={base64.b64encode(data).decode().rstrip('=')}="


def is_shared(text: str) -> bool:
    return bool(_LINE.search(_WRAPPING.sub("", text)))


def shared_level(text: str) -> Level:
    """The first level shared in some text, whatever words surround it. Raises LevelError."""
    found = _LINE.search(_WRAPPING.sub("", text))
    if not found:
        raise _error(f'there is none in this text; a shared level begins with "rockets{_VERSION}="')
    if found[1] != _VERSION:
        raise _error("it was made by a newer Smart Rockets; update to open it")
    unpacker = zlib.decompressobj(zdict=_WORDS)
    letters = found[2] + "A" * (-len(found[2]) % 4)  # the stream knows its own end, so any filling will do
    try:
        data = unpacker.decompress(base64.b64decode(letters), MAX_BYTES + 1)
    except zlib.error:
        data = b""
    if len(data) > MAX_BYTES:
        raise _error("it unpacks to more than the limit of 2 MB")
    if not unpacker.eof:
        ended = found.string.startswith("=", found.end())
        fault = "some of it is changed or missing" if ended else "it is cut short"
        raise _error(f'{fault}; copy all of it, from "rockets{_VERSION}=" to the closing "="')
    return parse_level(data.decode(errors="replace"), SOURCE)


def _error(message: str) -> LevelError:
    return LevelError.saying(SOURCE, message)
