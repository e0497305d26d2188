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
from superclub_dsl.rulesets import RuleChoice, Ruleset, load

WATCH = "watch"
_TOKEN = re.compile(r"[0-9a-f]{32}")  # letters that no chat program takes for markup


def new_token() -> str:
    return secrets.token_hex(16)


@attrs.frozen
class RulesHome:
    """Where a game's files lie on this machine, which a save doesn't say. Its pictures are there."""

    choice: RuleChoice
    allow: list[str]

    @classmethod
    def of(cls, rules: Ruleset) -> "RulesHome | None":
        """Good from any folder. Bundled rules need none."""
        if all(map(rules.workspace.is_shipped, rules.files)):
            return None
        choice, full = rules.choice, rules.workspace.full
        names = (
            str(full(each)) if each in rules.files else each for each in (choice.game, *choice.expansions)
        )
        return cls(
            RuleChoice(next(names), tuple(names), choice.variants), [str(full(each)) for each in choice.allow]
        )

    def find(self, saved: Ruleset) -> Ruleset:
        """The same rules, unless they have moved or changed."""
        with suppress(RulesError):
            found = load(attrs.evolve(self.choice, allow=tuple(self.allow)), saved.workspace)
            if _texts(found) == _texts(saved):
                return found
        return saved


def _texts(rules: Ruleset) -> set[str]:
    return {each.text for each in rules.context.library.sources.values()}


@attrs.frozen
class KeptLinks:
    tokens: dict[str, str]  # by seat, and `WATCH`
    listen: str = ""
    port: int = 0
    public_url: str = ""
    home: RulesHome | None = None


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
