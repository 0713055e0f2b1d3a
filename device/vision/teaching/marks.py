"""What a finger has marked on the empty board, and the check of the spots that come of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from device.vision.photos import Array, Picture
from device.vision.teaching.refusal import StepRefusedError

LEAST_GAP_PX = 6
"""No pawn could be told from its neighbour on spots that are nearer than this."""
_LEAST_SHARE_OF_USUAL_GAP = 0.35


class Marks(NamedTuple):
    names: Sequence[str]
    """The board's spots, in natural order."""
    traces: Sequence[Array]
    pinned: Mapping[str, Array]
    """Spots that were dragged into place. The others are spread between them."""
    print: Picture | None
    """The empty board, if the spots are to snap to what is printed on it."""


def check_spots(spots: Mapping[str, Sequence[float]], width: int, height: int) -> None:
    """Refuse a spot that is off the picture, or on top of another."""
    names, points = list(spots), np.array(list(spots.values()), float)
    for name, (x, y) in spots.items():
        if not (0 <= x < width and 0 <= y < height):
            raise StepRefusedError("outside", spot=name)
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(gaps, np.inf)
    first, second = np.unravel_index(gaps.argmin(), gaps.shape)
    usual = float(np.median(gaps.min(axis=1))) if len(names) > 1 else 0
    if gaps[first, second] < max(LEAST_GAP_PX, _LEAST_SHARE_OF_USUAL_GAP * usual):
        raise StepRefusedError("crowded", spot=names[first], other=names[second])
