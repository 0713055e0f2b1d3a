"""Whether the computer takes a draw that the player to move offers."""

from rules.computer.mill_evaluation import PAWN
from rules.computer.mill_search import Search
from rules.mill.game import Mill
from rules.mill.state import MillState

# One turn each shows two threats at once, and takes no time.
_DEPTH = 2
# A pawn, less what the position may make up for.
_CLEAR_LEAD = PAWN * 3 // 4


def accepts_draw(game: Mill, state: MillState) -> bool:
    """True unless it is ahead: it has more pawns, or is about to win one, or the game."""
    assert state.turn is not None
    left = {side: len(state.pawns_of(side)) + state.in_hand(side) for side in (1, 2)}
    offerers = left.pop(state.turn)
    (its_own,) = left.values()
    if its_own - state.captures_due > offerers:
        return False
    return (
        bool(state.captures_due) or Search(game, state, lambda: False).score(_DEPTH) > -_CLEAR_LEAD
    )
