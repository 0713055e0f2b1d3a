"""Setting up Żużel from a board file and settings."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import Any

from rules.actions import PIPS
from rules.entry import TO_THE_TOP, Entry
from rules.errors import SetupError
from rules.family import Entries, Family
from rules.place import START, Place
from rules.race.game import PLAYERS
from rules.race.traps import find_traps
from rules.speedway.board import COLOUR_STEPS, EXAMPLE_BOARD, FIELDS, LANES, Colour, SpeedwayBoard
from rules.speedway.game import MOST_LAPS, TOKEN_MODES, Speedway, SpeedwaySettings

_POLISH_COLOURS = {
    "plain": ("zwykły", "zwykła", "zwykłe"),
    "green": ("zielony", "zielona", "zielone"),
    "red": ("czerwony", "czerwona", "czerwone"),
    "violet": ("fioletowy", "fioletowa", "fioletowe"),
    "yellow": ("żółty", "żółta", "żółte"),
    "blue": ("niebieski", "niebieska", "niebieskie"),
}
_COLOUR_NAMES = {
    spelling: colour for colour, polish in _POLISH_COLOURS.items() for spelling in (colour, *polish)
} | {"purple": "violet"}


def _build(name: str, players: int, board: Entries, named: dict[str, Any]) -> Speedway:
    settings = SpeedwaySettings(**named)
    if len(settings.lanes) < players:
        raise SetupError(
            f"lanes: {players} players need {players} start lanes, not {len(settings.lanes)}: "
            "give one for each player"
        )
    game = Speedway(name=name, players=players, board=_read_board(board), settings=settings)
    _check_for_traps(game)
    return game


def _read_lanes(entry: Entry) -> tuple[int, ...]:
    lanes = tuple(item.number(1, len(LANES), "lane") for item in entry.items())
    if len(set(lanes)) < len(lanes):
        entry.refuse("two players can't start in one lane: give each a lane of their own")
    return lanes


def _read_board(board: Entries) -> SpeedwayBoard:
    learning = "learning" in board and board["learning"].flag()
    example = "example" in board and board["example"].flag()
    if "colours" not in board:
        # A board that is being learnt is a real one, so it starts with no invented colours.
        return SpeedwayBoard({}, learning, example) if learning else EXAMPLE_BOARD
    colours: dict[Place, Colour] = {}
    misplaced = dict.fromkeys(("learning", "example"), TO_THE_TOP)
    for name, entry in board["colours"].table(_COLOUR_NAMES, misplaced).items():
        for item in entry.items():
            for place in _read_places(item):
                if colours.setdefault(place, Colour(name)) != name:
                    item.refuse(f"{place} is {colours[place]} too: give each place one colour")
    if not learning:
        colours = {place: colour for place, colour in colours.items() if colour is not Colour.PLAIN}
    return SpeedwayBoard(colours, learning, example)


def _read_places(entry: Entry) -> list[Place]:
    match = re.fullmatch(r"([0-9]{1,9})(?:\s*/\s*([0-9]{1,9})|\.0)?", entry.written)
    if not match:
        entry.refuse(
            f"{entry.shown} is not a place: write a field, such as 12, or a field and a lane, "
            'such as "12/2"'
        )
    field, lanes = int(match[1]), [int(match[2])] if match[2] else LANES
    if not 1 <= field <= FIELDS:
        entry.refuse(f"there is no field {field}: give one from 1 to {FIELDS}")
    if lanes[0] not in LANES:
        entry.refuse(f"there is no lane {lanes[0]} in {entry.shown}: give one from 1 to 4")
    return [Place(field, lane) for lane in lanes]


def _check_for_traps(game: Speedway) -> None:
    for lane in game.settings.lanes:
        if traps := _traps(game, lane):
            furthest = game.ahead(max(traps), 0) if max(traps) else "START"
            raise SetupError(
                f"colours: a pawn that starts in lane {lane} can't get past {furthest} to the "
                "finish: take a red, yellow or violet place out of the six fields after it"
            )


def _traps(game: Speedway, start_lane: int) -> set[int]:
    """Traps for a pawn alone on the track, as distances from START."""

    def throws(field: int) -> Iterator[tuple[int, Colour]]:
        for lane in LANES if field != START else [start_lane]:
            for pips in reversed(PIPS):
                yield pips, game.board.colour_at(Place(game.ahead(field, pips), lane))

    def gains_ground(pips: int, colour: Colour) -> bool:
        return colour is not Colour.RED and pips + COLOUR_STEPS.get(colour, 0) > 0

    def onward(distance: int) -> set[int | None]:
        ends: set[int | None] = set()
        for pips, colour in throws(distance and game.ahead(distance, 0)):
            end = distance + pips + COLOUR_STEPS.get(colour, 0)
            if max(distance + pips, end) > game.settings.laps * FIELDS:
                ends.add(None)
            else:
                ends.add(START if colour is Colour.RED else max(end, START))
        return ends

    # Any likely board passes this, and spares a Pi Zero the search.
    if all(any(starmap(gains_ground, throws(field))) for field in range(START, FIELDS + 1)):
        return set()
    return find_traps(START, onward)


def _board_table(game: Speedway) -> dict[str, Any]:
    if game.board == EXAMPLE_BOARD:
        return {}
    data = game.board.to_data()
    return {key: True for key in ("learning", "example") if data[key]} | {
        "colours": data["colours"]
    }


SPEEDWAY = Family(
    players=PLAYERS,
    board_keys=dict.fromkeys(("colours", "colors", "kolory"), "colours")
    | {"learning": "learning", "example": "example"},
    settings={
        "laps": lambda entry: entry.number(1, MOST_LAPS),
        "tokens": lambda entry: entry.choice(TOKEN_MODES),
        "lanes": _read_lanes,
    },
    build=_build,
    from_data=Speedway.from_data,
    board_table=_board_table,
)
