"""Runs under Pyodide when the app is built. It writes the parts that are the same in every shared file."""

import compileall
import io
import marshal
import os
import pkgutil
import re
import shutil
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from py_compile import PycInvalidationMode

HOME = Path("/app")
PACKAGE = HOME / "superclub_dsl"
QUICK_LIBRARIES = [
    "attr",
    "attrs",
    "cattrs",
    "jinja2",
    "markupsafe",
    "yaml",
]  # the rest are seldom needed
# Bytecode would make the file larger, and these never run in a browser, or only at the start of long work.
LEFT_AS_SOURCE = re.compile(
    r"/frontends/\w+/|/executors/(cluster|workers)|/(hosting|share|xlsx)/|/lab/\w+/|/engine/odds/"
    r"|/cattrs/(preconf|strategies)/|/jinja2/(ext|debug|nativetypes|meta|constants)\.py"
)
NEVER_IMPORTED = re.compile(
    r"(_pyrepl|unittest|xmlrpc|wsgiref|tomllib|sqlite3|pydoc_data|multiprocessing)/|http/(server|cookie)"
    r"|logging/(handlers|config)|xml/dom/|concurrent/(interpreters|futures/(process|interpreter))"
    r"|(pdb|bdb|doctest|pydoc|mailbox|imaplib|smtplib|ftplib|poplib|optparse|pickletools|tarfile|_pyio|trace"
    r"|pstats|profile|plistlib|socketserver|modulefinder|wave|_pydatetime)\.py"
)


def install() -> None:
    unwanted = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "cli", "lsp")
    for name in [PACKAGE.name, *QUICK_LIBRARIES, "lark"]:
        shutil.copytree(f"/from/{name}", HOME / name, ignore=unwanted)
    for name in ("rules", "kits", "expansions"):
        shutil.copytree(f"/from/{name}", PACKAGE / "bundled" / name)
    shutil.copy("/from/site-packages/typing_extensions.py", HOME)
    compileall.compile_file(
        HOME / "typing_extensions.py", quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH
    )
    sys.path.insert(0, str(HOME))
    # Python checks this kind of bytecode against its source, which is taken from wherever `share` runs.
    for name in [PACKAGE.name, *QUICK_LIBRARIES]:
        mode = PycInvalidationMode.CHECKED_HASH
        compileall.compile_dir(HOME / name, rx=LEFT_AS_SOURCE, quiet=1, invalidation_mode=mode)


def exercise() -> None:
    """Fills the caches, and imports whatever of the standard library is needed."""
    from superclub_dsl.frontends.browser import settle_in

    settle_in()
    for module in pkgutil.iter_modules(
        [str(PACKAGE / "protocol/methods")], "superclub_dsl.protocol.methods."
    ):
        with suppress(ImportError):  # it needs a library that is seldom imported
            import_module(module.name)
    for name in [
        "superclub_dsl.protocol.dispatcher",
        "superclub_dsl.engine.native.advising",
        *QUICK_LIBRARIES,
    ]:
        import_module(name)
    for encoding in ("unicode_escape", "utf_8_sig"):
        import_module(f"encodings.{encoding}")

    from superclub_dsl.syntax.parser import parse
    from superclub_dsl.workspace.library import Library
    from superclub_dsl.workspace.workspace import Workspace

    library = Library(Workspace())
    for path in sorted((PACKAGE / "bundled").rglob("*.rules")):
        parse(library.source(str(path)))


def standard_library() -> bytes:
    """Bytecode for what has been imported, and source for the rest. It is compressed as a whole, later."""
    imported = {
        (getattr(each, "__file__", None) or "").partition(".zip/")[2] for each in sys.modules.values()
    }
    packed = io.BytesIO()
    with zipfile.ZipFile("/from/pyodide/python_stdlib.zip") as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name in imported:
                level = 0 if "pyodide" in name else 2  # Pyodide reads its own docstrings
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                new.writestr(zipfile.ZipInfo(name + "c"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            elif not NEVER_IMPORTED.match(name):
                new.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def main() -> None:
    sys.dont_write_bytecode = True
    install()
    os.chdir("/tmp")
    exercise()

    from superclub_dsl.share.page import bundle

    made = sorted([*HOME.rglob("*.pyc"), *(HOME / "cache").iterdir()])
    prepared = bundle({path.relative_to(HOME).as_posix(): path.read_bytes() for path in made})
    Path("/tmp/prepared").write_bytes(prepared)
    Path("/tmp/stdlib").write_bytes(standard_library())


main()
