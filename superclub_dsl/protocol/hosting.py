"""What a transport needs besides the dispatcher: the built app, and an address that outlasts a restart."""

import hashlib
import secrets
from pathlib import Path

from superclub_dsl.base import cache
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.workspace.names import BUNDLED_FOLDERS

SHIPPED = BUNDLED_FOLDERS[0].parent
"""Holds `web/dist` and `docs`, in a wheel as in a checkout."""


def built_app() -> Path:
    return _built(SHIPPED / "web" / "dist", "index.html")


def built_parts() -> Path:
    """What `share` puts in every file."""
    return _built(SHIPPED / "web" / "share" / "dist", "prepared.gz")


def _built(folder: Path, last_written: str) -> Path:
    if (folder / last_written).is_file():
        return folder
    if (SHIPPED / "Makefile").is_file():
        help = f"install Node 20.19 or later, then run `make web` in {SHIPPED}"
    else:
        help = (
            "install Node 20.19 or later, then install superclub-dsl again with `pip install --no-cache-dir"
        )
        help += " --force-reinstall`; or install a wheel, which needs no Node"
    raise RulesError(Diagnostic("not-built", "the workshop's pages have not been built", None, help))


def _cache_name(folder: Path) -> str:
    return f"workshop-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"


def last_address(folder: Path) -> tuple[str, int | None]:
    """The folder's token and its last port. With both the same, an open page finds a restarted server."""
    token, _, port = (cache.load(_cache_name(folder), str(folder)) or b"").decode().partition(" ")
    return (token, int(port)) if token else (secrets.token_urlsafe(24), None)


def keep_address(folder: Path, token: str, port: int) -> None:
    """In a file that only this user can read."""
    cache.store(_cache_name(folder), str(folder), f"{token} {port}".encode())
