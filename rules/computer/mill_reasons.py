"""Why a mill action is worth playing: the weightiest thing that is true of it."""

from rules.actions import Action, Capture, Move
from rules.computer.mill_blockade import Blockades
from rules.computer.mill_ranking import ranking_for
from rules.computer.mill_shapes import BIT, BOARD
from rules.computer.mill_turns import FEWEST_PAWNS, Position, Turns, position_of
from rules.mill.game import Mill
from rules.mill.state import MillState, opponent


def reason_for(game: Mill, state: MillState, action: Action) -> str:
    player = state.turn
    assert player is not None
    after, _ = game.apply(state, action)
    them = opponent(player)
    left_to_them = len(after.pawns_of(them)) + after.in_hand(them) - after.captures_due
    if after.places[:1] == (player,) or (after.captures_due and left_to_them < FEWEST_PAWNS):
        return "wins"
    if len(game.legal(state)) == 1:
        return "only-move"
    turns = ranking_for(game).turns
    my_view = position_of(state, player), position_of(after, player)
    their_view = position_of(state, them), position_of(after, them)
    my_threats, my_threats_after = (_threats(turns, position) for position in my_view)
    theirs, theirs_after = (_threats(turns, position).bit_count() for position in their_view)
    new_threats = my_threats_after & ~my_threats

    if isinstance(action, Capture):
        if theirs_after < theirs:
            return "stops-their-mill"
        if _avoids_blockade(game, turns, state, action):
            return "avoids-blockade"
        if new_threats:
            return "clears-the-way"
        in_mill = BIT[action.point] & turns.shapes[their_view[0][0]].milled
        return "breaks-their-mill" if in_mill else "takes-pawn"

    mine, mine_after = my_view[0][0], my_view[1][0]
    if mine_after & ~mine & turns.shapes[mine_after].milled:
        return "closes-mill"
    if theirs_after < theirs:
        return "blocks-mill"
    if new_threats and my_threats_after.bit_count() > 1:
        return "two-threats"
    if _avoids_blockade(game, turns, state, action):
        return "avoids-blockade"
    if isinstance(action, Move) and BIT[action.start] & turns.shapes[mine].milled & new_threats:
        return "opens-mill"
    if new_threats:
        return "prepares-mill"
    my_gain, their_gain = (
        _moves(turns, view[1]) - _moves(turns, view[0]) for view in (my_view, their_view)
    )
    if their_gain < 0 and -their_gain >= my_gain:
        return "hems-in"
    return "keeps-freedom" if my_gain >= 0 else "waiting-move"


def _avoids_blockade(game: Mill, turns: Turns, state: MillState, action: Action) -> bool:
    blockades = Blockades(turns)

    def is_doomed(before: MillState, action: Action) -> bool:
        after, _ = game.apply(before, action)
        if after.captures_due:
            return all(is_doomed(after, capture) for capture in game.legal(after))
        return after.turn is not None and blockades.can_force(position_of(after, after.turn))

    assert state.turn is not None
    # Whoever has more to place can't be blocked soon.
    if state.in_hand(state.turn) > 1 or is_doomed(state, action):
        return False
    # One foolish action among many is no reason to warn.
    legal = game.legal(state)
    return 4 * sum(is_doomed(state, other) for other in legal) >= len(legal)


def _threats(turns: Turns, position: Position) -> int:
    """The points at which that side could close a mill, were it to play."""
    mine, yours, my_hand, _ = position
    points = 0
    for play in turns.closing_plays(mine, yours, my_hand):
        points |= play & ~mine
    return points


def _moves(turns: Turns, position: Position) -> int:
    """How many moves that side's pawns have on the board, placing and flying aside."""
    mine, yours, _, _ = position
    free = BOARD ^ mine ^ yours
    return sum(len(way[free & span][1]) for span, way in turns.shapes[mine].movers)
