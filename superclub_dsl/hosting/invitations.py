"""A hosted game with its links, and the listener that they lead to."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import attrs

from superclub_dsl.base import Diagnostic, Misuse, RulesError, listed
from superclub_dsl.bots import BOTS
from superclub_dsl.hosting import places
from superclub_dsl.hosting.feeds import Feed
from superclub_dsl.hosting.hosted import Chair, GameSoFar, HostedGame
from superclub_dsl.hosting.links import (
    WATCH,
    KeptLinks,
    RulesHome,
    keep_links,
    links_file,
    new_token,
    read_links,
)
from superclub_dsl.hosting.places import Reach
from superclub_dsl.rulesets import Ruleset

Serve = Callable[["Invitation"], Callable[[], None]]
"""Starts to serve guests on its `socket`, and gives the way to stop."""


@attrs.frozen
class GuestLink:
    url: str
    code: list[str]  # its QR code in rows, where `1` is dark, with no margin


@attrs.frozen
class HostDesk:
    """All that the host is shown. It has none of the game's secrets."""

    game: GameSoFar
    links: dict[str, GuestLink]  # by each person's seat, and `watch`
    onlookers: int
    bots: list[str]  # that a seat can be given to
    cautions: list[str]


class Invitation:
    """It closes the game when it is closed, or can't be opened. A game that has just begun under the `new`
    rules gets new links. Raises RulesError and Misuse."""

    def __init__(self, game: HostedGame, reach: Reach, serve: Serve, new: Ruleset | None = None) -> None:
        self.game, self._lock = game, threading.Lock()
        self.present: Counter[str] = Counter()  # the pages that are open, by seat and `WATCH`
        self._file = links_file(game.workspace.full(game.name), game.match.seed)
        with ExitStack() as undo:
            undo.callback(game.close)
            last = KeptLinks({}, home=RulesHome.of(new)) if new else read_links(self._file) or KeptLinks({})
            look = new or (last.home.find(game.match.rules) if last.home else game.match.rules)
            self.feeds = {each: Feed(game, each, look) for each in game.match.names}
            self.feeds[WATCH] = Feed(game, None, look)
            listen = last.listen if reach.listen is None else reach.listen
            public_url = places.tidy_url(last.public_url if reach.public_url is None else reach.public_url)
            address = places.address_for(listen, public_url)
            ports = [last.port, 0] if reach.port is None else [reach.port]
            self.socket = undo.enter_context(places.listening(address, ports))
            port = self.socket.getsockname()[1]
            self.origins, self.public_url = places.origins(address, port), public_url
            tokens = {each: last.tokens.get(each) or new_token() for each in [*game.match.names, WATCH]}
            self._keep(KeptLinks(tokens, listen, port, public_url, last.home))
            self._has_moved = reach.port is None and last.port not in (0, port)
            undo.callback(serve(self))
            self.close = undo.pop_all().close

    def _keep(self, links: KeptLinks) -> None:
        keep_links(self._file, links)
        self._links = links

    def _tokens(self) -> dict[str, str]:
        """A seat's link doesn't work while a bot has the seat."""
        return {each: self._links.tokens[each] for each in [*self.game.match.people, WATCH]}

    def holder(self, token: str) -> str | None:
        """The seat that it opens, or `WATCH`."""
        given = token.encode("utf-8", "replace")
        found = [
            each for each, real in self._tokens().items() if secrets.compare_digest(given, real.encode())
        ]
        return found[0] if found else None

    def replace(self, holder: str) -> None:
        """Whoever has the old link is shut out at once."""
        with self._lock:
            if holder not in self._tokens():
                raise Misuse(f"there is no link for `{holder}`, only for {listed(self._tokens())}")
            self._keep(attrs.evolve(self._links, tokens=self._links.tokens | {holder: new_token()}))
        self.game.tell()

    def chairs(self) -> list[Chair]:
        return [attrs.evolve(each, is_here=self.present[each.seat] > 0) for each in self.game.so_far.chairs]

    def desk(self) -> HostDesk:
        base = self.public_url or self.origins[0]
        return HostDesk(
            attrs.evolve(self.game.so_far, chairs=self.chairs()),
            {each: _link(f"{base}/{token}/") for each, token in self._tokens().items()},
            self.present[WATCH],
            [*BOTS],
            self._cautions(base),
        )

    def _cautions(self, base: str) -> list[str]:
        found = ["The last port was taken, so these links are new."] * self._has_moved
        if self.public_url:
            found.append(f"Point your tunnel or proxy for {base} at {self.origins[0]}, WebSockets included.")
        elif ip_address(str(urlsplit(base).hostname)).is_loopback:
            return [*found, "These links work only on this machine."]
        if base.startswith("http:"):
            found.append(
                "This traffic is not encrypted: whoever can watch the network can see links and cards."
            )
        return found


@lru_cache(64)
def _link(url: str) -> GuestLink:
    import segno

    return GuestLink(url, ["".join(map(str, row)) for row in segno.make_qr(url).matrix])


class Invitations:
    """A workshop's hosted games, by file. Only a server can `serve`."""

    def __init__(self) -> None:
        self.serve: Serve | None = None
        self.open: dict[str, Invitation] = {}
        self._opening = threading.Lock()

    def invite(self, name: str, game: Callable[[], HostedGame], reach: Reach) -> Invitation:
        """One that is open already stays as it is."""
        if self.serve is None:
            help = "download the saved game, and give it to `superclub-dsl host --resume`"
            raise RulesError(Diagnostic("no-guests", "a shared file can't take guests", None, help))
        with self._opening:
            if name not in self.open:
                self.open[name] = Invitation(game(), reach, self.serve)
            return self.open[name]

    def of(self, name: str) -> Invitation:
        if name not in self.open:
            raise RulesError(Diagnostic("not-hosted", "nobody is invited to this game now"))
        return self.open[name]

    def close(self, name: str) -> None:
        if invitation := self.open.pop(name, None):
            invitation.close()
