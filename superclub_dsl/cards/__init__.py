"""Card lists as grids to edit."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.cards.card_files import Mention, as_key, in_list, in_value, respelt, spelling
    from superclub_dsl.cards.editing import (
        ListContent,
        ListReport,
        ListSaving,
        check_list,
        read_list,
        save_list,
    )
    from superclub_dsl.cards.formats.grid import CardGrid
    from superclub_dsl.cards.inputs import Input, Inputs, plain_input
    from superclub_dsl.cards.lists import EditedList, ListName, lists_in, with_edits
    from superclub_dsl.cards.one_card import FieldChange, set_card_field
    from superclub_dsl.cards.previews import PrintedCards, printed_sheets, row_face
    from superclub_dsl.cards.renaming import renamed_in_lists
    from superclub_dsl.cards.starting import ListOffer, list_offers, start_list
else:
    __getattr__ = exports(__name__)
