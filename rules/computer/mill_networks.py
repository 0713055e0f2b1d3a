"""The small neural networks that judge mill positions, one for each stage of each game.

They learnt from their own games, in tools/training. A network has a row of weights for each way to
fill each line of the board. It adds up a position's rows, and its neurons then count for and
against in turn, if they are above zero. A row is one long integer with the neurons side by side,
so that one operation on it does the work of a loop.
"""

from bisect import bisect
from functools import lru_cache
from itertools import product
from pkgutil import get_data
from zlib import decompress

from rules.computer.mill_shapes import BIT, BOARD, LINE_BITS, LINES_AT, Memo, each_bit
from rules.mill.game import Mill
from rules.mill.settings import VARIANTS, gait_of

UNIT = 128
"""So much more score multiplies the odds of winning by e."""

NEURONS = 64
FILLINGS = 3**3
"""Of a line. Its first point counts ones, the next threes: 0 if free, 1 if mine, 2 if yours."""
# The rows after those of the lines. "My" is of the player to move.
MY_HAND, YOUR_HAND, MILL_TO_CLOSE = (len(LINE_BITS) * FILLINGS + row for row in range(3))
ROWS = MILL_TO_CLOSE + 1
STAGES = 12
ZERO = 128
"""A weight is stored in a byte, with this added."""

NEURON_BITS = 12
TOP = NEURON_BITS - 1
_ONES = sum(1 << NEURON_BITS * neuron for neuron in range(NEURONS))
ABOVE_ZERO = (_ONES << NEURON_BITS | 1) << TOP
"""Each neuron's top bit. A neuron starts with only that, and so keeps it unless it falls below."""
ALTERNATING = (1 << NEURON_BITS) + 1
"""The remainder by this adds and subtracts the neurons in turn, as that by 11 does digits."""
EVEN = (1 << TOP) - 1
"""One more neuron always has this value, which keeps the remainder from wrapping round."""

# A view is a position's free points, then a board higher my pawns, and yours above those.
MINE, YOURS = len(BIT), 2 * len(BIT)
_THRICE = 1 << YOURS | 1 << MINE | 1
_LINE_PAIRS = [(a | b) * _THRICE for a, b in zip(LINE_BITS[::2], LINE_BITS[1::2], strict=True)]
CROSS = {point: (row | column) * _THRICE for point, (row, column) in LINES_AT.items()}
"""The part of a view that shows the two lines through a point."""
_CENTRES = {cross & BOARD: point for point, cross in CROSS.items()}
_LINES_IN = Memo(lambda points: [line * _THRICE for line in LINE_BITS if not line & ~points])
_FILLED_LINES = [
    first << first_shift | second << second_shift | third << third_shift
    for first, second, third in map(each_bit, LINE_BITS)
    for third_shift, second_shift, first_shift in product((0, MINE, YOURS), repeat=3)
]


def stage_of(my_count: int, your_count: int, in_hands: int) -> int:
    """Which network judges a position with that many pawns on the board, and in both hands."""
    if in_hands:
        return bisect((3, 5, 8, 12), in_hands)
    if last_three := (my_count <= 3) + 2 * (your_count <= 3):
        return 4 + last_three
    return 8 + bisect((12, 15, 17), my_count + your_count)


def weights_name(game: Mill) -> str:
    """Which networks were trained on the rules nearest to this game's."""
    variant, gait = VARIANTS[game.name], gait_of(game.name, game.settings)
    if variant.first_mill_wins:
        return "cross"
    if variant.moves_with_pawns_in_hand:
        return "lasker"
    return "standard" if gait == "step" and game.settings.flying else gait


def stored_weights(name: str) -> bytes:
    """By stage, row and neuron."""
    return decompress(get_data("rules.computer", f"mill_weights/{name}.zlib") or b"")


class Network:
    def __init__(self, weights: bytes) -> None:
        # A zero before each byte's two hex digits spreads the bytes to a neuron's width.
        rows = [
            int(weights[start : start + NEURONS].hex("0"), 16) - ZERO * _ONES
            for start in range(0, len(weights), NEURONS)
        ]
        self._lines = dict(zip(_FILLED_LINES, rows, strict=False))
        self._line_pairs = Memo(self._sum_of_lines)
        start = ABOVE_ZERO + (EVEN << NEURON_BITS * NEURONS)
        self._hands = Memo(
            lambda both: start + both // 16 * rows[MY_HAND] + both % 16 * rows[YOUR_HAND]
        )
        self.mill_to_close = rows[MILL_TO_CLOSE]
        self.pawn_at = Memo(self._pawn_at)
        """By a view's CROSS, what my pawn at its centre adds. If that is free, what yours would."""

    def neurons(self, view: int, my_hand: int, your_hand: int) -> int:
        """All but `mill_to_close`, which is to be added if the player to move has one."""
        line_pairs, neurons = self._line_pairs, self._hands[my_hand * 16 + your_hand]
        for pair in _LINE_PAIRS:
            neurons += line_pairs[view & pair]
        return neurons

    def _sum_of_lines(self, part_of_view: int) -> int:
        lines = _LINES_IN[_points_of(part_of_view)]
        return sum([self._lines[part_of_view & line] for line in lines])

    def _pawn_at(self, cross: int) -> int:
        centre = _CENTRES[_points_of(cross)]
        free = cross & ~(centre * _THRICE) | centre
        filled = free ^ centre ^ centre << YOURS if cross == free else cross
        return self._sum_of_lines(filled) - self._sum_of_lines(free)


def _points_of(part_of_view: int) -> int:
    return (part_of_view | part_of_view >> MINE | part_of_view >> YOURS) & BOARD


@lru_cache(maxsize=1)
def networks_for(name: str) -> Memo[Network]:
    """By stage. They are kept from one turn's search to the next."""
    weights, size = stored_weights(name), ROWS * NEURONS
    return Memo(lambda stage: Network(weights[stage * size : (stage + 1) * size]))
