"""The keys that a receiver's browser seals their work with, out of reach of other pages on their disk."""

import hmac
import os
from contextlib import suppress


def own_secret() -> bytes:
    """The same each time that this user asks. A browser keeps one of its own."""
    from platformdirs import user_data_path

    path, secret = user_data_path("superclub-dsl", appauthor=False) / "sharing-secret", os.urandom(32)
    with suppress(OSError):  # with nowhere to keep it, a receiver carries work across by downloading it
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        if not path.read_bytes():
            path.write_bytes(secret)
        secret = path.read_bytes()
    return secret


def key_for(purpose: str, secret: bytes) -> bytes:
    """A riddle to anyone who wasn't sent it."""
    return hmac.digest(secret, purpose.encode("utf-8", "replace"), "sha256")
