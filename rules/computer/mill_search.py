"""Alpha-beta search of the mill games, with iterative deepening and a transposition table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from rules.computer.mill_evaluation import PAWN
from rules.computer.mill_horizon import BEYOND, DECIDED, TURN, WIN, Horizon, StoppedError
from rules.computer.mill_shapes import BOARD
from rules.computer.mill_turns import CAPTURES, WINS, Position, Turns, after_turn, position_of
from rules.mill.game import Mill
from rules.mill.state import MillState

DEEPEST = 60

# The searcher would rather play on than draw an even game.
_DRAW = -PAWN // 4
_MOST_ENTRIES = 150_000


class Search(Horizon):
    """One search from one state. A depth counts whole turns, captures included."""

    def __init__(self, game: Mill, state: MillState, should_stop: Callable[[], bool]) -> None:
        assert state.turn is not None
        super().__init__(Turns(game), should_stop)
        self.root = position_of(state, state.turn)
        self._quiet_turns = state.quiet_turns
        self._quiet_limit = game.settings.quiet_turns or BEYOND
        self._drawn = _last_chances(self.root, state, game.settings.repetitions)
        """Also holds the line being searched: to come round again is to get nowhere."""
        self._drawn.add(_key(*self.root, 0))
        self._table: dict[int, tuple[int, int, int, int]] = {}
        """By key: the depth searched, the least and most that the score can be, the best turn."""
        self._cutoffs: tuple[dict[int, int], ...] = (defaultdict(int), defaultdict(int))
        """For each player, how well each turn has refuted others."""

    def best_turn(self, whims: Mapping[int, int], max_depth: int) -> int:
        """The best of the turns in `whims`, each scored with its whim added.

        Depth 0 sees only what a turn itself captures, and counts a win as one pawn more.
        """

        def at_a_glance(turn: int) -> int:
            return whims[turn] + PAWN * (turn >> CAPTURES).bit_count()

        order = sorted(whims, key=at_a_glance, reverse=True)
        if max_depth and (wins := [turn for turn in order if turn & WINS]):
            return wins[0]
        try:
            for depth in range(1, max_depth + 1):
                if abs(self._deepen(order, whims, depth)) > DECIDED:
                    break
        except StoppedError:
            pass
        return order[0]

    def score(self, depth: int) -> int:
        """How good the position is for the player to move, in hundredths of a pawn."""
        turns = list(self.turns.all_turns(self.root))
        if any(turn & WINS for turn in turns):
            return DECIDED
        return self._deepen(turns, dict.fromkeys(turns, 0), depth)

    def _deepen(self, order: list[int], whims: Mapping[int, int], depth: int) -> int:
        """Keeps the best turn so far at the front, so that a stop loses nothing."""
        best = -BEYOND
        for turn in order.copy():
            child = after_turn(self.root, turn)
            is_move = turn <= BOARD and turn.bit_count() == 2
            quiet = self._quiet_turns + 1 if is_move else 0
            to_beat = best - whims[turn]
            if best > -BEYOND and (
                -self._search(*child, depth - 1, -to_beat - 1, -to_beat, 1, quiet) <= to_beat
            ):
                continue
            score = -self._search(*child, depth - 1, -BEYOND, -to_beat, 1, quiet)
            if score > to_beat:
                best = score + whims[turn]
                order.remove(turn)
                order.insert(0, turn)
        return best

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
        turns, shapes = self.turns, self._shapes
        me, free = shapes[mine], BOARD ^ mine ^ yours
        anywhere = my_hand or me.count == turns.flying_count
        if not (anywhere or me.reach & free):
            return ply * TURN - WIN
        key = _key(mine, yours, my_hand, your_hand, ply)
        if quiet and (quiet >= self._quiet_limit or key in self._drawn):
            return -_DRAW if ply & 1 else _DRAW
        if not depth:
            return self._settle(mine, yours, my_hand, your_hand, alpha, beta, ply)
        self.positions += 1
        if self.positions > self._next_stop:
            self._check_stop()
        can_close = (me.gaps if anywhere else me.strikes) & free
        closing = turns.closing_plays(mine, yours, my_hand) if can_close else []
        if depth == 1:
            return self._last_turn(mine, yours, my_hand, your_hand, alpha, beta, ply, closing)
        favourite = 0
        if entry := self._table.get(key):
            known_depth, low, high, favourite = entry
            if known_depth >= depth:
                if (low := _from_root(low, ply)) >= beta:
                    return low
                if (high := _from_root(high, ply)) <= alpha:
                    return high

        search, below, further = self._search, depth - 1, ply + 1
        floor, best, best_turn = alpha, -BEYOND, 0
        self._drawn.add(key)
        for turn in self._in_order(mine, yours, my_hand, your_hand, ply, favourite, closing):
            if turn & WINS:
                best, best_turn = WIN - further * TURN, turn
                break
            left, moved = yours ^ turn >> CAPTURES, mine ^ turn & BOARD
            hand = my_hand if turn & mine else my_hand - 1
            calm = quiet + 1 if left == yours and hand == my_hand else 0
            # After the first, a turn is searched in full only once it has proved better.
            top = alpha + 1 if best_turn else beta
            score = -search(left, moved, your_hand, hand, below, -top, -alpha, further, calm)
            if top <= score < beta:
                score = -search(left, moved, your_hand, hand, below, -beta, -alpha, further, calm)
            if score > best:
                best, best_turn = score, turn
                if score >= beta:
                    self._cutoffs[ply & 1][turn] += depth * depth
                    break
                if score > alpha:
                    alpha = score
        self._drawn.discard(key)

        if len(self._table) >= _MOST_ENTRIES:
            self._table.clear()
        stored = _from_root(best, -ply)
        if best > floor:
            self._table[key] = depth, stored, stored if best < beta else BEYOND, best_turn
        else:
            self._table[key] = depth, -BEYOND, stored, favourite
        return best

    def _in_order(
        self,
        mine: int,
        yours: int,
        my_hand: int,
        your_hand: int,
        ply: int,
        favourite: int,
        closing: list[int],
    ) -> Iterator[int]:
        """Every turn once, the likeliest first. The first often suffices, so the rest can wait."""
        turns = self.turns
        if favourite:
            yield favourite
        for play in closing:
            for capture in turns.captures_after(play, mine, yours, your_hand):
                if play | capture != favourite:
                    yield play | capture
        plays = turns.plays(mine, yours, my_hand)
        for play in (*closing, favourite):
            if play in plays:
                plays.remove(play)
        plays.sort(key=self._cutoffs[ply & 1].__getitem__, reverse=True)
        if threats := self._threats(self._shapes[yours], your_hand) & ~mine:
            plays.sort(key=threats.__and__, reverse=True)
        yield from plays


def _from_root(score: int, ply: int) -> int:
    """The table counts the turns to a win from the position, and the search from its root."""
    if score > DECIDED:
        return score - ply * TURN
    return score + ply * TURN if score < -DECIDED else score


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
