"""Sets of mill points as bits, and all that follows from one side's pawns alone."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TypeVar

from rules.mill.board import LINES, POINTS, routes

BIT = {point: 1 << index for index, point in enumerate(POINTS)}
BOARD = (1 << len(POINTS)) - 1

_MOST_SHAPES = 16_000

ValueT = TypeVar("ValueT")


class Memo(dict[int, ValueT]):
    """A table that fills as it is used, so that nothing is built at start-up.

    It is emptied once it holds `most`. A hit costs a third of a call through `lru_cache`.
    """

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[int], ValueT], most: int = 6000) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: int) -> ValueT:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


def bits_of(points: Iterable[str]) -> int:
    return sum(BIT[point] for point in points)


_BITS = Memo(lambda points: tuple(bit for bit in BIT.values() if bit & points))


def each_bit(points: int) -> list[int]:
    return [*_BITS[points & 0xFF], *_BITS[points & 0xFF00], *_BITS[points & 0xFF0000]]


LINE_BITS = tuple(bits_of(line) for line in LINES)
LINES_AT = {bit: tuple(line for line in LINE_BITS if line & bit) for bit in BIT.values()}

# A tally has two bits for each line: how many pawns stand in it.
_TWOS = int("10" * len(LINES), 2)
_LINE_OF_TWO = {2 << 2 * index: line for index, line in enumerate(LINE_BITS)}
_LINES_TALLIED = Memo(lambda twos: [line for two, line in _LINE_OF_TWO.items() if two & twos])


@cache
def paths(gait: str) -> dict[int, dict[int, int]]:
    """For each start and end, the points that must be free, the end included.

    Every gait can go back the way it came.
    """
    return {
        BIT[start]: {BIT[end]: bits_of((end, *between)) for end, between in ends.items()}
        for start, ends in routes(gait).items()
    }


Mover = tuple[int, Memo[tuple[int, list[int]]]]
"""A pawn's span, and by which points of that are free, the pawn and the points it can go to."""


class Shape:
    """One side's pawns. Nothing here knows where the other side stands, or about flying."""

    __slots__ = ("count", "gaps", "milled", "movers", "pairs", "reach", "strikes")

    count: int
    milled: int
    """The pawns that stand in a mill."""
    pairs: list[int]
    """The lines that lack one pawn."""
    gaps: int
    """The points that they lack."""
    strikes: int
    """The gaps that a pawn from outside the line could move to, were the way free."""
    movers: tuple[Mover, ...]
    reach: int
    """The points that a pawn can move to without passing over another point."""


@lru_cache(maxsize=1)
def shapes_for(gait: str) -> Memo[Shape]:
    """The shape of any set of pawns. They are kept from one turn's search to the next."""
    ways = paths(gait)
    spans = {start: sum(ends) for start, ends in ways.items()}

    def mover_at(start: int) -> Mover:
        ends = ways[start].items()
        return spans[start], Memo(lambda free: (start, [e for e, path in ends if not path & ~free]))

    movers = Memo(mover_at)

    def third_of_board(pawns: int) -> tuple[int, int, tuple[Mover, ...]]:
        tally = sum((line & pawns).bit_count() * two // 2 for two, line in _LINE_OF_TWO.items())
        reach = 0
        for pawn in each_bit(pawns):
            reach |= sum(end for end, path in ways[pawn].items() if path == end)
        return tally, reach, tuple(movers[pawn] for pawn in each_bit(pawns))

    thirds = Memo(third_of_board)

    def shape_of(pawns: int) -> Shape:
        tally_a, reach_a, movers_a = thirds[pawns & 0xFF]
        tally_b, reach_b, movers_b = thirds[pawns & 0xFF00]
        tally_c, reach_c, movers_c = thirds[pawns & 0xFF0000]
        tally = tally_a + tally_b + tally_c
        twos, odd = tally & _TWOS, tally << 1
        shape = Shape()
        shape.count = pawns.bit_count()
        shape.movers = movers_a + movers_b + movers_c
        shape.reach = reach_a | reach_b | reach_c
        shape.pairs = _LINES_TALLIED[twos & ~odd]
        gaps = strikes = milled = 0
        for line in shape.pairs:
            gaps |= (gap := line & ~pawns)
            if spans[gap] & pawns & ~line:
                strikes |= gap
        for line in _LINES_TALLIED[twos & odd]:
            milled |= line
        shape.gaps, shape.strikes, shape.milled = gaps, strikes, milled
        return shape

    return Memo(shape_of, _MOST_SHAPES)
