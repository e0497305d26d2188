"""The `share` use case."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from json import dumps
from pathlib import Path

import attrs

from superclub_dsl.base import UNWATCHED, Diagnostic, Misuse, RulesError, Watch, inert, wire
from superclub_dsl.executors import executor_for
from superclub_dsl.rulesets import FileEntry, RuleChoice, list_files, load
from superclub_dsl.seating import trained, usual_opponent
from superclub_dsl.share.about import About, feature
from superclub_dsl.share.gathering import MOVED, Gathered, gather
from superclub_dsl.share.keys import key_for, own_secret
from superclub_dsl.share.page import bundle, page_of
from superclub_dsl.workspace import SHIPPED, Workspace, stem

_SENDABLE_BYTES = 18_000_000  # mail makes a file a third larger, and commonly stops at 25 MB
_BUNDLED_THERE = "/app/superclub_dsl/bundled"


@attrs.frozen
class PackedFile:
    name: str
    kind: str
    path: str
    bytes: int


@attrs.frozen
class SharedFile:
    diagnostics: list[Diagnostic]
    out: str
    bytes: int
    files: list[PackedFile]
    bundled: list[str]
    about: list[str]  # the titles on its first page
    html: str | None = attrs.field(repr=False, metadata=wire.OPTIONAL)  # until it is written


def share(
    paths: Sequence[str], choice: RuleChoice, workspace: Workspace, out: str, watch: Watch = UNWATCHED
) -> SharedFile:
    """Raises RulesError, and then writes nothing."""
    if not out.lower().endswith((".html", ".htm")):
        raise Misuse("--out must end in .html")
    made = pack(paths, choice, workspace, out, watch)
    workspace.write_output(out, made.html or "", [each.path for each in made.files])
    return attrs.evolve(made, html=None)


def pack(
    paths: Sequence[str],
    choice: RuleChoice,
    workspace: Workspace,
    out: str,
    watch: Watch = UNWATCHED,
    secret: bytes | None = None,
) -> SharedFile:
    gathered = gather(paths, choice, workspace)
    about = _about(gathered, workspace, Path(out).stem, secret or own_secret())
    about = attrs.evolve(about, is_workshop=not (paths or choice.game or choice.expansions or choice.house))
    page, warnings = page_of(about, gathered.contents, _bots(gathered, watch)), list(gathered.warnings)
    if (size := len(page.encode("utf-8", "replace"))) > _SENDABLE_BYTES:
        message = f"`{out}` is {size / 1e6:.0f} MB, which may be too large to send by email"
        advice = "put it on a shared drive or any static host, and send the link"
        warnings.append(Diagnostic("large-file", message, None, advice, "warning"))
    entries = {each.name: each for each in about.files}
    kinds: dict[str, str] = {name: each.kind for name, each in entries.items()}
    files = [
        PackedFile(name, kinds.get(name, "template"), str(workspace.full(key)), len(gathered.contents[name]))
        for name, key in gathered.sources.items()
    ]
    bundled = [each.name for each in about.files if each.bundled]
    titles = [entries[each.name].title for each in about.features]
    return SharedFile(watch.told(warnings), out, size, files, bundled, titles, page)


def _bots(gathered: Gathered, watch: Watch) -> dict[str, bytes]:
    """The usual bot of each game that it offers, so that nobody waits for a phone to train one."""
    packed, bots = Workspace.packed(gathered.contents), {}
    for rules in (load(each, packed) for plays in gathered.featured.values() for each in plays):
        seats = [usual_opponent(rules)] * rules.program.usual_seats
        with suppress(RulesError):  # the rules refuse these seats, as the page will say
            if (bot := trained(rules, seats, watch, executor_for(None))) and bot.is_finished:
                bots[f"bots/{bot.key}"] = bot.to_bytes()
    return bots


def _about(gathered: Gathered, workspace: Workspace, name: str, secret: bytes) -> About:
    packed = Workspace.packed(gathered.contents)
    for file in gathered.contents:
        packed.own(file, None)  # refuses a hidden one
    entries = {each.name: each for each in list_files(packed).files}
    try:
        features = [feature(packed, entries, *each) for each in gathered.featured.items()]
    except RulesError as error:
        raise RulesError(*(attrs.evolve(each, help=MOVED) for each in error.diagnostics)) from None
    pictures = {file for file, each in entries.items() if each.kind == "picture"}
    originals = {
        file: gathered.contents[file] if file in pictures else workspace.read(key)
        for file, key in gathered.sources.items()
    }
    identity = sha256(dumps(name).encode() + bundle(originals)).hexdigest()[:20]
    # Versions are kin if they have an own rules file of one name, or else open on the same bundled one.
    kin = [stem(file) for file in originals if file.lower().endswith(".rules")] or [*gathered.featured]
    stamps = (workspace.stamp(key) or [0] for key in gathered.sources.values())
    plays = [(each.game, each.expansions, each.variants) for shown in features for each in shown.games]
    titles = [entries[each.name].title for each in features]
    is_plain = all(entries[each.name].bundled and entries[each.name].kind == "game" for each in features)
    return About(
        identity,
        key_for(f"file {identity} {dumps(plays, sort_keys=True)}", secret),
        [key_for(f"rules {each}", secret) for each in sorted(set(kin))],
        inert(name),
        titles[0] if len(titles) == 1 else "Workshop" if is_plain else inert(name),
        max((stamp[0] // 1_000_000 for stamp in stamps), default=0),
        features,
        [*map(_as_seen_there, entries.values())],
    )


def _as_seen_there(entry: FileEntry) -> FileEntry:
    file = entry.file
    if entry.bundled:
        file = f"{_BUNDLED_THERE}/{Path(file).relative_to(SHIPPED).as_posix()}"
    return attrs.evolve(entry, file=file, stamp="", modified=0)
