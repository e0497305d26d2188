"""What is checked of a sentence's declaration, and the cells that stand in rules and examples."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from superclub_dsl.base import Fault, Location, RulesError, Source
from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.sentences.patterns import usable_wording
from superclub_dsl.checker.sentences.wordings import parse_wording, plainly
from superclub_dsl.checker.units import Unit
from superclub_dsl.files import Cell
from superclub_dsl.program import UNKNOWN, Role, Sayable, Trait
from superclub_dsl.syntax import nodes, walk


def note_wordings(context: Context, unit: Unit, node: nodes.Declaration, declared: Sayable) -> None:
    assert isinstance(node, nodes.TraitDeclaration | nodes.EffectDeclaration | nodes.PhraseDeclaration)
    declared.wordings = [(each.text, at(unit, each.span)) for each in node.wordings]
    context.phrasebook.declared[declared] = unit, node
    if "|" in declared.doc:
        with suppress(Fault):
            declared.doc = plainly(parse_wording(declared.doc))


def check_wordings(context: Context, units: Iterable[Unit]) -> None:
    """A plain trait's description need not be a sentence that a card could say."""
    wanted = set(units)
    for declared, (unit, _) in context.phrasebook.declared.items():
        if unit in wanted and (declared.is_spare or len(declared.wordings) > 1):
            if not declared.wordings:
                message = f"`{declared.name}` has a gap, so it needs a sentence"
                context.error(declared.site, "wording", message, "put it in quotes, before `for`")
            for text, site in declared.wordings:
                try:
                    usable_wording(context, declared, text)
                except Fault as fault:
                    context.error(site, fault.code, fault.message, fault.help)


def rehearse(context: Context, units: Iterable[Unit]) -> None:
    """Examples and tables are read once the program is made, so what they say is entered beforehand."""
    book, nowhere = context.phrasebook, Location("")
    book.is_rehearsing = True
    for text, card in product(context.library.also_said, context.program.card_types):
        with suppress(RulesError):
            book.read_traits(context.everywhere, Cell(text, nowhere), card.type)
    spare = [each for each in book.declared if each.is_spare]
    traits = {each.name: each for each in spare if isinstance(each, Trait) and each.role == Role.TRAIT}
    for unit, node in _in_examples(units) if spare else ():
        if isinstance(node, nodes.Name) and node.text in traits:
            book.use(traits[node.text])
        for name, given in node.fields if isinstance(node, nodes.New) else ():
            if name.text == "traits" and (cell := written_cell(unit.source, given)):
                assert isinstance(node, nodes.New)
                found = context.nearest(unit, node.card_type.text, ("type", None))
                with suppress(RulesError):  # it is reported with its example
                    book.read_traits(unit, cell, found[0][1].type if found else UNKNOWN)
    book.is_rehearsing = False


def _in_examples(units: Iterable[Unit]) -> Iterator[tuple[Unit, nodes.Node]]:
    for unit in units:
        for example in unit.declarations:
            if isinstance(example, nodes.ExampleDeclaration):
                yield from ((unit, node) for node in walk(example))


def written_cell(source: Source, node: nodes.Expression) -> Cell | None:
    """A text with nothing to fill in, which stands for a cell."""
    if not isinstance(node, nodes.Text) or not all(isinstance(each, str) for each in node.parts):
        return None
    return Cell("".join(map(str, node.parts)), source.locate(node.span))
