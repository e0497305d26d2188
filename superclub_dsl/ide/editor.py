"""Every editor feature, with arguments and results that go through JSON."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from superclub_dsl.base.diagnostics import RulesError, Source, Span
from superclub_dsl.ide.completion import Completions, complete
from superclub_dsl.ide.diagnostics import Findings, diagnose
from superclub_dsl.ide.highlighting import Highlight, highlights
from superclub_dsl.ide.hover import Hover, hover
from superclub_dsl.ide.navigation import Place, definition, references
from superclub_dsl.ide.outline import Entry, outline
from superclub_dsl.ide.pages import as_read
from superclub_dsl.ide.project import Project
from superclub_dsl.ide.rename import rename, renameable
from superclub_dsl.rulesets.leaving import file_key
from superclub_dsl.rulesets.ruleset import allow_deep_rules
from superclub_dsl.syntax.formatter import format_text


class Edit(TypedDict):
    span: Span
    text: str


class Editor:
    """Open buffers on top of the files. Any file may be a buffer, and the features are for rule files.

    Offsets and spans count code points in `text(file)`, where a line ends in one newline.
    """

    def __init__(self, folders: Iterable[str] = (), buffers: Mapping[str, str] | None = None) -> None:
        """References and renaming search the `folders`."""
        allow_deep_rules()
        self._folders = list(folders)
        self._buffers = {file_key(file): as_read(text) for file, text in (buffers or {}).items()}

    @staticmethod
    def name_of(file: str) -> str:
        """The one spelling of a path that results use."""
        return file_key(file)

    def open(self, file: str, text: str) -> None:
        """Also after each change."""
        self._buffers[file_key(file)] = as_read(text)

    def close(self, file: str) -> None:
        self._buffers.pop(file_key(file), None)

    def text(self, file: str) -> str:
        return self._source(file).text

    def diagnostics(self, file: str) -> Findings:
        return diagnose(*self._at(file))

    def highlights(self, file: str) -> list[Highlight]:
        return highlights(self._source(file))

    def outline(self, file: str) -> list[Entry]:
        return outline(self._source(file))

    def complete(self, file: str, offset: int) -> Completions:
        project, key = self._at(file)
        return complete(project, key, max(0, min(offset, len(project.page(key).text))))

    def hover(self, file: str, offset: int) -> Hover | None:
        return hover(*self._at(file), offset)

    def definition(self, file: str, offset: int) -> list[Place]:
        return definition(*self._at(file), offset)

    def references(self, file: str, offset: int, with_declaration: bool = True) -> list[Place]:
        return references(*self._at(file), offset, with_declaration)

    def renameable(self, file: str, offset: int) -> Span:
        """The name at the offset. Raises Refusal."""
        return renameable(*self._at(file), offset)[0].span

    def rename(self, file: str, offset: int, name: str) -> dict[str, list[Edit]]:
        """Each file's edits in order, for the caller to apply. Raises Refusal."""
        edits = rename(*self._at(file), offset, name)
        return {key: [Edit(span=span, text=text) for span, text in edits[key]] for key in edits}

    def format(self, file: str) -> list[Edit]:
        """A file with a syntax error is left alone; that error is on show already."""
        source = self._source(file)
        try:
            text = format_text(source)
        except RulesError:
            return []
        return [] if text == source.text else [Edit(span=(0, len(source.text)), text=text)]

    def _at(self, file: str) -> tuple[Project, str]:
        """A new project each time, since files on disk change unannounced."""
        return Project(self._buffers, self._folders), file_key(file)

    def _source(self, file: str) -> Source:
        project, key = self._at(file)
        return Source(key, project.page(key).text)
