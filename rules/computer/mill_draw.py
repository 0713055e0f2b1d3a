"""Whether the computer takes a draw that the player to move offers."""

from rules.computer.mill_networks import UNIT
from rules.computer.mill_search import Search
from rules.computer.mill_turns import WINS, Position, Turns, after_turn, position_of
from rules.mill.game import Mill
from rules.mill.state import MillState

# Odds of about two to one.
_CLEAR_LEAD = UNIT * 3 // 4


def accepts_draw(game: Mill, state: MillState) -> bool:
    """True unless it is ahead: it has more pawns, is about to, or stands clearly better.

    More pawns are no lead when the offerer can win at once.
    """
    assert state.turn is not None
    turns, offerers = Turns(game), position_of(state, state.turn)
    options, due = turns.open_to(state), state.captures_due
    if any(turn & WINS for turn in options):
        return True
    if _more_pawns(offerers) + due < 0:
        return False
    if due:
        return True
    replies = (after_turn(offerers, turn) for turn in options)
    if all(_more_pawns(reply) + turns.most_taken(reply) > 0 for reply in replies):
        return False
    # One turn each takes no time.
    _turn, score = Search(game, state, lambda: False).best_turn(1)
    return score > -_CLEAR_LEAD


def _more_pawns(position: Position) -> int:
    mine, yours, my_hand, your_hand = position
    return mine.bit_count() + my_hand - yours.bit_count() - your_hand
