"""What the menu and the page's server know of each other."""

from dataclasses import dataclass, field
from typing import Literal

from device.menus.phones.pairing import Pairing


@dataclass(frozen=True)
class Status:
    state: Literal["starting", "ready", "no-network", "port-taken", "failed"] = "starting"
    host: str = ""
    port: int = 0


@dataclass
class Phones:
    pairing: Pairing = field(default_factory=Pairing)
    status: Status = field(default_factory=Status)
    """How the page fares, while it is switched on."""
