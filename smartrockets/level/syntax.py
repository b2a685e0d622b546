"""From a file's bytes to plain data, for JSON as people type it."""

import json
import re
from typing import Any

import pyjson5

from smartrockets.errors import InputError

_TOKENS = re.compile(
    r"""(?P<comment>//[^\n\r\u2028\u2029]*|/\*.*?\*/)"""
    r"""|(?P<word>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[^\s\ufeff{}\[\]:,/"']++)"""
    r"""|[{}:]""",
    re.DOTALL,
)
"""Only for text that the JSON library has accepted. It reports neither comments nor repeated keys."""
_BACKSLASH = "a backslash in text must be typed twice (\\\\)"


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: the file is not UTF-8 or UTF-16 text; save it as UTF-8") from None


def parse(text: str) -> Any:
    if not text.strip():
        raise InputError('the file is empty; a level needs at least "start" and "target"')
    try:
        data = pyjson5.decode(text, maxdepth=16)
    except pyjson5.Json5NestingTooDeep:
        raise InputError("brackets nest more than 16 deep, which no level needs") from None
    except pyjson5.Json5Exception as error:
        raise InputError(_syntax_message(text, error)) from None
    except (OverflowError, ValueError):  # how the library reports a \U that is past the end of Unicode
        line = _line(text, max(text.find("\\U"), 0))
        raise InputError(f"line {line}: not valid JSON at a \\U; {_BACKSLASH}") from None
    _refuse_repeated_keys(text)
    return data


def has_comments(text: str) -> bool:
    return any(token["comment"] for token in _TOKENS.finditer(text))


def _line(text: str, offset: int) -> int:
    return len((text[:offset] + ".").splitlines())


def _syntax_message(text: str, error: Exception) -> str:
    near = re.search(r"near (\d+)", str(error.args[0]))
    offset = max(min(int(near[1]) if near else len(text), len(text)) - 1, 0)
    found = text[offset:].splitlines()[0][:24]
    if "NumericLiteral" in str(error.args[0]):
        remedy = "this number is mistyped, or too large"
    elif "hexadecimal" in str(error.args[0]):
        remedy = _BACKSLASH
    elif isinstance(error, pyjson5.Json5EOF):
        remedy = "what opens here is never closed; add the missing bracket or quote"
    elif isinstance(error, pyjson5.Json5ExtraData):
        remedy = "there is more text after the level's last bracket; remove it"
    elif found.startswith("```"):
        remedy = "remove the lines of backticks around the level"
    elif found[:1] in "“”‘’":
        remedy = 'use straight quotes (") in place of curly ones'
    else:
        remedy = "look for a missing comma, colon, quote or bracket just before it"
    return f"line {_line(text, offset)}: not valid JSON at {found!r}; {remedy}"


def _refuse_repeated_keys(text: str) -> None:
    """The parser would keep the last value and silently drop the other."""
    scopes: list[set[str]] = []
    word = ""
    for token in _TOKENS.finditer(text):
        if token["word"]:
            word = token["word"]
        elif token[0] == "{":
            scopes.append(set())
        elif token[0] == "}":
            scopes.pop()
        elif token[0] == ":":
            [key] = pyjson5.decode(f"{{{word}: 0}}")  # as the library spells it, with quotes and escapes read
            key = key.strip().lower()
            if key in scopes[-1]:
                raise InputError(f'line {_line(text, token.start())}: "{key:.40}" is given twice; keep one')
            scopes[-1].add(key)
