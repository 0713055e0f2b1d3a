"""The board of a mill game, with its last turn or a proposed action marked."""

from collections.abc import Sequence
from dataclasses import replace

from device.games.mill.screens import Diagram
from device.games.mill.tracking.readings import points_of
from device.saves.match import Entry, Match
from device.ui import Spots
from rules.actions import Action, Capture, Drop, Move
from rules.mill import DoubleMill, Line, Mill, MillClosed, MillState, in_reading_order

MILL_COLOURS = ("white", "black")


def mill_of(match: Match) -> Mill:
    assert isinstance(match.game, Mill)
    return match.game


def spots_of(state: MillState) -> Spots:
    return tuple(in_reading_order(state.white)), tuple(in_reading_order(state.black))


def plain(state: MillState) -> Diagram:
    return Diagram(state.white, state.black)


def last_turn(match: Match) -> Sequence[Entry]:
    """The latest placement or move, and the captures that have followed it."""
    for back, entry in enumerate(reversed(match.entries), 1):
        if isinstance(entry.action, Drop | Move):
            return match.entries[-back:]
    return ()


def mills_closed(entry: Entry) -> tuple[Line, ...]:
    return tuple(event.points for event in entry.events if isinstance(event, MillClosed))


def is_double_mill(entry: Entry) -> bool:
    return any(isinstance(event, DoubleMill) for event in entry.events)


def after_last_turn(match: Match) -> Diagram:
    diagram = plain(match.state)
    for entry in last_turn(match):
        diagram = marked(diagram, entry.action)
        diagram = replace(diagram, mills=diagram.mills + mills_closed(entry))
    return diagram


def marked(diagram: Diagram, action: Action) -> Diagram:
    """The diagram, in which the action has been taken, with that action marked."""
    match action:
        case Drop(point):
            return replace(diagram, latest=point)
        case Move(start, end):
            return replace(diagram, latest=end, way=(start, end))
        case Capture(point):
            return replace(diagram, crossed=diagram.crossed | {point})
    return diagram


def proposal(after: MillState, action: Action) -> Diagram:
    """The board after one action, with that action alone marked and framed."""
    return replace(marked(plain(after), action), framed=frozenset(points_of(action)[-1:]))
