"""The levels of the mill player: how far each looks, and what sways it."""

from collections.abc import Callable
from typing import NamedTuple

from rules.actions import Action, Capture
from rules.computer.mill_ranking import ranking_for
from rules.computer.mill_search import DEEPEST, Search
from rules.computer.mill_shapes import BIT, BOARD
from rules.computer.mill_turns import CAPTURES, WINS, after_turn, play_action, position_of
from rules.mill.game import Mill
from rules.mill.state import MillState


class _Level(NamedTuple):
    depth: int
    """Turns of the likeliest line after its own. With 0 it sees only what a turn captures."""
    greed: int
    """What it adds to a turn's score for each pawn gained at once, as a learner would."""
    whim: int
    """Each action's score gets a seeded bonus of less than this."""


_LEVELS = {
    1: _Level(depth=0, greed=100, whim=300),
    2: _Level(depth=1, greed=700, whim=1400),
    3: _Level(depth=2, greed=800, whim=400),
    4: _Level(depth=2, greed=80, whim=40),
    5: _Level(depth=DEEPEST, greed=0, whim=3),
}


def choose_action(
    game: Mill,
    state: MillState,
    level: int,
    seed: int,
    should_stop: Callable[[], bool],
    max_depth: int | None,
) -> Action:
    """The first action of the best whole turn. A capture is chosen afresh when it is due."""
    assert state.turn is not None
    legal = game.legal(state)
    if len(legal) == 1:
        return legal[0]
    position = mine, yours, _, _ = position_of(state, state.turn)
    turns, (depth, greed, whim) = ranking_for(game).turns, _LEVELS[level]
    depth = depth if max_depth is None else min(depth, max_depth)

    def bonus(turn: int) -> int:
        gain = (turn >> CAPTURES).bit_count()
        if depth and greed and not turn & WINS:
            gain -= turns.most_taken(after_turn(position, turn))
        # One whim for a play and all its captures, or a mill would get several tries at a high one.
        return greed * gain + _scramble(seed, mine, yours, turn & BOARD or turn) % whim

    if depth:
        best, _ = Search(game, state, should_stop).best_turn(depth, bonus)
    else:
        best = max(turns.open_to(state), key=bonus)
    if not state.captures_due:
        return play_action(best & BOARD, mine)
    return next(a for a in legal if isinstance(a, Capture) and BIT[a.point] << CAPTURES & best)


def _scramble(*numbers: int) -> int:
    """A hash that, unlike Python's, is the same on 32 and 64 bits."""
    mixed = 0
    for number in numbers:
        mixed = (mixed + number + 1) * 0x9E3779B97F4A7C15 % (1 << 64)
        mixed ^= mixed >> 32
    return mixed
