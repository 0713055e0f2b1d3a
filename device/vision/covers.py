"""Finds the spots that can't be judged: those under a hand, a head, a die or a stray pawn."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from operator import not_

import cv2
import numpy as np

from device.vision.colours import Evidence
from device.vision.crop import Crop, disc, doubled, halved
from device.vision.pawns import Pawn, Spots
from device.vision.photos import Array
from device.vision.printing import Showing
from device.vision.samples import Figure

_CLEAR = 0.65
"""The merit of a pawn that is plain to see."""
_TABLE_CHANGED = 0.15
"""The share of the table beside the board that differs after a nudge, or in other light."""
_MOST_OF_A_COLOUR = 26
"""The area of four tall pawns, in square radii."""
_FINGERS = 9
"""How far they reach from a hand, in the radii of a pawn."""


class Covers:
    """Its masks are half the crop's size."""

    def __init__(self, crop: Crop, figure: Figure, spots: Spots) -> None:
        self._radius, self._points, self._is_tight = figure.radius / 2, spots.points, spots.is_tight
        self._board = halved(crop.board(0.5 * crop.spacing + 0.2 * figure.radius))
        self._table: Array = halved(crop.board(2 * crop.spacing)) & ~self._board
        self._tall = figure.tall
        self._core = np.argwhere(disc(core := max(1, 0.75 * self._radius))) - int(core)
        self._widest = (3.2 if figure.tall else 1.9) * self._radius
        """The radius of the widest patch that pawns can fill, unless the spots are tight."""

    def wide(self, evidence: Evidence) -> Array:
        """A mask of the whole crop: the things that are too big to be pawns."""
        things = _halved(evidence.things)
        wide = self._too_wide(things)
        for image in evidence.of_colour.values() if self._tall else ():
            # Fingers are no wider than pawns, but a racer has only one.
            coloured: Array = things & _mask(image[::2, ::2] > 0)
            if cv2.countNonZero(coloured) > (most := _MOST_OF_A_COLOUR * self._radius**2):
                _, labels, stats, _ = cv2.connectedComponentsWithStats(coloured)
                wide |= _mask(stats[:, cv2.CC_STAT_AREA] > most)[labels.astype(int)] & coloured
        return doubled(wide)

    def judge(
        self, pawns: Sequence[Pawn], evidence: Evidence, wide: Array, shown: Showing, leans: Array
    ) -> tuple[list[Pawn], set[int]]:
        """The pawns that stand clear, and the hidden spots."""
        things, free = _halved(evidence.things), ~self._drawn(pawns)
        blank = self._blank(shown, free)
        if cv2.mean(things, self._table)[0] > 255 * _TABLE_CHANGED:
            things &= self._board | ~free
        blank &= self._board | things
        loose: Array = _opened(things & free, 0.3 * self._radius) | self._too_wide(things | blank)
        loose |= _halved(wide)
        rest = loose | blank
        # Among many stones, print that is a little askew would cost some of them.
        hand = _opened(loose if self._is_tight else rest, 2 * self._radius)
        covers: Array = _opened(loose, 0.7 * self._radius) | hand
        clear, hidden = list(pawns), set()
        if cv2.countNonZero(covers):
            by_hand = self._near(hand)
            # Opening has rounded off their ends.
            grown: Array = cv2.dilate(covers, disc(max(1, 0.7 * self._radius)))
            covers |= grown & loose
            clear = self._clear_of(covers, by_hand, pawns, evidence)
            doubted = [pawn for pawn in pawns if all(pawn is not other for other in clear)]
            rest |= self._drawn(doubted) & things
            hidden = {pawn.spot for pawn in doubted}
            # Near a hand, a spot is empty only if its print says so.
            unsure = _mask(shown.printed & (shown.contrast < 0.55)) | covers
            rest |= unsure & by_hand & ~self._drawn(clear)
        covered = self._share(rest, self._points) > 0.25
        covered |= self._share(covers, self._points + leans / 2) > 0.5
        hidden |= {int(spot) for spot in np.flatnonzero(covered)} - {pawn.spot for pawn in clear}
        return [pawn for pawn in clear if pawn.spot not in hidden], hidden

    def _clear_of(
        self, covers: Array, by_hand: Array, pawns: Sequence[Pawn], evidence: Evidence
    ) -> list[Pawn]:
        """Fingers and sleeves may have a pawn's colour. Then they are a row of such pawns."""
        clear, near = list(pawns), doubled(covers)

        def is_doubted(pawn: Pawn) -> bool:
            ring = partial(pawn.shape.pixels, foot=pawn.foot, grown=1.6 * self._radius + 1)
            touched = ring(near) > 0
            if pawn.merit < _CLEAR and self._share(by_hand, pawn.foot[None])[0]:
                return True
            if self._is_tight and pawn.merit > _CLEAR:
                touched &= ring(evidence.of_colour[pawn.colour]) > 0
            return bool(touched.mean() > 0.06)

        while True:
            doubts = list(map(is_doubted, clear))
            lost = list(compress(clear, doubts))
            clear = list(compress(clear, map(not_, doubts)))
            if self._is_tight:  # or one finger would hide a whole crowd
                lost = [pawn for pawn in lost if pawn.merit < _CLEAR]
            if not lost:
                return clear
            near |= doubled(self._drawn(lost)) & evidence.things

    def _near(self, hand: Array) -> Array:
        if not cv2.countNonZero(hand):
            return hand
        reach = (2 if self._is_tight else _FINGERS) * self._radius
        return _mask(cv2.distanceTransform(~hand, cv2.DIST_L2, 3) < reach)

    def _too_wide(self, mask: Array) -> Array:
        deep = _mask(cv2.distanceTransform(mask, cv2.DIST_L2, 3) > self._widest)
        if self._is_tight or not cv2.countNonZero(deep):
            return np.zeros_like(mask)
        return _mask(cv2.distanceTransform(~deep, cv2.DIST_L2, 3) <= self._widest)

    def _blank(self, shown: Showing, free: Array) -> Array:
        """Where the print is gone. A hand may have just the colour of the board."""
        weight = (shown.printed & (cv2.erode(free, disc(2)) > 0)).astype(np.float32)
        window = (2 * round(1.5 * self._radius) + 3,) * 2
        lack = cv2.blur(weight * (0.45 - cv2.max(shown.agreement, shown.contrast)), window)
        return _opened(_mask(lack > 0.03) & free, 0.8 * self._radius)

    def _drawn(self, pawns: Sequence[Pawn]) -> Array:
        mask = np.zeros(np.multiply(self._board.shape, 2), np.uint8)
        for pawn in pawns:
            pawn.shape.draw(mask, pawn.foot, 255, grown=0.6 * self._radius + 1)
        return _halved(mask)

    def _share(self, mask: Array, points: Array) -> Array:
        """How much of a pawn's foot the mask covers, at each of these points of the crop."""
        centres = (points[:, None, ::-1] / 2).astype(int)
        y, x = (centres + self._core).transpose(2, 0, 1)
        under = mask[y.clip(0, len(mask) - 1), x.clip(0, mask.shape[1] - 1)]
        return np.asarray(under.mean(axis=1) / 255)


def _mask(truths: Array) -> Array:
    return truths.view(np.uint8) * np.uint8(255)


def _halved(mask: Array) -> Array:
    return _mask(halved(mask) > 127)


def _opened(mask: Array, radius: float) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(max(1, radius)))
