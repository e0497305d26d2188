"""Edits that the page shows but couldn't save, as when another program has changed the file."""

import attrs

from superclub_dsl.workspace.workspace import Workspace


@attrs.frozen
class Unsaved:
    texts: dict[str, str] = attrs.field(factory=dict)

    def over(self, workspace: Workspace) -> Workspace:
        return workspace.with_unsaved({workspace.own(file): text for file, text in self.texts.items()})
