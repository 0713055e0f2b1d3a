"""What the box lets the page see."""

from dataclasses import dataclass, field
from typing import Any

from device.players import Seat
from device.ui.offer import Offer
from device.ui.position import Spots
from device.ui.prompt import Prompt
from device.ui.scene import Awaited
from rules.game import Game


@dataclass(frozen=True)
class PageView:
    """A frozen snapshot, safe to hand to another thread. It never runs ahead of the OLED."""

    language: str
    caption: str
    """The OLED's screen, in words."""
    title: str
    """The game's name."""
    game: Game[Any]
    """The game being played, or else the one on offer."""
    state: Any
    """The game's state. It changes once a throw's result has been told."""
    seats: tuple[Seat, ...]
    wanted: Spots
    """Per player, the spots where the box asks for their pawns now, step by step of a result."""
    log: tuple[str, ...] = ()
    """The last moves in words, oldest first."""
    spoken: str = ""
    """The OLED's screen as sentences with no signs in them, for a screen reader."""
    offer: Offer = field(default_factory=Offer)
    prompt: Prompt = field(default_factory=Prompt)
    moment: str = ""
    """A phone's request must name this, or it is stale."""
    waits_for: Awaited | None = None
    """None while the box will go on by itself."""
    by_hand: bool = False
    """Whether the box learns from where pawns are set, so that only a person may set them."""

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.seats)
