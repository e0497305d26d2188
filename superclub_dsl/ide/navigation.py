"""Go to definition, and find references."""

from collections.abc import Iterator

from superclub_dsl.base import Span
from superclub_dsl.checker import Context, Unit
from superclub_dsl.ide.occurrences import distinct, files_naming, occurrences_at, uses_of
from superclub_dsl.ide.project import Project
from superclub_dsl.syntax import nodes, walk

FileSpan = tuple[str, Span]


def definition(project: Project, key: str, offset: int) -> list[FileSpan]:
    sites = [each.symbol.site for each in occurrences_at(project, key, offset)]
    places = [(source.file, span) for source, span in sites if source.text]
    if not sites:
        places = [
            (file, (0, 0))
            for context in project.contexts(key)
            for unit in context.units
            if unit.source.file == key
            for name, file in _named_files(context, unit)
            if file and name.span[0] <= offset <= name.span[1] and context.library.exists(file)
        ]
    return list(dict.fromkeys(places))


def _named_files(context: Context, unit: Unit) -> Iterator[tuple[nodes.Name, str | None]]:
    library, here = context.library, unit.source.file
    loaded = {other.name: other.source.file for other in context.units}
    for node in walk(unit.tree):
        match node:
            case nodes.Use(target=name, quoted=True) | nodes.CardListDeclaration(path=name):
                yield name, library.relative(name.text, here)
            case nodes.Use(target=name) | nodes.Playing(expansion=name):
                yield name, library.find(name.text, here)
            case nodes.Attribute(subject=nodes.Name() as name) | nodes.TypeName(file=nodes.Name() as name):
                yield name, loaded.get(name.text) or library.find(name.text, here)
            case nodes.FileHeader() | nodes.ForGames() | nodes.ExampleDeclaration():
                yield from ((game, loaded.get(game.text)) for game in node.games)


def references(project: Project, key: str, offset: int, with_declaration: bool = True) -> list[FileSpan]:
    start = occurrences_at(project, key, offset)
    if not start:
        return []
    contexts = project.contexts(*files_naming(project, key, start[0].symbol.name))
    found = distinct(uses_of(project, contexts, start))
    return [(each.file, each.span) for each in found if with_declaration or not each.declares]
