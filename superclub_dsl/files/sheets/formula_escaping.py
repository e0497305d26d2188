"""The apostrophe that keeps a cell such as `=1+1` from being taken for anything but text."""

from superclub_dsl.files.data import INVISIBLE

_RISKY_STARTS = frozenset("=+-@#＝＋－＠")


def _is_blank(character: str) -> bool:
    return character.isspace() or character < " " or character in INVISIBLE


def _needs_guard(text: str) -> bool:
    # An apostrophe needs one only if it would pass for one, so `'t Hoen` is written and read as it is.
    rest = text.lstrip("'")
    if not rest:
        return False
    return rest[0] in _RISKY_STARTS or _is_blank(rest[0]) or _is_blank(rest[-1]) or "\u00a0" in rest


def guard(text: str) -> str:
    return "'" + text if _needs_guard(text) else text


def unguard(text: str) -> str:
    """What a cell says: exactly what follows a guard, or else its text without the space around it."""
    if text.startswith("'") and _needs_guard(text):
        return text[1:]
    text = text.strip()
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]  # how some programs protect leading zeros
    return text if text.isascii() else text.strip(INVISIBLE).strip().replace("\u00a0", " ")
