"""Which rows of which network a position adds up, compiled by Numba."""

import numpy as np
from numba import njit

from rules.computer.mill_networks import FILLINGS, stage_of
from rules.computer.mill_shapes import BIT, LINE_BITS, each_bit

LINES = len(LINE_BITS)

# For functions that make no array, and so need not count the references to any.
compiled = njit(fastmath=True, error_model="numpy", _nrt=False)

_STAGES = np.fromfunction(np.vectorize(stage_of), (11, 11, 21), dtype=int)


def by_bytes(of_point: list) -> np.ndarray:
    """For each third of the board and each set of its points, the sum of their values."""
    sets = np.arange(256)[:, None] >> np.arange(8) & 1
    return np.array([sets @ third for third in np.split(np.array(of_point), 3)])


_FILLINGS = by_bytes(
    [
        [3 ** each_bit(line).index(point) if point & line else 0 for line in LINE_BITS]
        for point in BIT.values()
    ]
).astype(np.uint8)


@compiled
def count(points):
    total = 0
    while points:
        points &= points - 1
        total += 1
    return total


@compiled
def stage(mine, yours, in_hands):
    return _STAGES[count(mine), count(yours), in_hands]


@compiled
def list_rows(rows, mine, yours):
    """Put each line's row in `rows`."""
    for line in range(LINES):
        rows[line] = line * FILLINGS + _filling(mine, line) + 2 * _filling(yours, line)


@compiled
def _filling(pawns, line):
    low, middle, high = pawns & 255, pawns >> 8 & 255, pawns >> 16 & 255
    return _FILLINGS[0, low, line] + _FILLINGS[1, middle, line] + _FILLINGS[2, high, line]
