"""Alpha-beta search of the mill games, which follows a turn further the better that it looks.

Depth is in the units of scores. Each turn of a line uses some of it up: more for a later place in
its ranking, and more by as much as its score falls short of what the player can already have.
A score is for the player to move, `ply` turns from the root.
"""

from array import array
from collections import Counter
from collections.abc import Callable, MutableSequence
from math import log2

from rules.computer.mill_networks import UNIT
from rules.computer.mill_ranking import SCORE, TURN, WON, ranking_for
from rules.computer.mill_shapes import BOARD
from rules.computer.mill_turns import CAPTURES, Position, after_turn, position_of
from rules.mill.game import Mill
from rules.mill.state import MillState

DEEPEST = 60
"""In turns."""

_LATER = 100 * UNIT
"""What a win loses by being a turn further off: more than any level's bonus."""
_WIN = 1000 * _LATER
DECIDED = _WIN // 2
_BEYOND = 2 * _WIN
# The searcher would rather play on than draw an even game.
_DRAW = -UNIT // 12
PLENTY = 6 * UNIT
"""To fall short of a win uses up no more depth than to fall short of this."""

_BEST_COST = 40
COSTS = tuple(_BEST_COST + round(24 * log2(place)) for place in range(1, 2049))
"""The depth that a turn uses up, by its place in the ranking."""
_MOST_REMEMBERED = 30_000
_POSITIONS_BETWEEN_STOPS = 200


class _StoppedError(Exception):
    """Unwinds a search whose time is up."""


class Search:
    """One search from one state."""

    def __init__(self, game: Mill, state: MillState, should_stop: Callable[[], bool]) -> None:
        assert state.turn is not None
        ranking = ranking_for(game)
        self.root = _, yours, _, your_hand = position_of(state, state.turn)
        self.positions = 0
        """How many have been expanded or evaluated."""
        self._rank = ranking.ranked
        if due := state.captures_due:
            captures = ranking.turns.captures(yours, your_hand, due)
            self._order = ranking.with_captures(*self.root, 0, captures)
        else:
            self._order = ranking.ranked(*self.root)
        self._should_stop = should_stop
        self._next_stop = 0
        self._quiet_turns = state.quiet_turns
        self._quiet_limit = game.settings.quiet_turns or _BEYOND
        self._drawn = _last_chances(self.root, state, game.settings.repetitions)
        """Also holds the line being searched: to come round again is to get nowhere."""
        self._drawn.add(_key(*self.root, 0))
        self._rankings: dict[int, MutableSequence[int]] = {}
        self._bounds: dict[int, tuple[int, int, int]] = {}
        """By key: the depth searched, and the least and most that the score can be."""

    def best_turn(
        self, further: int, bonus: Callable[[int], int] = lambda turn: 0
    ) -> tuple[int, int]:
        """The best turn once each has its bonus added, and its score without that.

        The likeliest line is followed for `further` turns after it, and at least one.
        """
        bonuses = {ranked & TURN: bonus(ranked & TURN) for ranked in self._order}
        self._order.sort(
            key=lambda ranked: (ranked >> SCORE) + bonuses[ranked & TURN], reverse=True
        )
        self._score = self._order[0] >> SCORE
        try:
            for looked in range(1, max(further, 1) + 1):
                self._deepen(bonuses, looked * _BEST_COST)
                # The first win found may be a slow one, and those alone might never end the game.
                if _WIN - abs(self._score) <= looked * _LATER:
                    break
        except _StoppedError:
            pass
        return self._order[0] & TURN, self._score

    def _deepen(self, bonuses: dict[int, int], depth: int) -> None:
        """Keeps the best turn so far at the front, so that a stop loses nothing."""
        best = -_BEYOND
        for place, ranked in enumerate(self._order.copy()):
            turn = ranked & TURN
            child = after_turn(self.root, turn)
            is_move = turn <= BOARD and turn.bit_count() == 2
            quiet = self._quiet_turns + 1 if is_move else 0
            to_beat = best - bonuses[turn]
            below = depth + _BEST_COST - COSTS[place]
            below -= max(min(to_beat, PLENTY) - (ranked >> SCORE), 0)
            if ranked >> SCORE == WON:
                score = _WIN - _LATER
            elif (
                place and -self._search(*child, below, -to_beat - 1, -to_beat, 1, quiet) <= to_beat
            ):
                continue
            else:
                score = -self._search(*child, depth, -_BEYOND, -to_beat, 1, quiet)
            if score > to_beat:
                best, self._score = score + bonuses[turn], score
                self._order.remove(ranked)
                self._order.insert(0, ranked)

    def _search(
        self,
        mine: int,
        yours: int,
        my_hand: int,
        your_hand: int,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        quiet: int,
    ) -> int:
        """`quiet` counts the turns since a placement or a capture."""
        key = _key(mine, yours, my_hand, your_hand, ply)
        if quiet and (quiet >= self._quiet_limit or key in self._drawn):
            return -_DRAW if ply & 1 else _DRAW
        self.positions += 1
        turns = self._rankings.get(key)
        if turns is None:
            turns = self._rankings[key] = array("q", self._rank(mine, yours, my_hand, your_hand))
            self.positions += len(turns)
        if not turns:
            return ply * _LATER - _WIN
        score = turns[0] >> SCORE
        if score == WON:
            return _WIN - (ply + 1) * _LATER
        if depth <= _BEST_COST + (alpha - score if score < alpha < PLENTY else 0):
            return score
        if entry := self._bounds.get(key):
            known_depth, low, high = entry
            if known_depth >= depth:
                if (low := _from_root(low, ply)) >= beta:
                    return low
                if (high := _from_root(high, ply)) <= alpha:
                    return high
        if self.positions > self._next_stop:
            self._pause()

        search, full, further = self._search, depth - _BEST_COST, ply + 1
        floor, best, best_place = alpha, -_BEYOND, 0
        self._drawn.add(key)
        for place, ranked in enumerate(turns):
            score, below = ranked >> SCORE, depth - COSTS[place]
            if score < alpha and score < PLENTY:
                below -= (alpha if alpha < PLENTY else PLENTY) - score
            if below <= 0:
                # The turns that follow look worse still.
                best = max(best, score)
                break
            play = ranked & BOARD
            left, moved = yours ^ ranked >> CAPTURES & BOARD, mine ^ play
            hand = my_hand if play & mine else my_hand - 1
            calm = quiet + 1 if left == yours and hand == my_hand else 0
            # After the first, a turn is searched in full only once it has proved better.
            top = alpha + 1 if place else beta
            score = -search(left, moved, your_hand, hand, below, -top, -alpha, further, calm)
            if place and score > alpha:
                score = -search(left, moved, your_hand, hand, full, -beta, -alpha, further, calm)
            if score > best:
                best = score
                if score > alpha:
                    alpha, best_place = score, place
                    if score >= beta:
                        break
        self._drawn.discard(key)

        if best_place:
            # It takes the first one's score too, which keeps the ranking in order.
            turns.insert(0, turns[0] & ~TURN | turns.pop(best_place) & TURN)
        stored = _from_root(best, -ply)
        low, high = stored if best > floor else -_BEYOND, stored if best < beta else _BEYOND
        self._bounds[key] = depth, low, high
        return best

    def _pause(self) -> None:
        """Stop if asked to. If memory is full, keep what was searched deepest."""
        if self._should_stop():
            raise _StoppedError
        self._next_stop = self.positions + _POSITIONS_BETWEEN_STOPS
        if len(self._rankings) >= _MOST_REMEMBERED:
            kept = sorted(self._bounds, key=self._bounds.__getitem__)[-_MOST_REMEMBERED // 4 :]
            self._bounds = {key: self._bounds[key] for key in kept}
            self._rankings = {key: self._rankings[key] for key in kept if key in self._rankings}


def _from_root(score: int, ply: int) -> int:
    """The table counts the turns to a win from the position, and the search from its root."""
    if score > DECIDED:
        return score - ply * _LATER
    return score + ply * _LATER if score < -DECIDED else score


def _last_chances(root: Position, state: MillState, repetitions: int) -> set[int]:
    """The keys of the game's earlier positions that would draw it by standing once more."""
    if state.captures_due or not repetitions:
        return set()
    mine, yours, my_hand, your_hand = root
    seen = Counter([_key(*root, 0)])
    for ply in range(1, state.quiet_turns + 1):
        start, end = (ord(letter) - ord("a") for letter in state.trail[-2 * ply :][:2])
        mine, yours, my_hand, your_hand = yours ^ 1 << start ^ 1 << end, mine, your_hand, my_hand
        seen[_key(mine, yours, my_hand, your_hand, ply)] += 1
    return {key for key, times in seen.items() if times + 1 >= repetitions}


def _key(mine: int, yours: int, my_hand: int, your_hand: int, ply: int) -> int:
    return (mine * 16 + my_hand << 29) + ((yours * 16 + your_hand) * 2 + ply % 2)
