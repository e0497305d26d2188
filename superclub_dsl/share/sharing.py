"""The `share` use case."""

import gzip
import html
import json
from base64 import b64encode
from collections.abc import Sequence
from contextlib import chdir
from hashlib import sha256
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import attrs

from superclub_dsl.base.diagnostics import Location
from superclub_dsl.base.inert import inert
from superclub_dsl.base.problems import Diagnostic, Misuse, RulesError
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.files.fence import fenced
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.protocol.folder import SUFFIXES, Folder
from superclub_dsl.protocol.hosting import built_parts
from superclub_dsl.rulesets.listing import list_files
from superclub_dsl.share.about import features
from superclub_dsl.share.gathering import Gathered, gather
from superclub_dsl.share.parts import bundle, element
from superclub_dsl.share.software import library_notices, long_methods, python_files
from superclub_dsl.workspace.names import BUNDLED_FOLDERS, PLAIN_FOLDER, SHIPPED
from superclub_dsl.workspace.workspace import Workspace

_SENDABLE_BYTES = 15_000_000
_BUNDLED_THERE = "/app/superclub_dsl/bundled"
_MOVED = "this works here, but wouldn't in the shared file: name each file by a relative path, with no link"


def share(paths: Sequence[str], out: str, watch: Watch = UNWATCHED) -> dict[str, Any]:
    """What `share --json` prints. Raises RulesError, and then writes nothing."""
    target = Path(out)
    if target.suffix.lower() not in (".html", ".htm"):
        raise Misuse("--out must end in .html")
    gathered = gather(paths)
    if target.exists() and any(map(target.samefile, gathered.sources.values())):
        message = f"`{out}` is one of the files that this was made from, so it is left as it is"
        raise RulesError(Diagnostic("would-overwrite", message, Location(out), "give `--out` another name"))
    page, listing, warnings = pack(gathered, out)
    write_atomically(target, page)
    return watch.result(listing, warnings)


def pack(gathered: Gathered, out: str) -> tuple[bytes, dict[str, Any], list[Diagnostic]]:
    """The page, what it holds, and warnings. Meanwhile the process is in another current folder."""
    about = _about(gathered, Path(out).stem)
    page = _page(built_parts(), about, gathered.contents)
    warnings = list(gathered.warnings)
    if len(page) > _SENDABLE_BYTES:
        message = f"`{out}` is {len(page) / 1e6:.0f} MB, which may be too large to send by email"
        warnings.append(Diagnostic("large-file", message, None, "share fewer files", "warning"))
    kinds = {each["file"]: each["kind"] for each in about["files"]}
    packed = [
        {
            "name": name,
            "kind": kinds.get(name, "template"),
            "path": str(path),
            "bytes": len(gathered.contents[name]),
        }
        for name, path in gathered.sources.items()
    ]
    listing = {
        "out": out,
        "bytes": len(page),
        "files": packed,
        "bundled": [each["name"] for each in about["files"] if each["bundled"]],
        "about": [each["title"] for each in about["features"]],
    }
    return page, listing, warnings


def _about(gathered: Gathered, name: str) -> dict[str, Any]:
    """It is read from a copy of the packed files alone, which shows that they need no others."""
    with TemporaryDirectory() as place, chdir(place):
        folder = Folder(place)
        for file, content in gathered.contents.items():
            if file.lower().endswith(SUFFIXES):
                folder.path(file)  # refuses a hidden one
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_bytes(content)
        with fenced(folder.root, [*BUNDLED_FOLDERS, PLAIN_FOLDER]):
            entries = [attrs.asdict(each) for each in list_files(Workspace()).files]
            try:
                featured = list(features(entries, gathered.asked))
            except RulesError as error:
                raise RulesError(*(attrs.evolve(each, help=_MOVED) for each in error.diagnostics)) from None
    for entry in entries:
        entry["stamp"], entry["modified"] = "", 0
        if entry["bundled"]:
            entry["file"] = f"{_BUNDLED_THERE}/{Path(entry['file']).relative_to(SHIPPED).as_posix()}"
    return {
        # The browser keeps work under this. Sharing the same files again, with any release, finds that work.
        "id": sha256(json.dumps(name).encode() + bundle(gathered.contents)).hexdigest()[:20],
        "name": inert(name),
        "title": featured[0]["title"]
        if len(featured) == 1
        else "Workshop"
        if not gathered.asked
        else inert(name),
        "made": max((int(path.stat().st_mtime * 1000) for path in gathered.sources.values()), default=0),
        "features": featured,
        "files": entries,
        "long": long_methods(),
    }


def _page(built: Path, about: dict[str, Any], contents: dict[str, bytes]) -> bytes:
    def read(name: str) -> str:
        return (built / name).read_text(encoding="utf-8")

    def packed(parts: dict[str, bytes]) -> list[str]:
        return [element(name, gzip.compress(content, 7, mtime=0)) for name, content in parts.items()]

    notices = [read("app.txt"), read("pyodide.txt"), *library_notices()]
    # The first screen needs only these, so it shows while the browser is still reading the rest.
    first = {
        "about": json.dumps(about).encode(),
        "files": bundle(contents),
        "styles": read("app.css").encode(),
        "app": read("app.js").encode(),
    }
    later = {
        "worker": read("worker.js").encode(),
        "python": bundle(python_files()),
        "notices": "\n\n".join(notices).encode(),
    }
    ready = [element(path.stem, path.read_bytes()) for path in sorted(built.glob("*.gz"))]
    boot = read("boot.js")
    page = Template(read("page.html")).substitute(
        title=html.escape(inert(about["title"])),
        boot=boot,
        boot_hash=b64encode(sha256(boot.encode()).digest()).decode(),
        first_parts="\n".join(packed(first)),
        later_parts="\n".join(packed(later) + ready),
    )
    return page.encode("utf-8", "replace")
