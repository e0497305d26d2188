"""Editor features, for the workshop and the language server. One that edits files returns the change."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.ide.checking import (
        ChangeableName,
        FileReport,
        Mark,
        Workings,
        changeable_names,
        diagnose,
        example_workings,
        file_report,
    )
    from superclub_dsl.ide.completion import Completions, complete
    from superclub_dsl.ide.highlighting import highlights
    from superclub_dsl.ide.hover import Hover, NameMeaning, Phrase, hover_at
    from superclub_dsl.ide.links import file_links
    from superclub_dsl.ide.moving import Deletion, delete, deletion, move
    from superclub_dsl.ide.occurrences import definition, references
    from superclub_dsl.ide.outlines import OutlineEntry, outline
    from superclub_dsl.ide.project import Project, Refusal, is_card_list
    from superclub_dsl.ide.renaming import rename, renameable
    from superclub_dsl.ide.revisions import Replacement, Revision, tidying
else:
    __getattr__ = exports(__name__)
