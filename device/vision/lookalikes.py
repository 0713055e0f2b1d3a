"""Weeds out what has a pawn's colour and size, but is no pawn."""

from collections.abc import Sequence

from device.vision.pawns import Pawn
from device.vision.photos import Array
from device.vision.printing import Showing
from device.vision.samples import Figure
from device.vision.silhouettes import Silhouette, pips

_LEGIBLE_RADIUS = 7
"""Under a smaller foot there are too few pixels to tell print by."""
_FAINT = 0.55
"""Of the merit of the colour's clearest pawn."""


def real_pawns(pawns: Sequence[Pawn], even: Array, shown: Showing, figure: Figure) -> list[Pawn]:
    pawns = [pawn for pawn in pawns if not _shows_print(pawn, shown)]
    if figure.tall:
        # A racer has one pawn. A faint second is a shadow on a field of its colour.
        best = {pawn.colour: pawn.merit for pawn in sorted(pawns, key=lambda pawn: pawn.merit)}
        return [pawn for pawn in pawns if pawn.merit > _FAINT * best[pawn.colour]]
    return [pawn for pawn in pawns if pips(even, pawn.shape, pawn.foot) < figure.most_pips]


def _shows_print(pawn: Pawn, shown: Showing) -> bool:
    """The board's lines run on through a patch of light or shade."""
    if pawn.shape.radius < _LEGIBLE_RADIUS:
        return False
    inner, centre = Silhouette(round(0.7 * pawn.shape.radius) / 2), pawn.foot // 2
    seen, taught = (inner.pixels(lines, centre) for lines in (shown.seen, shown.taught))
    together, energy = seen @ taught, taught @ taught + len(taught) * 0.01**2
    return bool(together > 0.4 * energy and together**2 > 0.45 * energy * (seen @ seen))
