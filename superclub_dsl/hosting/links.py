"""What makes a game's links the same after a restart. It lies apart from the save, which may be sent on."""

import hashlib
import json
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

import attrs

from superclub_dsl.base import Diagnostic, Location, Misuse, RulesError, from_json, to_json
from superclub_dsl.match import spare_folder

WATCH = "watch"
_TOKEN = re.compile(r"[0-9a-f]{32}")  # letters that no chat program takes for markup


def new_token() -> str:
    return secrets.token_hex(16)


@attrs.frozen
class KeptLinks:
    tokens: dict[str, str]  # by seat, and `WATCH`
    listen: str = ""
    port: int = 0
    public_url: str = ""


def links_file(save: Path, seed: int) -> Path:
    """A copy of a save, or another game under its name, has links of its own."""
    digest = hashlib.sha256(os.fsencode(f"{seed} {os.path.normcase(save)}")).hexdigest()
    return Path(spare_folder(), ".links", f"{digest[:32]}.json")


def read_links(path: Path) -> KeptLinks | None:
    """None if they are lost or damaged."""
    with suppress(OSError, ValueError, RecursionError, Misuse):
        links = from_json(json.loads(path.read_bytes()), KeptLinks)
        if all(map(_TOKEN.fullmatch, links.tokens.values())) and 0 <= links.port < 1 << 16:
            return links
    return None


def keep_links(path: Path, links: KeptLinks) -> None:
    """Whole or not at all, where only this user can read them."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        handle, draft = mkstemp(dir=path.parent)
        with open(handle, "w", encoding="utf-8") as file:
            json.dump(to_json(links), file)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    except OSError as error:
        message = f"the guests' links can't be kept: {(error.strerror or str(error)).lower()}"
        help = "set SUPERCLUB_DSL_SAVES to a folder of your own"
        raise RulesError(Diagnostic("unwritable-file", message, Location(str(path.parent)), help)) from None
