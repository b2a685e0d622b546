"""Which shortcut a key stands for, whatever the keyboard's layout."""

import unicodedata


def is_latin(character: str) -> bool:
    return character.isascii() or unicodedata.name(character, "").startswith("LATIN")


def meanings(typed: str, place: str, latin: bool) -> tuple[int, ...]:
    """The symbols that a key may stand for, the likeliest first.

    `typed` is the character that it types, and `place` the one that it would type on a US keyboard.
    Either may be empty. pyglet's symbol for an ASCII character is its code, in lower case.
    """
    own = [typed.lower()] if len(typed) == 1 and typed.isascii() else []
    if place.isdigit() and not (own and typed.isdigit()):  # AZERTY needs Shift to type a digit
        characters = [place, *own]
    elif latin:
        characters = own
    elif place.isalpha():
        characters = [place]
    else:
        characters = [*own, *place]
    return tuple(dict.fromkeys(map(ord, characters)))
