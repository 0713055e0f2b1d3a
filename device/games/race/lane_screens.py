"""The screens on which a Żużel lane is chosen: at the start gate, and before a throw."""

from dataclasses import dataclass

from device.art.font import BOLD
from device.art.pictures import icon
from device.games.race.stories import COLOUR_PICTURES
from device.language import Text, Words
from device.saves.match import Match
from device.screens import DIE_FACES, Canvas, Screen
from device.screens.layout import WIDTH
from rules.actions import PIPS
from rules.place import Place
from rules.race import RaceState
from rules.speedway import FIELDS, LANES, Colour, Speedway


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
        canvas.line(Text("common.example" if self.example else "race.lanes.title"), 0, 0, left + 2)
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
