"""The Python that goes into a shared file: this very installation, and the libraries that it needs."""

import os
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from superclub_dsl.protocol.dispatcher import all_methods
from superclub_dsl.workspace.names import SHIPPED

PACKAGE = Path(os.path.realpath(__file__)).parents[1]

_LIBRARIES = {
    "attrs": ["attr", "attrs"],
    "cattrs": ["cattrs"],
    "chardet": ["chardet"],
    "et_xmlfile": ["et_xmlfile"],
    "jinja2": ["jinja2"],
    "lark": ["lark"],
    "markupsafe": ["markupsafe"],
    "openpyxl": ["openpyxl"],
    "pyyaml": ["yaml"],
    "typing_extensions": ["typing_extensions"],
}
_BUNDLED = ("rules", "expansions", "docs")
_DESKTOP_ONLY = ("bundled/", "frontends/cli/", "frontends/lsp/", "frontends/web/")
# Each library that has compiled parts falls back on its own Python.
_USELESS = (".so", ".pyd", ".dll", ".dylib", ".c", ".pyi", ".pyc", ".png")


def _under(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and path.suffix not in _USELESS and "/." not in f"/{name}":
            yield name, path


def python_files() -> dict[str, bytes]:
    """Laid out as a wheel installs them."""
    found = {
        f"superclub_dsl/{name}": path for name, path in _under(PACKAGE) if not name.startswith(_DESKTOP_ONLY)
    }
    folders = {f"superclub_dsl/bundled/{name}": SHIPPED / name for name in _BUNDLED}
    for package in (each for packages in _LIBRARIES.values() for each in packages):
        spec = find_spec(package)
        assert spec and spec.origin, package
        if spec.submodule_search_locations:
            folders[package] = Path(spec.origin).parent
        else:
            found[f"{package}.py"] = Path(spec.origin)
    for place, folder in folders.items():
        found |= {f"{place}/{name}": path for name, path in _under(folder)}
    return {name: path.read_bytes() for name, path in found.items()}


def library_notices() -> Iterator[str]:
    for each in map(distribution, _LIBRARIES):
        named = each.metadata.get_all("License-Expression") or each.metadata.get_all("License") or [""]
        licence = named[0].partition("\n")[0]
        files = (file for file in each.files or () if file.name.upper().startswith(("LICEN", "COPYING")))
        texts = (file.read_binary().decode("utf-8", "replace") for file in files)
        yield "\n\n".join([f"## {each.name} - {each.version}" + f" ({licence})" * bool(licence), *texts])


def long_methods() -> list[str]:
    """The page gives these a worker of their own, which it can end."""
    return [name for name, each in all_methods().items() if each.is_long]
