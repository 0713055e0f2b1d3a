"""Where the family's page listens, and at which address a phone can find it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

LOOPBACK = "127.0.0.1"
# Linux's names for Wi-Fi and Ethernet. A VPN's or a container's address is no use to a phone.
_HOME_ADAPTERS = ("wl", "eth", "en")


@dataclass(frozen=True)
class Network:
    """Where the page listens, and how its address is found: loopback, unless said otherwise."""

    listen_on: str | None = LOOPBACK
    """None opens no port."""
    find_address: Callable[[], str | None] = lambda: LOOPBACK
    """None while there is no network. It may be slow."""


NO_NETWORK = Network(listen_on=None)


def home_network() -> Network:
    return Network("0.0.0.0", _own_address)


def best_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """The address that a phone most likely reaches, of these adapters' names and IPv4 addresses."""
    usable = [(name, IPv4Address(address)) for name, address in adapters]
    usable = [(name, ip) for name, ip in usable if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda each: (not each[0].startswith(_HOME_ADAPTERS), not each[1].is_private))
    return str(usable[0][1]) if usable else None


def _own_address() -> str | None:
    import ifaddr

    return best_address(
        (adapter.name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )
