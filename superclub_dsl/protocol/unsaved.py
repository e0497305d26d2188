"""Edits that the page shows but couldn't save, as when another program has changed the file."""

import attrs

from superclub_dsl.cards import EditedList, with_edits
from superclub_dsl.workspace import Workspace


@attrs.frozen
class Unsaved:
    texts: dict[str, str] = attrs.field(factory=dict)
    lists: list[EditedList] = attrs.field(factory=list)

    def over(self, workspace: Workspace) -> Workspace:
        texts = {workspace.own(file): text for file, text in self.texts.items()}
        return with_edits(workspace.with_unsaved(texts), self.lists)
