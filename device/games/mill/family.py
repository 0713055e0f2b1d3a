"""The record of the mill games."""

from dataclasses import replace
from random import Random

from device.games.mill.board_map import MillMap
from device.games.mill.diagrams import MILL_COLOURS, spots_of
from device.games.mill.flow import MillFlow
from device.games.mill.labels import mill_commentary, mill_replay, why_ended
from device.games.mill.page import OpeningForm, describe_mill_player, mill_board
from device.games.mill.setup import set_up_mill
from device.play import Family
from device.players import Seats, seated
from rules.computer.advice import LEVELS
from rules.mill import Mill


def _seats(remembered: Seats, players: int) -> Seats:
    fit = tuple(seat.colour for seat in remembered) == MILL_COLOURS
    return remembered if fit else seated(MILL_COLOURS)


def _draw_lots(game: Mill, chance: Random) -> Mill:
    return replace(game, settings=replace(game.settings, first=chance.randint(1, 2)))


MILL = Family(
    game_type=Mill,
    seats=_seats,
    levels=LEVELS,
    set_up=set_up_mill,
    draw_lots=_draw_lots,
    play=MillFlow,
    spots_of=spots_of,
    commentary=mill_commentary,
    why_ended=why_ended,
    replay=mill_replay,
    board_map=MillMap(),
    shared_board="mill",
    pawns_each=lambda game: game.pawns_each,
    reopens_after_sensor_menu=True,
    page_board=mill_board,
    page_player=describe_mill_player,
    editor=OpeningForm(),
    invented="opening",
    example_note="The opening is an invented example: list your board's white and black.",
)
