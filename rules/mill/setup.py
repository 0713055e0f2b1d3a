"""Setting up a mill game from a board file and settings."""

from dataclasses import replace
from typing import Any

from rules.entry import Entry
from rules.family import Entries, Family
from rules.faults import Mistake
from rules.mill.board import LINES, POINTS
from rules.mill.game import Mill
from rules.mill.settings import EXAMPLE_OPENING, KNIGHT_READINGS, PRESETS, MillOpening, MillSettings
from rules.mill.state import BLACK, WHITE, in_reading_order

MOST_REPETITIONS = 99
MOST_QUIET_TURNS = 9999

_SIDES = {"white": WHITE, "black": BLACK}


def _build(name: str, players: int, board: Entries, named: dict[str, Any]) -> Mill:
    settings = {**PRESETS[named.pop("preset", "printed")], **named}
    return Mill(name=name, players=players, settings=MillSettings(**settings))


def _build_cross(name: str, players: int, board: Entries, named: dict[str, Any]) -> Mill:
    game = _build(name, players, board, named)
    given = {side: _read_side(board[side], game.pawns_each) for side in _SIDES if side in board}
    opening = MillOpening(
        given.get("white", EXAMPLE_OPENING.white),
        given.get("black", EXAMPLE_OPENING.black),
        example=len(given) < len(_SIDES),
    )
    if shared := in_reading_order(opening.white & opening.black):
        Entry("white and black", None).refuse(Mistake.SHARED_POINT, spots=shared, point=shared[0])
    game = replace(game, opening=opening)
    for side, player in _SIDES.items():
        if not game.legal(replace(game.start(), turn=player)):
            Entry.called(side).refuse(Mistake.HEMMED_IN, spots=given.get(side, ()))
    return game


def _read_side(entry: Entry, count: int) -> frozenset[str]:
    points: set[str] = set()
    for item in entry.items():
        point = "".join(item.written.lower().split())
        if point not in POINTS:
            item.refuse(Mistake.POINT, points=" ".join(POINTS))
        if point in points:
            item.refuse(Mistake.POINT_TWICE, point=point)
        points.add(point)
    if len(points) != count:
        entry.refuse(Mistake.PAWNS, wanted=count, given=len(points))
    for line in LINES:
        if points.issuperset(line):
            entry.refuse(Mistake.STANDING_MILL, spots=line, points=" ".join(line))
    return frozenset(points)


def _read_repetitions(entry: Entry) -> int:
    times = entry.number(0, MOST_REPETITIONS)
    if times == 1:
        entry.refuse(Mistake.REPETITIONS)
    return times


def _board_table(game: Mill) -> dict[str, Any]:
    if game.opening is None:
        return {}
    sides = {
        "white": (game.opening.white, EXAMPLE_OPENING.white),
        "black": (game.opening.black, EXAMPLE_OPENING.black),
    }
    return {
        side: in_reading_order(points)
        for side, (points, invented) in sides.items()
        if not (game.opening.example and points == invented)
    }


MILL = Family(
    players=range(2, 3),
    board_keys=(),
    settings={
        "preset": lambda entry: entry.choice(tuple(PRESETS)),
        "double_capture": Entry.flag,
        "protect_mills": Entry.flag,
        "flying": Entry.flag,
        "double_mill_wins": Entry.flag,
        "repetitions": _read_repetitions,
        "quiet_turns": lambda entry: entry.number(0, MOST_QUIET_TURNS),
        "knight": lambda entry: entry.choice(KNIGHT_READINGS),
    },
    build=_build,
    from_data=Mill.from_data,
    board_table=_board_table,
)
CROSS_MILL = replace(MILL, board_keys=tuple(_SIDES), build=_build_cross)
