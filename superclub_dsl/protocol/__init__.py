"""The workshop's protocol, with no transport: JSON in and out, on one folder. See web/README.md."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.protocol.address import keep_address, last_address
    from superclub_dsl.protocol.dispatcher import Workshop
    from superclub_dsl.protocol.guest_calls import answer_guest
else:
    __getattr__ = exports(__name__)
