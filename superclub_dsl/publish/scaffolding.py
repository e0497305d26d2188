"""`new`: an expansion's first files."""

import re
from collections.abc import Sequence
from pathlib import Path

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.publish.starters import starter_files
from superclub_dsl.rulesets import RuleChoice, Ruleset, load
from superclub_dsl.syntax import RESERVED
from superclub_dsl.workspace import SUFFIX, FileEdit, Workspace, bundled_files

_LONGEST_NAME = 60
_WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)[0-9]"


def new_expansion(
    workspace: Workspace, name: str, games: Sequence[str]
) -> tuple[list[str], list[Diagnostic]]:
    """The files written, the rules first, and warnings. The name may have a folder in front."""
    path = Path(name.removesuffix(SUFFIX))
    rulesets = {rules.roots[0]: rules for rules in (load(RuleChoice(each), workspace) for each in games)}
    for rules in rulesets.values():
        check_name(path.name, rules)
    files, warnings = starter_files(path, list(rulesets.values()))
    workspace.apply([FileEdit(str(file), text) for file, text in files.items()])
    return sorted(map(str, files), key=lambda file: file != f"{path}{SUFFIX}"), warnings


def check_name(name: str, rules: Ruleset) -> None:
    help = f"try `my_{name.lower()}`"
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        reason = "use small letters, digits and `_`, and start with a letter"
        mended = "_".join(re.findall("[a-z0-9]+", name.lower()))
        help = f"try `{mended if re.match('[a-z](?![0-9])', mended) else 'my_rules'}`"
    elif len(name) > _LONGEST_NAME:
        reason, help = f"it is past the limit of {_LONGEST_NAME} letters", "try a shorter one"
    elif re.fullmatch(r"d[0-9]+", name):
        reason = "that is how a die is written"
    elif name in RESERVED:
        reason = "it is a reserved word"
    elif re.fullmatch(_WINDOWS_DEVICES, name):
        reason = "Windows allows no file of that name"
    elif name in bundled_files() or name == rules.program.name:
        reason = "a game or a bundled file has that name, and yours would hide it"
    else:
        return
    raise RulesError(Diagnostic("bad-name", f"an expansion can't be called `{name}`: {reason}", None, help))
