"""The Żużel track, and what is known of its colours."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from rules.place import START, Place

FIELDS = 47
HALF_WAY = FIELDS // 2
LANES = (1, 2, 3, 4)
TRACK = tuple(Place(number, lane) for number in range(1, FIELDS + 1) for lane in LANES)
STARTS = tuple(Place(START, lane) for lane in LANES)


class Colour(StrEnum):
    PLAIN = "plain"
    GREEN = "green"
    RED = "red"
    VIOLET = "violet"
    YELLOW = "yellow"
    BLUE = "blue"


COLOUR_STEPS = {Colour.GREEN: 5, Colour.VIOLET: -4, Colour.YELLOW: -5}


@dataclass(frozen=True)
class SpeedwayBoard:
    colours: Mapping[Place, Colour] = field(default_factory=dict, hash=False)
    """A place that is not listed plays as plain."""
    learning: bool = False
    """Whether the box should ask about a place that is not listed."""
    example: bool = False
    """Whether the colours are invented, and not read off a real board."""

    def colour_at(self, place: Place) -> Colour:
        return self.colours.get(place, Colour.PLAIN)

    def knows(self, place: Place) -> bool:
        return not self.learning or place in self.colours

    def known_colour(self, place: Place) -> Colour | None:
        return self.colour_at(place) if self.knows(place) else None

    def with_colour(self, place: Place, colour: Colour | None) -> Self:
        """None makes the place unknown again, on a board that is being learnt."""
        colours = {other: known for other, known in self.colours.items() if other != place}
        if colour and (self.learning or colour is not Colour.PLAIN):
            colours[place] = colour
        return replace(self, colours=colours)

    def differences(self, other: Self) -> list[Place]:
        """The places of which the two boards don't say the same."""
        return [place for place in TRACK if self.known_colour(place) != other.known_colour(place)]

    def places_by_colour(self) -> dict[str, list[str]]:
        """The `[colours]` table of a board file. Plain places matter only while learning."""
        table = {
            colour.value: [str(place) for place in TRACK if self.colours.get(place) is colour]
            for colour in Colour
            if colour is not Colour.PLAIN or self.learning
        }
        return {colour: places for colour, places in table.items() if places}

    def to_data(self) -> dict[str, Any]:
        return {
            "colours": self.places_by_colour(),
            "learning": self.learning,
            "example": self.example,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        colours = {
            Place.parse(place): Colour(colour)
            for colour, places in data["colours"].items()
            for place in places
        }
        return cls(colours, data["learning"], data["example"])


EXAMPLE_BOARD = SpeedwayBoard.from_data(
    {
        "colours": {
            "red": ["8/2", "20/3", "30/4", "41/1"],
            "green": ["6/1", "17/2", "28/3", "39/4"],
            "blue": ["9/3", "22/1", "33/4", "44/2"],
            "violet": ["12/2", "25/4", "36/1"],
            "yellow": ["14/4", "31/2", "42/3"],
        },
        "learning": False,
        "example": True,
    }
)
