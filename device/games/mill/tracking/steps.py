"""Mill actions as the sensors know them: by the points that they touch."""

from collections.abc import Iterator, Sequence

from rules.actions import Action, Capture, Drop, Move
from rules.mill.state import MillState, opponent


def occupied(state: MillState) -> frozenset[str]:
    return state.white | state.black


def points_of(action: Action) -> tuple[str, ...]:
    if isinstance(action, Move):
        return action.start, action.end
    return (action.point,) if isinstance(action, Drop | Capture) else ()


def plays_among(state: MillState, points: Sequence[str]) -> Iterator[Drop | Move | Capture]:
    """Every action on just these points that the player to move might have meant."""
    if state.turn is None:
        return
    if state.captures_due:
        yield from (Capture(p) for p in points if p in state.pawns_of(opponent(state.turn)))
        return
    own, taken = state.pawns_of(state.turn), occupied(state)
    for end in (point for point in points if point not in taken):
        yield Drop(end)
        yield from (Move(start, end) for start in points if start in own)


def is_second_thought(action: Action, instead_of: Action) -> bool:
    """Whether it is the same pawn set down elsewhere, or another victim."""
    same_start = points_of(action)[:-1] == points_of(instead_of)[:-1]
    return type(action) is type(instead_of) and same_start
