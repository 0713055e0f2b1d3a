"""Turns the light of a picture back into the light in which the board was taught.

A pixel is the empty board's, times a gain for each channel, plus the glare of the varnish.
"""

import cv2
import numpy as np

from device.vision.alignment import Placed
from device.vision.crop import Crop, halved
from device.vision.photos import Array

_STEP = 4
"""The light is measured at every fourth pixel, which still finds the gaps in a crowd of pawns."""
_ONE = 48
"""A gain of one, as a byte."""
CLIPPED = 248
_MEAN = np.full((1, 3), 1 / 3, np.float32)
_PLAIN = 0.02
"""How strongly glare is doubted, where the print has too few tones to measure it."""


class Light:
    def __init__(self, crop: Crop) -> None:
        self._exposure = crop.exposure
        self._sparse = _sparse(crop.empty).astype(np.float32)
        self._log = cv2.log(self._sparse + 2)
        grey = cv2.cvtColor(crop.empty, cv2.COLOR_BGR2GRAY)
        edges = _sparse(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
        bright = _sparse(grey).astype(np.float32) + 1
        # Edges change with the focus, and the table beside the board with each nudge.
        near = np.where(_sparse(crop.board(0.6 * crop.spacing)), 1, 0.03)
        self._flat = (near / (1 + (6 * edges / (bright + 20)) ** 4)).astype(np.float32)
        # Dark print and clipped highlights say little about the gain.
        unclipped = np.where(_brightest(self._sparse) < CLIPPED, 1, 0.2)
        light = np.minimum(bright * crop.exposure / 120, 1) ** 2
        self._trust = (self._flat * light * unclipped).astype(np.float32)
        self._reach = min(crop.spacing, 30) / _STEP / 2

    def evened(self, placed: Placed) -> Array:
        """The gain starts from where the print shows, and spreads to whatever agrees with it."""
        seen = _sparse(placed.cut).astype(np.float32)
        size = seen.shape[1::-1]
        bare = halved(placed.shown.bare()) ** 2
        glare = self._glare(seen, cv2.blur(bare, (3, 3)) ** 2)
        ratio = cv2.log((seen - cv2.resize(glare, size)).clip(min=0) + 2) - self._log
        trust = self._trust * np.where(_brightest(seen) < CLIPPED, np.float32(1), 0.02 + 0.3 * bare)
        gain = _spread(ratio, trust * (bare * bare + 1e-4), self._reach)
        for tolerance, reach in ((0.12, 0.7), (0.07, 0.4)):
            off = ratio - cv2.resize(gain, size)
            apart = cv2.transform(off * off, _MEAN) / tolerance**2
            weight = (bare + 0.15) / (1 + apart * apart) ** 2 + 0.3 * bare * bare / (1 + apart / 9)
            gain = _spread(ratio, trust * weight, reach * self._reach)
        full = placed.cut.shape[1::-1]
        undo = cv2.resize(cv2.convertScaleAbs(cv2.exp(-gain), alpha=_ONE), full)
        matt = cv2.subtract(placed.cut, cv2.resize(glare.astype(np.int16), full), dtype=cv2.CV_8U)
        return cv2.multiply(matt, undo, scale=self._exposure / _ONE)

    def _glare(self, seen: Array, bare: Array) -> Array:
        """Where a line through the bare pixels, against the empty board's, meets black."""
        taught = self._sparse
        weight = (self._flat * bare)[..., None] * (np.maximum(seen, taught) < CLIPPED)
        ours, theirs = weight * seen, weight * taught
        total, y, x, xy, xx = (
            _near(halved(each), 2 * self._reach) + 1e-9
            for each in (weight, ours, theirs, ours * taught, theirs * taught)
        )
        # Each channel's own slope is worked out of it, and they share what is left.
        left, spread = y - x * xy / xx, total * (1 + _PLAIN) - x * x / xx + 1e-4
        glare = cv2.transform(left, _MEAN) / cv2.transform(spread, _MEAN)
        return cv2.merge([glare.clip(-60, 120)] * 3)


def _sparse(image: Array) -> Array:
    return cv2.resize(image, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_NEAREST)


def _brightest(image: Array) -> Array:
    return np.asarray(np.maximum.reduce(cv2.split(image)))


def _near(image: Array, reach: float) -> Array:
    box = (2 * round(reach) + 1,) * 2
    return cv2.blur(cv2.blur(image, box), box)


def _spread(values: Array, weight: Array, reach: float) -> Array:
    """Weighted local means, at half the size. Where none near has weight, far ones serve."""
    weighted = halved(cv2.merge([*(channel * weight for channel in cv2.split(values)), weight]))
    near = cv2.GaussianBlur(weighted, (0, 0), reach)
    total = near + 0.05 * _near(near, 3 * reach) + 0.003 * _near(near, 10 * reach)
    total += 1e-4 * np.array(cv2.mean(weighted), np.float32)
    return np.asarray(total[..., :3] / (total[..., 3:] + 1e-20), np.float32)
