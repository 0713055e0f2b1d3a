"""The screens of a race's turn, its throw and what comes of it."""

from dataclasses import dataclass

from device.art.dice import PAIRED_DIE_SIZE, die_face, tumbling_die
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
    """A player's throw, of one die or two."""

    portrait: str
    dice: tuple[int | None, ...]
    """Each one's pips. None while it tumbles, or is yet to be entered."""
    strip: Strip
    tumble_frame: int = 0
    choosing: bool = False
    """Whether ◀ and ▶ change the last pips that show, to match a real die."""

    @property
    def portraits(self) -> tuple[str, ...]:
        return (self.portrait,)

    @property
    def pips(self) -> int | None:
        """Of all that show."""
        return sum(filter(None, self.dice)) or None

    def draw(self, canvas: Canvas) -> None:
        canvas.picture(self.portrait, 0, 10)
        canvas.words += map(canvas.say, self.sentences())
        if len(self.dice) == 1:
            self._draw_one(canvas)
        else:
            self._draw_two(canvas)

    def sentences(self) -> list[Words]:
        shown = [pips for pips in self.dice if pips]
        if not shown:
            return []
        if len(self.dice) == 1:
            return [Text("race.pips", n=shown[0])]
        if self.choosing:
            which = "first" if len(shown) == 1 else "second"
            return [Text(f"race.die.{which}", pips=Text("race.pips", n=shown[-1]))]
        pips = Text("race.pips", n=sum(shown))
        return [Text("race.die.both", one=shown[0], other=shown[1], pips=pips)]

    def _draw_one(self, canvas: Canvas) -> None:
        if self.pips is None:
            canvas.paste(tumbling_die(self.tumble_frame), 54, 0)
        else:
            canvas.paste(die_face(self.pips), 56, 2)
        if self.choosing:
            canvas.line("◀", 40, 18, 12, (BOLD,), "right", spoken=False)
            canvas.line("▶", 108, 18, 12, (BOLD,), spoken=False)
        canvas.footer(self.strip)

    def _draw_two(self, canvas: Canvas) -> None:
        size, lefts = PAIRED_DIE_SIZE, (35, 83)
        for number, (pips, x) in enumerate(zip(self.dice, lefts, strict=True)):
            if pips:
                canvas.paste(die_face(pips, size), x, 4)
            elif self.choosing:
                canvas.frame(x, 4, size, size)
                canvas.line("?", x, 19, size, (BOLD,), "centre", spoken=False)
            else:
                canvas.paste(tumbling_die(self.tumble_frame + 3 * number), x - 7, 0)
        if self.choosing:
            # The arrows have no room beside the die, so they stand under it, in the strip's place.
            x = lefts[-1 if all(self.dice) else 0]
            canvas.line("◀ ◉ ▶", x, 52, size, align="centre", spoken=False)
        else:
            canvas.footer(self.strip)


@dataclass(frozen=True)
class Pair(PawnScreen):
    """Two pawns that have met."""

    heading: Words
    seats: tuple[Seat, Seat]
    footer: Footer
    between: str = "crash"
    """The picture of what comes of it."""

    @property
    def portraits(self) -> tuple[str, ...]:
        return tuple(seat.portrait for seat in self.seats)

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        one, other = self.portraits
        for x, name in zip((10, 48, 86), (one, self.between, other), strict=True):
            canvas.picture(name, x, 18)
        canvas.footer(self.footer)

    def sentences(self) -> list[Words]:
        one, other = (seat.title for seat in self.seats)
        return [self.heading, Text("voice.both", one=one, other=other)]


@dataclass(frozen=True)
class BigFigure(Screen):
    """A penalty, or throws to come: whose it is, its picture and any figure, all large."""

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
        if self.figure:
            canvas.words.append(_draw_figures(canvas, self.figure, left, 17, WIDTH - left))
        canvas.line(self.seat.title, left, 40 if self.figure else 28, WIDTH - left, align="centre")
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
