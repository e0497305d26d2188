"""Where guests find the host. Nothing here sends a packet or looks up a name."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import attrs

from superclub_dsl.base import Diagnostic, Misuse, RulesError

LOOPBACK = "127.0.0.1"
# The likeliest first: containers and VPNs favour the last two.
_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "hyper-v", "tun", "wg")


@attrs.frozen
class Reach:
    """None is as it was when this game was last hosted. An empty text, or port 0, leaves it to the host."""

    listen: str | None = None
    port: int | None = None
    public_url: str | None = None

    def try_out(self) -> None:
        """Raises RulesError or Misuse if nothing could listen so."""
        listening(address_for(self.listen or "", tidy_url(self.public_url or "")), [self.port or 0]).close()


def own_addresses() -> list[str]:
    """This machine's, on home and office networks, with the likeliest to reach a phone first."""
    import ifaddr

    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(each.ip, str) and ip_address(each.ip) in network
    ]
    return [address for *_, address in sorted(found)]


def address_for(listen: str, public_url: str) -> IPv4Address | IPv6Address:
    """Unless it is named, never an address on the internet. A tunnel needs only loopback."""
    if not (listen := listen.strip()):
        listen = LOOPBACK if public_url else next(iter(own_addresses()), LOOPBACK)
    try:
        return ip_address(LOOPBACK if listen == "localhost" else listen)
    except ValueError:
        raise Misuse(f"`{listen}` is not an address to listen on, such as 192.168.1.20") from None


def tidy_url(written: str) -> str:
    """As a browser would give its origin, then its path with no last slash."""
    if not (written := written.strip()):
        return ""
    with suppress(ValueError):
        url = urlsplit(written)
        usual = {"http": 80, "https": 443}.get(url.scheme)
        is_plain = written.isascii() and written.isprintable() and not set(written) & set("?#@ \\")
        if usual and url.hostname and is_plain:
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
            port = f":{url.port}" * (url.port not in (None, usual))
            return f"{url.scheme}://{host}{port}{url.path.rstrip('/')}"
    raise Misuse(f"`{written}` is not a public address, such as https://games.example.org")


def listening(address: IPv4Address | IPv6Address, ports: list[int]) -> socket.socket:
    """On the first of the ports that is free."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    for port in ports:
        with suppress(OSError):
            return socket.create_server((str(address), port), family=family)
    if ports[-1]:
        message = f"port {ports[-1]} of {address} is in use or not allowed, or that is not this machine"
    else:
        message = f"{address} is not an address of this machine"
    help = f"choose another; this machine has {', '.join([*own_addresses(), LOOPBACK])}"
    raise RulesError(Diagnostic("port", message, None, help))


def origins(address: IPv4Address | IPv6Address, port: int) -> list[str]:
    """By which a browser may know that listener, the best first."""
    names = [f"[{address}]" if address.version == 6 else str(address)]
    if address.is_unspecified:
        names = [*own_addresses(), LOOPBACK] if address.version == 4 else ["[::1]"]
    names += ["localhost"] * (address.is_unspecified or address.is_loopback)
    return [f"http://{name}" + f":{port}" * (port != 80) for name in names]
