"""Finds the spots that can't be judged: those under a hand, a head, a die or a stray pawn."""

from collections.abc import Sequence

import cv2
import numpy as np

from device.vision.crop import Crop, disc, halved
from device.vision.pawns import Pawn, Spots
from device.vision.photos import Array
from device.vision.printing import Showing
from device.vision.samples import Figure
from device.vision.silhouettes import Silhouette

_TABLE_CHANGED = 0.15


class Covers:
    """It works at half the crop's size."""

    def __init__(self, crop: Crop, figure: Figure, spots: Spots) -> None:
        self._radius, self._points = figure.radius, spots.points
        self._board = halved(crop.board(0.5 * crop.spacing + 0.2 * figure.radius))
        self._table = halved(crop.board(2 * crop.spacing)) & ~self._board
        self._core = np.argwhere(disc(core := max(1, 0.375 * figure.radius))) - int(core)
        self._widest = None if spots.is_tight else (1.6 if figure.tall else 1) * figure.radius
        """The radius of the widest patch that pawns can fill, at this size."""

    def wide(self, things: Array) -> Array:
        """The part of a mask of things that is too wide to be pawns."""
        small = _halved_mask(things)
        if self._widest is None:
            return np.zeros_like(small)
        depth = cv2.distanceTransform(small, cv2.DIST_L2, 3)
        deep = cv2.compare(depth, np.array(self._widest), cv2.CMP_GT)
        return cv2.dilate(deep, disc(self._widest)) if cv2.countNonZero(deep) else deep

    def judge(
        self, pawns: Sequence[Pawn], things: Array, shown: Showing, leans: Array
    ) -> tuple[list[Pawn], set[int]]:
        """The pawns that stand clear, and the hidden spots."""
        radius, wide = self._radius, self.wide(things)
        free = np.full_like(things, 255)
        for pawn in pawns:
            pawn.shape.draw(free, pawn.foot, 0, grown=0.3 * radius + 1)
        pawns = [pawn for pawn in pawns if not _shows_print(pawn, shown)]
        free, things = _halved_mask(free), _halved_mask(things)
        rest = _opened(things & free, 0.15 * radius) | wide
        covers = _opened(rest, 0.35 * radius)
        clear, doubted = list(pawns), []
        if cv2.countNonZero(covers):
            # After a nudge, or in other light, all the table may differ.
            if cv2.mean(things, self._table)[0] > 255 * _TABLE_CHANGED:
                covers &= self._board
            near, clear = cv2.resize(covers, None, fx=2, fy=2), []
            for pawn in pawns:
                touched = pawn.shape.pixels(near, pawn.foot, grown=0.8 * radius + 1).mean()
                (doubted if touched > 255 * 0.06 else clear).append(pawn)
        if doubted:
            theirs = np.zeros(np.multiply(rest.shape, 2), np.uint8)
            for pawn in doubted:
                pawn.shape.draw(theirs, pawn.foot, 255, grown=0.3 * radius + 1)
            rest |= _halved_mask(theirs) & things
        rest |= self._blank(shown, free)
        covered = self._share(rest, self._points) > 0.25
        covered |= self._share(covers, self._points + leans / 2) > 0.5
        hidden = {int(spot) for spot in np.flatnonzero(covered)} - {pawn.spot for pawn in clear}
        hidden |= {pawn.spot for pawn in doubted if pawn.merit > 0.6}
        return [pawn for pawn in clear if pawn.spot not in hidden], hidden

    def _blank(self, shown: Showing, free: Array) -> Array:
        """Where the print is gone. A hand may have just the colour of the board."""
        weight = (shown.printed & (cv2.erode(free, disc(2)) > 0)).astype(np.float32)
        window = (2 * round(0.75 * self._radius) + 3,) * 2
        lack = cv2.blur(weight * (0.45 - shown.agreement), window)
        return _opened(cv2.compare(lack, np.array(0.04), cv2.CMP_GT) & free, 0.4 * self._radius)

    def _share(self, mask: Array, points: Array) -> Array:
        """How much of a pawn's foot at each point the mask covers."""
        centres = (points[:, None, ::-1] / 2).astype(int)
        y, x = (centres + self._core).transpose(2, 0, 1)
        under = mask[y.clip(0, len(mask) - 1), x.clip(0, mask.shape[1] - 1)]
        return np.asarray(under.mean(axis=1) / 255)


def _shows_print(pawn: Pawn, shown: Showing) -> bool:
    """A patch of light may have a pawn's colour, but the board's lines run on through it."""
    if pawn.shape.radius < 7:
        return False
    inner, centre = Silhouette(round(0.7 * pawn.shape.radius) / 2), pawn.foot // 2
    seen, taught = (inner.pixels(lines, centre) for lines in (shown.seen, shown.taught))
    together, energy = seen @ taught, taught @ taught + len(taught) * 0.01**2
    return bool(together > 0.4 * energy and together**2 > 0.45 * energy * (seen @ seen))


def _halved_mask(mask: Array) -> Array:
    return cv2.threshold(halved(mask), 127, 255, cv2.THRESH_BINARY)[1]


def _opened(mask: Array, radius: float) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(max(1, radius)))
