"""An address that outlasts a restart, so that an open page finds the server again."""

import hashlib
import secrets
from pathlib import Path

from superclub_dsl.base import cache


def _cache_name(folder: Path) -> str:
    return f"workshop-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"


def last_address(folder: Path) -> tuple[str, int | None]:
    """The folder's token and its last port."""
    token, _, port = (cache.load(_cache_name(folder), str(folder)) or b"").decode().partition(" ")
    return (token, int(port)) if token else (secrets.token_urlsafe(24), None)


def keep_address(folder: Path, token: str, port: int) -> None:
    """In a file that only this user can read."""
    cache.store(_cache_name(folder), str(folder), f"{token} {port}".encode())
