"""The screens of a race's start gate, turn and throw."""

from dataclasses import dataclass

from device.art.dice import die_face, tumbling_die
from device.art.font import BOLD, FIGURES, SMALL
from device.art.pictures import icon
from device.games.race.labels import pips_list
from device.games.race.stories import COLOUR_PICTURES
from device.language import Text, Words
from device.players import Seat
from device.saves.match import Match
from device.screens import DIE_FACES, Canvas, Footer, Screen, Strip
from device.screens.layout import BESIDE_PICTURE, PICTURE, TEXT_WIDTH, WIDTH
from rules.actions import PIPS
from rules.place import Place
from rules.race import RaceState
from rules.speedway import FIELDS, LANES, Colour, Speedway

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
    says_detail: bool = False
    """Whether the detail is something to do or to throw, and so worth hearing."""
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
        return [self.name, self.instruction, self.detail if self.says_detail else ""]


@dataclass(frozen=True)
class Die(Screen):
    """A player's throw."""

    portrait: str
    pips: int | None
    """None while it tumbles."""
    strip: Strip
    tumble_frame: int = 0
    choosing: bool = False
    """Whether ◀ and ▶ change the pips, to match a real die."""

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
class Pair(Screen):
    """Two pawns that have met."""

    heading: Words
    seats: tuple[Seat, Seat]
    footer: Footer

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        one, other = (seat.portrait for seat in self.seats)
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


@dataclass(frozen=True)
class StartLane(Screen):
    """The start gate from above, showing which edge is lane 1."""

    title: Words
    symbols: tuple[str, ...]
    """Who stands in each lane, or ""."""
    lane: int

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        canvas.words.append(canvas.say(Text("race.lane", lane=self.lane)))
        for number, symbol in enumerate(self.symbols):
            x, chosen = 7 + number * 28, number + 1 == self.lane
            (canvas.fill if chosen else canvas.frame)(x, 16, 29, 34)
            canvas.line(str(number + 1), x, 17, 29, (BOLD,), "centre", lit=not chosen, spoken=False)
            canvas.line(symbol, x, 32, 29, (BOLD,), "centre", lit=not chosen, spoken=False)
        canvas.line(Text("setup.lane.inside"), 0, 52, 64)
        canvas.line(Text("setup.lane.outside"), 64, 52, 64, align="right")

    def sentences(self) -> list[Words]:
        return [self.title, Text("race.lane", lane=self.lane)]


@dataclass(frozen=True)
class Lanes(Screen):
    """What lies one to six fields ahead in each lane."""

    ahead: tuple[tuple[str, ...], ...]
    """Per lane and throw: an icon's name, a player's symbol, or ""."""
    symbols: tuple[str, ...]
    """Who stands in each lane of the present field, or ""."""
    lane: int
    example: bool

    def draw(self, canvas: Canvas) -> None:
        left, column_width, top, row_height = 38, 15, 12, 13
        canvas.line(_EXAMPLE if self.example else Text("race.lanes.title"), 0, 0, left + 2)
        canvas.words.append(canvas.say(Text("race.lane", lane=self.lane)))
        for number, face in enumerate(DIE_FACES):
            canvas.line(
                face, left + number * column_width, 0, column_width, align="centre", spoken=False
            )
        for row, (marks, symbol) in enumerate(zip(self.ahead, self.symbols, strict=True)):
            y, chosen = top + row * row_height, row + 1 == self.lane
            if chosen:
                canvas.fill(0, y, left - 4, row_height)
                canvas.frame(0, y, WIDTH, row_height)
            canvas.line(str(row + 1), 4, y, 8, lit=not chosen, spoken=False)
            canvas.line(symbol, 18, y, 10, lit=not chosen, spoken=False)
            for number, mark in enumerate(marks):
                x = left + number * column_width
                if len(mark) > 1:
                    bitmap = icon(mark)
                    inset = (column_width - bitmap.width) // 2, (row_height - bitmap.height) // 2
                    canvas.paste(bitmap, x + inset[0], y + inset[1])
                elif mark:
                    canvas.line(mark, x, y, column_width, align="centre", spoken=False)
                else:
                    canvas.fill(x + column_width // 2, y + row_height // 2, 1, 1)

    def sentences(self) -> list[Words]:
        return [Text("race.lane", lane=self.lane)]


def lane_picker(match: Match, game: Speedway, player: int, lane: int) -> Lanes:
    state: RaceState = match.state
    here = state.racing()[player]
    symbols = {
        Place(here.field, lane) if other == player else place: match.seat(other).symbol
        for other, place in state.racing().items()
    }

    def mark(pips: int, in_lane: int) -> str:
        if here.field + pips > FIELDS and game.finishes_at_line(state.pawn(player)):
            return "flag"
        place = Place(game.ahead(here.field, pips), in_lane)
        if place in symbols:
            return symbols[place]
        if not game.board.knows(place):
            return "unknown"
        colour = game.board.colour_at(place)
        return "" if colour is Colour.PLAIN else COLOUR_PICTURES[colour]

    return Lanes(
        tuple(tuple(mark(pips, each) for pips in PIPS) for each in LANES),
        tuple(symbols.get(Place(here.field, each), "") for each in LANES),
        lane,
        game.board.example,
    )
