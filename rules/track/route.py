"""The way that one throw takes a pawn, whoever else is on the track."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.actions import Roll
from rules.place import START
from rules.track.board import EFFECTS, TrackBoard
from rules.track.settings import TrackSettings


class Hop(NamedTuple):
    """One move in one direction. It finishes if it is the last, and ends on the last field."""

    start: int
    end: int
    steps: int
    """Fields counted, negative for backwards; 0 for a jump."""
    cause: str
    """`throw`, `opening`, `bounce`, or the effect of `start`."""

    @property
    def is_by_field(self) -> bool:
        return self.cause in EFFECTS


def hops(board: TrackBoard, settings: TrackSettings, start: int, roll: Roll) -> Iterator[Hop]:
    """None if the throw overshoots. They have an end on every board that `survey` has passed."""
    if start == START and (opening := settings.openings.get(roll.faces)):
        moves = [Hop(START, opening, 0, "opening")]
    else:
        moves = _counted(board, settings, start, roll.pips, "throw")
    field_acts = True
    while moves:
        yield from moves
        last = moves[-1]
        # A hospital may lie on its own field.
        is_sent = field_acts and last.end != last.start
        moves = _sent(board, settings, last, roll.pips) if is_sent else []
        field_acts = settings.chain


def _sent(board: TrackBoard, settings: TrackSettings, last: Hop, pips: int) -> list[Hop]:
    """What the field at the end of the last hop makes of the pawn's way."""
    field, special = last.end, board.fields.get(last.end)
    match special and special.effect:
        case "repeat":
            return _counted(board, settings, field, pips if field > last.start else -pips, "repeat")
        case "move" | "goto" | "restart" | "hospital" as effect:
            end = board.sends_to(field)
            return [Hop(field, end, end - field if effect == "move" else 0, effect)]
    return []


def _counted(
    board: TrackBoard, settings: TrackSettings, start: int, steps: int, cause: str
) -> list[Hop]:
    spare = start + steps - board.length
    if spare > 0 and settings.exact_finish:
        return []
    end = board.ahead(start, steps)
    moves = [Hop(start, end, end - start, cause)]
    if spare > 0 and settings.bounce:
        back = board.ahead(end, -spare)
        moves.append(Hop(end, back, back - end, "bounce"))
    return moves
