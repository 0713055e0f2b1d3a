"""What the OLED can show. Pictures and icons are named as in `device.art`."""

from dataclasses import dataclass

from device.language import Text, Words
from device.players import Seat
from device.screens.places import field_name, lane_name
from rules.place import Place

DIE_FACES = "⚀⚁⚂⚃⚄⚅"


@dataclass(frozen=True)
class Screen:
    """On its own, a dark screen."""

    @property
    def asks(self) -> "PawnMove | None":
        """The race pawn that a hand is to move now."""
        return None


@dataclass(frozen=True)
class Cell:
    """One player in the strip."""

    symbol: str
    icon: str = ""
    figure: str = ""
    to_move: bool = False


Strip = tuple[Cell, ...]
Footer = Strip | Words
"""The bottom of a screen: everyone's tokens and penalties, or a hint about the buttons."""


@dataclass(frozen=True)
class Turn(Screen):
    portrait: str
    name: Words
    instruction: Words
    detail: Words
    last_move: Words
    example: bool
    strip: Strip


@dataclass(frozen=True)
class Die(Screen):
    portrait: str
    pips: int | None
    """None while it tumbles."""
    strip: Strip
    tumble_frame: int = 0
    choosing: bool = False
    """Whether ◀ and ▶ change the pips, to match a real die."""


@dataclass(frozen=True)
class PawnMove:
    """An instruction to a hand. The OLED, the voice, the page and self-moving pawns follow it."""

    colour: str
    start: int | None
    """The field that the pawn stands on, or None where the box can't be sure of it."""
    end: Place | None
    """None for off the board."""


@dataclass(frozen=True)
class Travel(Screen):
    """A pawn's way, in large figures."""

    heading: Words
    move: PawnMove
    footer: Footer

    @property
    def asks(self) -> PawnMove | None:
        return self.move

    @property
    def picture(self) -> str:
        return Seat(self.move.colour).portrait

    @property
    def start(self) -> Words:
        return "" if self.move.start is None else field_name(Place(self.move.start))

    @property
    def end(self) -> Words:
        return field_name(self.move.end)

    @property
    def note(self) -> Words:
        return lane_name(self.move.end)


@dataclass(frozen=True)
class Removal(Travel):
    """The way of a pawn that has left the race."""

    @property
    def end(self) -> Words:
        return Text("fix.off")


@dataclass(frozen=True)
class Recalled(Travel):
    """A move that has been made, leafed back to."""

    @property
    def asks(self) -> None:
        return None


@dataclass(frozen=True)
class Notice(Screen):
    heading: Words
    picture: str
    body: Words
    footer: Footer = ""


@dataclass(frozen=True)
class Pair(Screen):
    """Two pawns, and what happened between them."""

    heading: Words
    pictures: tuple[str, str, str]
    footer: Footer


@dataclass(frozen=True)
class Choice(Screen):
    """One option of a menu or a question."""

    title: Words
    label: Words
    picture: str
    note: Words
    index: int
    count: int


@dataclass(frozen=True)
class Asked(Choice):
    """An option of a question that play stops at."""


@dataclass(frozen=True)
class StartLane(Screen):
    """The start gate from above, showing which edge is lane 1."""

    title: Words
    symbols: tuple[str, ...]
    """Who stands in each lane, or ""."""
    lane: int


@dataclass(frozen=True)
class Lanes(Screen):
    """What lies one to six fields ahead in each lane."""

    ahead: tuple[tuple[str, ...], ...]
    """Per lane and throw: an icon's name, a player's symbol, or ""."""
    symbols: tuple[str, ...]
    """Who stands in each lane of the present field, or ""."""
    lane: int
    example: bool


@dataclass(frozen=True)
class Rows(Screen):
    """A title over up to four lines, each with a left and a right part."""

    title: Words
    rows: tuple[tuple[Words, Words], ...]


@dataclass(frozen=True)
class Page(Screen):
    """One page of a longer text, cut by `layout.pages`."""

    title: Words
    text: str
    index: int
    count: int
