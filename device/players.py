"""Who sits at the table, and how each looks. Nothing tells players apart by colour alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from device.language import Text, Words


@dataclass(frozen=True)
class Look:
    symbol: str
    lamp_rgb: tuple[float, float, float]


LOOKS = {
    "red": Look("♥", (1, 0, 0)),
    "blue": Look("◆", (0, 0, 1)),
    "green": Look("♣", (0, 1, 0)),
    "yellow": Look("★", (1, 0.6, 0)),
    "white": Look("●", (1, 1, 1)),
    # A lamp can't shine black.
    "black": Look("○", (0.3, 0, 0.5)),
}
COLOURS = tuple(LOOKS)


@dataclass(frozen=True)
class Seat:
    colour: str
    name: str = ""
    """The person's own name. It stays while the computer stands in for them."""
    level: int = 0
    """How well the computer plays this seat, or 0 while a person does."""
    renames_seen: int = field(default=0, compare=False)
    """How many of the family's renames came before this name was given, and so don't touch it."""

    @property
    def symbol(self) -> str:
        return LOOKS[self.colour].symbol

    @property
    def portrait(self) -> str:
        """The name of the player's large picture."""
        return f"player-{self.colour}"

    @property
    def title(self) -> Words:
        """What the box calls the player: their name, or else their colour."""
        return self.name if self.name and not self.level else Text(f"common.player.{self.colour}")

    @property
    def badge(self) -> Text:
        return Text("common.badge", symbol=self.symbol, name=self.title)

    def to_data(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        name, level = data.get("name", ""), data.get("level", 0)
        return cls(data["colour"], name, level, data.get("renames_seen", 0))


Seats = tuple[Seat, ...]


def seated(colours: Iterable[str]) -> Seats:
    return tuple(map(Seat, colours))
