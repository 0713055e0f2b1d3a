"""The screens of a race's turn, its throw and what comes of it."""

from dataclasses import dataclass

from device.art.dice import die_face, tumbling_die
from device.art.font import BOLD, FIGURES, SMALL
from device.art.pictures import icon
from device.games.race.labels import pips_list
from device.language import Text, Words
from device.play import PawnScreen
from device.players import Seat
from device.screens import Canvas, Footer, Screen, Strip
from device.screens.layout import BESIDE_PICTURE, PICTURE, TEXT_WIDTH, WIDTH

_EXAMPLE = Text("common.example")


@dataclass(frozen=True)
class Turn(Screen):
    """Whose turn it is, and what they are to do."""

    portrait: str
    name: Words
    instruction: Words
    detail: Words
    last_move: Words
    example: bool
    strip: Strip
    needs: tuple[int, ...] = ()
    """The throws that free a held pawn, shown large in place of the detail and the last move."""
    claims: bool = False
    """Whether the detail asks for a token to be claimed. With a name, it needs the last line."""
    aside: Words = ""
    """A hint about the last move."""

    def draw(self, canvas: Canvas) -> None:
        canvas.picture(self.portrait, 0, 3)
        canvas.line(self.name, BESIDE_PICTURE, 0, TEXT_WIDTH, (BOLD, SMALL))
        canvas.line(self.instruction, BESIDE_PICTURE, 15, TEXT_WIDTH)
        if self.needs:
            canvas.paste(icon("key"), 48, 37)
            _draw_figures(canvas, pips_list(self.needs), 60, 29, WIDTH - 60)
            canvas.words.append(canvas.say(self.detail))
            canvas.line(_EXAMPLE if self.example else "", 0, 40, 46)
        elif self.claims:
            self._draw_last_line(canvas, self.detail)
        else:
            canvas.line(self.detail, BESIDE_PICTURE, 27, TEXT_WIDTH)
            self._draw_last_line(canvas, self.last_move)
        canvas.footer(self.strip)

    def _draw_last_line(self, canvas: Canvas, words: Words) -> None:
        taken = canvas.line(words, 0, 40, WIDTH)
        if self.aside or self.example:
            # After a long move the words have no room, and a sign stands alone.
            room = WIDTH - taken - 3
            label, sign = (self.aside, "◀?") if self.aside else (_EXAMPLE, "*")
            label = label if canvas.fits(label, room, SMALL, 1) else sign
            canvas.line(label, WIDTH - room, 40, room, align="right")

    def sentences(self) -> list[Words]:
        # Where the pawn stands is not worth hearing. What to throw or to claim is.
        return [self.name, self.instruction, self.detail if self.needs or self.claims else ""]


@dataclass(frozen=True)
class Die(PawnScreen):
    """A player's throw."""

    portrait: str
    pips: int | None
    """None while it tumbles."""
    strip: Strip
    tumble_frame: int = 0
    choosing: bool = False
    """Whether ◀ and ▶ change the pips, to match a real die."""

    @property
    def portraits(self) -> tuple[str, ...]:
        return (self.portrait,)

    def draw(self, canvas: Canvas) -> None:
        canvas.picture(self.portrait, 0, 10)
        if self.pips is None:
            canvas.paste(tumbling_die(self.tumble_frame), 54, 0)
        else:
            canvas.paste(die_face(self.pips), 56, 2)
            canvas.words.append(canvas.say(Text("race.pips", n=self.pips)))
        if self.choosing:
            canvas.line("◀", 40, 18, 12, (BOLD,), "right", spoken=False)
            canvas.line("▶", 108, 18, 12, (BOLD,), spoken=False)
        canvas.footer(self.strip)

    def sentences(self) -> list[Words]:
        return [Text("race.pips", n=self.pips)] if self.pips else []


@dataclass(frozen=True)
class Pair(PawnScreen):
    """Two pawns that have met."""

    heading: Words
    seats: tuple[Seat, Seat]
    footer: Footer

    @property
    def portraits(self) -> tuple[str, ...]:
        return tuple(seat.portrait for seat in self.seats)

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        one, other = self.portraits
        for x, name in zip((10, 48, 86), (one, "crash", other), strict=True):
            canvas.picture(name, x, 18)
        canvas.footer(self.footer)

    def sentences(self) -> list[Words]:
        one, other = (seat.title for seat in self.seats)
        return [self.heading, Text("voice.both", one=one, other=other)]


@dataclass(frozen=True)
class BigFigure(Screen):
    """A penalty, or throws to come: whose it is, its picture and its figure, all large."""

    heading: Words
    seat: Seat
    picture: str
    figure: Words
    footer: Footer
    said: Words

    def draw(self, canvas: Canvas) -> None:
        left = 2 * PICTURE + 2
        canvas.heading(self.heading)
        canvas.picture(self.seat.portrait, 0, 18)
        canvas.picture(self.picture, PICTURE + 1, 18)
        canvas.words.append(_draw_figures(canvas, self.figure, left, 17, WIDTH - left))
        canvas.line(self.seat.title, left, 40, WIDTH - left, align="centre")
        canvas.footer(self.footer)

    def sentences(self) -> list[Words]:
        return [self.said]


def _draw_figures(canvas: Canvas, words: Words, x: int, y: int, width: int) -> str:
    """Centre figures in the largest type that fits, with a word between them small."""
    text = canvas.say(words)
    for figures in (FIGURES, BOLD, SMALL):
        parts = [(part, SMALL if part.isalpha() else figures) for part in text.split()]
        spare = width + 3 - sum(font.width(part) + 3 for part, font in parts)
        if spare >= 0:
            break
    x += spare // 2
    for part, font in parts:
        top = y + (FIGURES.height - font.height) // 2
        x += canvas.line(part, x, top, font.width(part), (font,), spoken=False) + 3
    return text
