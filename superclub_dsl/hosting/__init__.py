"""One match on a screen each: who may come in, and what each guest is sent. `frontends/web` carries it."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.hosting.guests import Guest, Unwelcome
    from superclub_dsl.hosting.hosted import Chair, HostedGame
    from superclub_dsl.hosting.invitations import GuestLink, HostDesk, Invitation, Invitations
    from superclub_dsl.hosting.links import WATCH
    from superclub_dsl.hosting.places import Reach
else:
    __getattr__ = exports(__name__)
