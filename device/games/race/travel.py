"""The screens of a pawn on its way, and what they call fields and lanes."""

from dataclasses import dataclass
from enum import Enum, auto

from device.art.font import BOLD, FIGURES, SMALL
from device.art.pictures import picture
from device.language import Text, Words
from device.players import Seat
from device.screens.canvas import Canvas
from device.screens.layout import BESIDE_PICTURE
from device.screens.parts import TEXT_WIDTH, Footer, draw_footer, draw_heading
from device.screens.screen import PawnMove, Screen
from rules.place import START, Place


class Says(Enum):
    """How much the voice needs beside a move's heading."""

    PAWN_AND_PLACE = auto()
    PAWN = auto()
    """The heading names the place."""
    NO_MORE = auto()
    """The pawn is under way, and both have been said."""


@dataclass(frozen=True)
class Travel(Screen):
    """A pawn's way, in large figures."""

    heading: Words
    move: PawnMove
    footer: Footer
    says: Says = Says.PAWN_AND_PLACE
    plea: Words = ""
    """Asks a person to move it for the computer. It is said, and shown in the footer's place."""

    told_aloud = True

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

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self.heading)
        canvas.paste(picture(self.picture), 0, 18)
        parts = [text for text in (canvas.say(self.start), "→", canvas.say(self.end)) if text]
        # Large figures wherever they fit; the field that the pawn leaves gives way first.
        for start_font, arrow_font in ((FIGURES, FIGURES), (BOLD, BOLD), (SMALL, SMALL)):
            fonts = [start_font, arrow_font, FIGURES][-len(parts) :]
            fonts = [
                BOLD if font.missing(text) else font
                for font, text in zip(fonts, parts, strict=True)
            ]
            widths = [font.width(text) for font, text in zip(fonts, parts, strict=True)]
            spare = TEXT_WIDTH - sum(widths) - 3 * (len(parts) - 1)
            if spare >= 0:
                break
        x = BESIDE_PICTURE + max(spare, 0) // 2
        for text, font, width in zip(parts, fonts, widths, strict=True):
            canvas.line(text, x, 28 - font.height // 2, width, (font,), spoken=False)
            x += width + 3
        canvas.words.append(" ".join(parts))
        canvas.line(self.note, BESIDE_PICTURE, 40, TEXT_WIDTH, align="centre")
        draw_footer(canvas, self.plea or self.footer)

    def sentences(self) -> list[Words]:
        if self.says is Says.NO_MORE:
            return [self.heading]
        place = Text("voice.to-field" if isinstance(self.end, str) else "voice.to", place=self.end)
        return [
            Seat(self.move.colour).title,
            self.heading,
            place if self.says is Says.PAWN_AND_PLACE else "",
            self.note,
            self.plea,
        ]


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


def field_name(place: Place | None) -> Words:
    if place is None:
        return Text("race.finish")
    return Text("race.start") if place.field == START else str(place.field)


def lane_name(place: Place | None) -> Words:
    return Text("race.lane", lane=place.lane) if place and place.lane else ""
