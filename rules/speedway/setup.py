"""Setting up Żużel from a board file and settings."""

import re
from collections.abc import Iterator
from itertools import pairwise, starmap
from typing import Any

from rules.actions import PIPS
from rules.entry import TOP, Entry
from rules.family import Entries, Family
from rules.faults import Mistake
from rules.place import START, Place
from rules.race.game import PLAYERS
from rules.race.traps import find_traps
from rules.speedway.board import COLOUR_STEPS, EXAMPLE_BOARD, FIELDS, LANES, Colour, SpeedwayBoard
from rules.speedway.game import MOST_LAPS, TOKEN_MODES, Speedway, SpeedwaySettings
from rules.spelling import spelt

_PLACES = re.compile(
    r"""(?x) (?P<field>[0-9]{1,9})
    (?: \s*/\s* (?P<lane>[0-9]{1,9}) (?: -(?P<last_lane>[0-9]{1,9}) )?
      | -(?P<last_field>[0-9]{1,9}) | \.0 )?"""
)


def _build(name: str, players: int, board: Entries, named: dict[str, Any]) -> Speedway:
    settings = SpeedwaySettings(**named)
    if len(settings.lanes) < players:
        Entry.called("lanes").refuse(Mistake.FEW_LANES, players=players, given=len(settings.lanes))
    game = Speedway(name=name, players=players, board=_read_board(board), settings=settings)
    _check_for_traps(game)
    return game


def _read_lanes(entry: Entry) -> tuple[int, ...]:
    lanes = tuple(item.number(1, len(LANES), Mistake.START_LANE) for item in entry.items())
    if len(set(lanes)) < len(lanes):
        entry.refuse(Mistake.SHARED_LANE)
    return lanes


def _read_board(board: Entries) -> SpeedwayBoard:
    learning = "learning" in board and board["learning"].flag()
    example = "example" in board and board["example"].flag()
    if "colours" not in board:
        # A board that is being learnt is a real one, so it starts with no invented colours.
        return SpeedwayBoard({}, learning, example) if learning else EXAMPLE_BOARD
    colours: dict[Place, Colour] = {}
    misplaced = dict.fromkeys(("learning", "example"), TOP)
    for name, entry in board["colours"].table(tuple(map(str, Colour)), misplaced).items():
        if isinstance(entry.value, str):
            _refuse_if_unclear(entry)
        for item in entry.items():
            for place in _read_places(item):
                if colours.setdefault(place, Colour(name)) != name:
                    item.refuse(Mistake.TWO_COLOURS, place=place, colour=spelt([colours[place]]))
    if not learning:
        colours = {place: colour for place, colour in colours.items() if colour is not Colour.PLAIN}
    return SpeedwayBoard(colours, learning, example)


def _refuse_if_unclear(entry: Entry) -> None:
    """Refuse a text such as `12/1,2`, whose 2 is a second lane to some and a field to others."""
    for first, second in pairwise(item.written for item in entry.items()):
        if (place := re.fullmatch(r"([0-9]{1,9})/[1-4]", first)) and second in map(str, LANES):
            entry.refuse(Mistake.LANE_OR_FIELD, place=first, field=place[1], number=second)


def _read_places(entry: Entry) -> list[Place]:
    """A field, a place, or a run of either: `12`, `12/2`, `12-14` or `12/1-3`."""
    match = _PLACES.fullmatch(entry.written)
    if not match:
        _refuse_if_unclear(entry)
        entry.refuse(Mistake.PLACE)
    fields = range(int(match["field"]), int(match["last_field"] or match["field"]) + 1)
    lanes = range(int(match["lane"] or 1), int(match["last_lane"] or match["lane"] or 4) + 1)
    # `1-3` may well be meant as lane 3 of field 1.
    if not fields or not lanes or (match["last_field"] and fields[-1] in LANES):
        entry.refuse(Mistake.PLACE)
    for field in (fields[0], fields[-1]):
        if not 1 <= field <= FIELDS:
            entry.refuse(Mistake.NO_FIELD, field=field, highest=FIELDS)
    for lane in (lanes[0], lanes[-1]):
        if lane not in LANES:
            entry.refuse(Mistake.NO_LANE, lane=lane)
    return [Place(field, lane) for field in fields for lane in lanes]


def _check_for_traps(game: Speedway) -> None:
    for lane in game.settings.lanes:
        if traps := _traps(game, lane):
            field = max(traps) and game.ahead(max(traps), 0)
            after = [game.ahead(field, pips) for pips in PIPS]
            Entry.called("colours").refuse(
                Mistake.COLOUR_TRAP, spots=after, lane=lane, place=field or "START"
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
    board_keys=("colours", "learning", "example"),
    settings={
        "laps": lambda entry: entry.number(1, MOST_LAPS),
        "tokens": lambda entry: entry.choice(TOKEN_MODES),
        "lanes": _read_lanes,
    },
    build=_build,
    from_data=Speedway.from_data,
    board_table=_board_table,
)
