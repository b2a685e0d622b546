"""From a file's bytes to plain data, for JSON as people type it."""

import json
import re
from typing import Any

import pyjson5

from smartrockets.errors import InputError

_TOKENS = re.compile(
    r"""(?P<comment>//[^\n\r]*|/\*.*?\*/)"""
    r"""|(?P<word>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[A-Za-z_$][\w$]*+)"""
    r"""|[{}:]""",
    re.DOTALL,
)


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
    if isinstance(error, pyjson5.Json5EOF):
        remedy = "what opens here is never closed; add the missing bracket or quote"
    elif isinstance(error, pyjson5.Json5ExtraData):
        remedy = "there is more text after the level's last bracket; remove it"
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
            word = token["word"].strip("\"' ").lower()
        elif token[0] == "{":
            scopes.append(set())
        elif token[0] == "}":
            scopes.pop()
        elif token[0] == ":":
            if word in scopes[-1]:
                raise InputError(f'line {_line(text, token.start())}: "{word:.40}" is given twice; keep one')
            scopes[-1].add(word)
