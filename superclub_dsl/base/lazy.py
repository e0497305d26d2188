"""A package's `__init__` lists all that other packages may use of it. Each name loads on first use, so that
a command imports only what it runs."""

import re
import sys
from collections.abc import Callable
from functools import cache

_IMPORT = re.compile(r"^    from ([\w.]+) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)


def exports(package: str) -> Callable[[str], object]:
    """The package's `__getattr__`, for the imports that its `__init__` has under `if TYPE_CHECKING`."""
    module = sys.modules[package]

    @cache
    def homes() -> dict[str, str]:
        with open(str(module.__file__), encoding="utf-8") as file:
            found = _IMPORT.findall(file.read())
        return {name: home for home, wrapped, line in found for name in re.findall(r"\w+", wrapped + line)}

    def exported(name: str) -> object:
        if name not in homes():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        setattr(module, name, value := getattr(__import__(homes()[name], fromlist=[name]), name))
        return value

    return exported
