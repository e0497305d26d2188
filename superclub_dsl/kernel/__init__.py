"""Cards, zones, seats, chance and choices. It knows no game and no language."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.kernel.arrangement import Advice, ArrangeRequest, Rows
    from superclub_dsl.kernel.chance import Stream
    from superclub_dsl.kernel.layout import (
        GAME_OVER,
        NAME,
        OWNER,
        PLACE,
        SHOWN_TO,
        STRIDE,
        TRAITS,
        TYPE,
        WINNER,
        WINNERS,
        ZONE,
        Holder,
        Layout,
        Row,
        Trait,
        TraitShape,
        ZoneShape,
        seat_name,
    )
    from superclub_dsl.kernel.requests import ChooseRequest, Request, Roll, Shuffle
    from superclub_dsl.kernel.secrecy import Message, Secrecy, as_seen_by, begin, next_turn, reveal
    from superclub_dsl.kernel.state import Budget, Snapshot, State
else:
    __getattr__ = exports(__name__)
