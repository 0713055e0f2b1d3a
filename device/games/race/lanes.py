"""The lane picker: what lies one to six fields ahead in each lane."""

from device.games.race.screens import Lanes
from device.games.race.stories import COLOUR_PICTURES
from device.saves.match import Match
from rules.actions import PIPS
from rules.place import Place
from rules.race.state import RaceState
from rules.speedway.board import FIELDS, LANES, Colour
from rules.speedway.game import Speedway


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
