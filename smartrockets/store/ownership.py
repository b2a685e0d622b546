"""Telling the player's own runs from other people's, by a seal that says nothing of who made it."""

import hmac
import secrets
from contextlib import suppress
from pathlib import Path

from smartrockets.files import data_folder, write_text


def _key_file() -> Path:
    return data_folder() / "seal.key"


def signature(data: bytes) -> str:
    """What only this data folder makes of some bytes. Raises OSError where it cannot keep a key."""
    path = _key_file()
    if not path.exists():
        from filelock import FileLock

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=2):
            if not path.exists():
                write_text(path, secrets.token_hex(32))
    return hmac.digest(path.read_bytes(), data, "sha256").hex()


def new_seal() -> str:
    """No two are alike, so two files cannot be told to have the same maker."""
    with suppress(OSError):
        nonce = secrets.token_hex(8)
        return f"{nonce}:{signature(nonce.encode())}"
    return ""


def is_own(seal: str) -> bool:
    nonce, _, signed = seal.partition(":")
    with suppress(OSError):
        return _key_file().exists() and signed == signature(nonce.encode())
    return False
