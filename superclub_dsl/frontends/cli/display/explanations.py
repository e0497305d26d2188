"""An explanation as an indented list, with each rule's file and line."""

from collections.abc import Callable, Iterator

from superclub_dsl.engine import Reason
from superclub_dsl.frontends.cli.display.terminal import Paint

_STYLES = {"phase": "bold", "hook": "cyan", "modifier": "green", "off": "yellow", "say": "cyan"}
_CITED = ("modifier", "off", "hook", "formula")


def explanation_lines(
    reasons: list[Reason], is_bundled: Callable[[str], bool], paint: Paint, depth: int = 0
) -> Iterator[str]:
    previous = None
    for each in reasons:
        if each.kind == "value" and each.text == previous:
            continue
        previous, cited = each.text, ""
        if each.kind in _CITED and each.file:
            file = each.file.replace("\\", "/")
            cited = f"  [{file.rpartition('/')[2] if is_bundled(each.file) else file}:{each.line}]"
        line = paint(f"“{each.text}”" if each.kind == "say" else each.text, _STYLES.get(each.kind))
        yield "  " * depth + line + paint(cited, "dim")
        yield from explanation_lines(each.children, is_bundled, paint, depth + 1)
