"""The mill rules in the form that the search needs: whole turns, as bits.

A position is `mine, yours, my_hand, your_hand`, seen by the player to move. A *play* is the
points that change for that player: one for a placement, two for a move. A *turn* is a play, plus
the pawns that it captures shifted up by CAPTURES, plus WINS if it ends the game there and then.
Blocking and draws are left to the search.
"""

from rules.actions import Action, Drop, Move
from rules.computer.mill_shapes import (
    BIT,
    BOARD,
    LINES_AT,
    Memo,
    bits_of,
    each_bit,
    paths,
    shapes_for,
)
from rules.mill.game import Mill
from rules.mill.settings import VARIANTS, gait_of
from rules.mill.state import MillState, opponent

Position = tuple[int, int, int, int]

CAPTURES = 24
WINS = 1 << 48
FEWEST_PAWNS = 3

_MOST_LISTS = 3000
_POINT_AT = {bit: point for point, bit in BIT.items()}


def position_of(state: MillState, player: int) -> Position:
    mine, yours = bits_of(state.pawns_of(player)), bits_of(state.pawns_of(opponent(player)))
    return mine, yours, state.in_hand(player), state.in_hand(opponent(player))


def after_turn(position: Position, turn: int) -> Position:
    """The position that the other player then faces."""
    mine, yours, my_hand, your_hand = position
    play = turn & BOARD
    placed = play.bit_count() == 1
    return yours ^ (turn >> CAPTURES & BOARD), mine ^ play, your_hand, my_hand - placed


def play_action(play: int, mine: int) -> Action:
    end = _POINT_AT[play & ~mine]
    return Move(_POINT_AT[play & mine], end) if play & mine else Drop(end)


class Turns:
    """The turns of one game, with its variant and settings."""

    def __init__(self, game: Mill) -> None:
        variant, self._settings = VARIANTS[game.name], game.settings
        self.gait = gait_of(game.name, game.settings)
        self.shapes = shapes_for(self.gait)
        self._paths = paths(self.gait)
        self._closers = Memo(self._list_closers, _MOST_LISTS)
        self._captures = Memo(self._list_captures, _MOST_LISTS)
        self.flying_count = FEWEST_PAWNS if game.settings.flying else -1
        """A side with an empty hand flies when it has this many pawns."""
        self.first_mill_wins = variant.first_mill_wins
        self.moves_with_hand = variant.moves_with_pawns_in_hand

    def ways(self, mine: int, free: int, my_hand: int) -> list[tuple[int, list[int]]]:
        """Each pawn that can move, with the points that it can go to. Last the hand, as 0."""
        if my_hand and not self.moves_with_hand:
            return [(0, each_bit(free))]
        shape = self.shapes[mine]
        if not my_hand and shape.count == self.flying_count:
            ends = each_bit(free)
            return [(start, ends) for start in each_bit(mine)]
        ways = [way[free & span] for span, way in shape.movers if free & span]
        return [*ways, (0, each_bit(free))] if my_hand else ways

    def plays(self, mine: int, yours: int, my_hand: int) -> list[int]:
        """Every placement and move, those that close a mill included."""
        ways = self.ways(mine, BOARD ^ mine ^ yours, my_hand)
        return [start | end for start, ends in ways for end in ends]

    def closing_plays(self, mine: int, yours: int, my_hand: int) -> list[int]:
        """The placements and moves that close a mill."""
        shape = self.shapes[mine]
        gaps = shape.gaps & ~yours
        if not gaps:
            return []
        if my_hand and not self.moves_with_hand:
            return each_bit(gaps)
        if not my_hand and shape.count == self.flying_count:
            return [line ^ mine for line in shape.pairs if not line & yours]
        plays = each_bit(gaps) if my_hand else []
        for move, path in self._closers[mine]:
            if not path & yours:
                plays.append(move)
        return plays

    def _list_closers(self, mine: int) -> list[tuple[int, int]]:
        """The moves that would close a mill, each with the points that it needs free."""
        closers = {}
        for line in self.shapes[mine].pairs:
            gap, outside = line & ~mine, mine & ~line
            for start, way_back in self._paths[gap].items():
                if start & outside and way_back & mine == start:
                    closers[start | gap] = way_back ^ start | gap
        return list(closers.items())

    def captures_after(self, play: int, mine: int, yours: int, your_hand: int) -> list[int]:
        """As `captures`, for a play that closes a mill. Only WINS if the mill itself wins."""
        settings = self._settings
        if self.first_mill_wins or (
            settings.double_mill_wins
            and play & self.shapes[mine].milled
            and self._is_double_mill(play, mine, yours, your_hand)
        ):
            return [WINS]
        due = 1
        if settings.double_capture:
            row, column = LINES_AT[play & ~mine]
            due += (row | column) & ~(mine ^ play) == 0
        return self.captures(yours, your_hand, due)

    def captures(self, yours: int, your_hand: int, due: int) -> list[int]:
        """Each way to take that many pawns, or all if there are fewer, as a turn with no play."""
        return self._captures[yours | your_hand << 24 | due << 28]

    def _list_captures(self, key: int) -> list[int]:
        yours, your_hand, due = key & BOARD, key >> 24 & 15, key >> 28
        if not (yours and due):
            return [0]
        shape = self.shapes[yours]
        exposed = (self._settings.protect_mills and yours & ~shape.milled) or yours
        pawns = each_bit(exposed)
        if shape.count + your_hand <= FEWEST_PAWNS:
            return [pawn << CAPTURES | WINS for pawn in pawns]
        if due == 1:
            return [pawn << CAPTURES for pawn in pawns]
        pairs = (
            pawn << CAPTURES | second
            for pawn in pawns
            for second in self.captures(yours ^ pawn, your_hand, due - 1)
        )
        return list(dict.fromkeys(pairs))

    def all_turns(self, position: Position) -> list[int]:
        mine, yours, my_hand, your_hand = position
        closing = self.closing_plays(mine, yours, my_hand)
        quiet = [play for play in self.plays(mine, yours, my_hand) if play not in closing]
        return [
            play | capture
            for play in closing
            for capture in self.captures_after(play, mine, yours, your_hand)
        ] + quiet

    def open_to(self, state: MillState) -> list[int]:
        """The turns of the player to move, which are only captures if those are due."""
        assert state.turn is not None
        position = _, yours, _, your_hand = position_of(state, state.turn)
        due = state.captures_due
        return self.captures(yours, your_hand, due) if due else self.all_turns(position)

    def most_taken(self, position: Position) -> int:
        """How many pawns the player to move can capture. A win counts as one more."""
        return max(((turn >> CAPTURES).bit_count() for turn in self.all_turns(position)), default=0)

    def _is_double_mill(self, move: int, mine: int, yours: int, your_hand: int) -> bool:
        start, end, moved = move & mine, move & ~mine, mine ^ move
        if not any(
            not (opened & ~mine or closed & ~moved or opened & closed)
            for opened in LINES_AT[start]
            for closed in LINES_AT[end]
        ):
            return False
        way_back = self._paths[end][start]
        return not any(reply & way_back for reply in self.plays(yours, moved, your_hand))
