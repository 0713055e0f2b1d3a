"""Turns the light of a picture back into the light in which the board was taught."""

import cv2
import numpy as np

from device.vision.alignment import Placed
from device.vision.crop import Crop, halved
from device.vision.photos import Array

_STEP = 4
"""The light is measured at every fourth pixel, which still finds the gaps in a crowd of pawns."""
_LOG = np.log(np.arange(256, dtype=np.float32) + 2)
_ONE = 48
"""A gain of one, as a byte."""
_CLIPPED = 248
_MEAN = np.full((1, 3), 1 / 3, np.float32)


class Light:
    def __init__(self, crop: Crop) -> None:
        self._empty = crop.empty
        sparse = _sparse(crop.empty)
        self._log = cv2.LUT(sparse, _LOG)
        grey = cv2.cvtColor(crop.empty, cv2.COLOR_BGR2GRAY)
        edges = _sparse(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
        bright = _sparse(grey).astype(np.float32) + 1
        # Dark print, clipped highlights and edges say little about the light.
        trust = np.minimum(bright / 120, 1) ** 2 / (1 + (6 * edges / bright) ** 2)
        trust *= np.where(sparse.max(axis=2) < _CLIPPED, 1, 0.2)
        trust *= np.where(_sparse(crop.board(0.8 * crop.spacing)), 1, 0.05)
        self._trust = trust.astype(np.float32)
        self._reach = crop.spacing / _STEP / 2

    def evened(self, placed: Placed) -> Array:
        """The gain starts from where the print shows, and spreads to whatever agrees with it."""
        ratio = cv2.LUT(_sparse(placed.cut), _LOG) - self._log
        size = ratio.shape[1::-1]
        shows = cv2.resize(np.clip((placed.tiles - 0.5) * 2.5, 0.02, 1) ** 3, size)
        gain = _spread(ratio, self._trust * shows, 1.5 * self._reach)
        for tolerance, reach in ((0.14, 1.2), (0.08, 0.9)):
            off = ratio - cv2.resize(gain, size)
            apart = cv2.transform(off * off, _MEAN) / tolerance**2
            weight = self._trust * (shows + 0.3) / (1 + apart * apart) ** 2
            gain = _spread(ratio, weight, reach * self._reach)
        undo = cv2.convertScaleAbs(cv2.exp(-gain), alpha=_ONE)
        full = cv2.resize(undo, placed.cut.shape[1::-1])
        even = cv2.multiply(placed.cut, full, scale=1 / _ONE)
        # A clipped channel may be any brighter than it looks.
        clipped = cv2.threshold(placed.cut, _CLIPPED, 255, cv2.THRESH_BINARY)[1]
        return cv2.max(even, cv2.bitwise_and(clipped, self._empty))


def _sparse(image: Array) -> Array:
    return cv2.resize(image, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_NEAREST)


def _spread(values: Array, weight: Array, reach: float) -> Array:
    """Weighted local means, at half the size. Where none near has weight, far ones serve."""
    weighted = halved(cv2.merge([*(channel * weight for channel in cv2.split(values)), weight]))
    near = cv2.GaussianBlur(weighted, (0, 0), reach)
    wide = 2 * round(4 * reach) + 1
    far = cv2.blur(cv2.blur(near, (wide, wide)), (wide, wide))
    total = near + 0.03 * far + 1e-4 * np.array(cv2.mean(weighted), np.float32)
    return np.asarray(total[..., :3] / (total[..., 3:] + 1e-20), np.float32)
