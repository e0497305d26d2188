"""Trees to one program: names, types, cycles, order and conflicts."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.checker.cards.card_lists import ListLine, list_lines
    from superclub_dsl.checker.cards.card_rows import CardReader
    from superclub_dsl.checker.cards.cells import CellReader, refuse
    from superclub_dsl.checker.cards.columns import IGNORED, SORTING, as_literal, headings_read
    from superclub_dsl.checker.cards.field_units import units_of
    from superclub_dsl.checker.cards.pictures import find_icon, find_picture, picture_at
    from superclub_dsl.checker.cards.settings import read_settings
    from superclub_dsl.checker.cards.travelling import travelling_lists
    from superclub_dsl.checker.checking import check, check_examples
    from superclub_dsl.checker.context import NOWHERE, Context
    from superclub_dsl.checker.examples import wrong_seats
    from superclub_dsl.checker.lowering.field_values import settable_on
    from superclub_dsl.checker.lowering.functions import type_test
    from superclub_dsl.checker.names.built_ins import built_in_value
    from superclub_dsl.checker.names.mentions import MENTION
    from superclub_dsl.checker.scripts import cell_site, lower_script
    from superclub_dsl.checker.sentences.offering import SentenceOffers, listed_sentences, sentence_offers
    from superclub_dsl.checker.sentences.words import NUMBER_WORDS
    from superclub_dsl.checker.units import Loader, Unit
else:
    __getattr__ = exports(__name__)
