"""Tells where a board's print can be seen. That says "bare board" in any light."""

from typing import NamedTuple

import cv2
import numpy as np

from device.vision.crop import halved
from device.vision.photos import Array

LOG = np.log(np.arange(256, dtype=np.float32) + 12)
"""Brightness on a scale where light adds the same to all. The 12 keeps black's noise down."""
_WINDOW = (5, 5)
_NOISE = 0.004**2
_LEGIBLE = 0.014**2
"""The least energy of print that outlasts noise and blur."""
_GRAIN = (2.5, 4)
"""Levels of grey. In dim light, what is fainter may be the camera's noise."""
_LEAST_PRINT = 50
_STRONG = 0.06
"""A stronger edge than this is just an edge, so that a pawn's rim doesn't drown a faint line."""


class Showing(NamedTuple):
    """All are half the crop's size."""

    seen: Array
    taught: Array
    """The lines and edges of this picture, and of the empty board's."""
    agreement: Array
    """Their correlation around each pixel."""
    contrast: Array
    """The share of the print's contrast that is left, whatever else is seen with it."""
    detail: Array
    """The contrast of all that is seen, as a share of the print's."""
    printed: Array
    """Where the empty board has enough print for that to mean anything."""

    def bare(self) -> Array:
        """From 0 to 1: how surely each pixel shows the board."""
        return np.asarray(((self.agreement - 0.6) * 4).clip(0, 1) * self.printed)

    def gone(self) -> Array:
        """Where something plain lies on the print. Print that is a little askew is not plain."""
        return np.asarray(self.printed & (self.contrast < 0.25) & (self.detail < 0.55))


class Print:
    def __init__(self, grey: Array, board: Array) -> None:
        self.lines, self._energy = _lines(grey)
        levels = np.sqrt(self._energy) * (cv2.blur(halved(grey), _WINDOW) + np.float32(12))
        noise = np.clip(2.5 * np.quantile(levels, 0.05), *_GRAIN)
        self._printed = (self._energy > _LEGIBLE) & (levels > noise)
        self._counted = (self._printed & (halved(board) > 127)).view(np.uint8)
        self.is_plain = cv2.countNonZero(self._counted) < _LEAST_PRINT
        """With no print to follow, the board must lie where it was taught."""

    def shown(self, grey: Array) -> Showing:
        lines, energy = _lines(grey)
        together = cv2.blur(lines * self.lines, _WINDOW)
        detail = cv2.sqrt(energy / self._energy)
        contrast = together / self._energy
        agreement = contrast / detail
        # A picture that is out of focus has lost some everywhere.
        usual = max(cv2.mean(contrast, self._counted & (agreement > 0.7))[0], 0.3)
        return Showing(
            lines, self.lines, agreement, contrast / usual, detail / usual, self._printed
        )

    def likeness(self, showing: Showing) -> float:
        """The share of the board's print that shows. Only a pose that is just right gets it all."""
        return cv2.mean(((showing.agreement - 0.65) * 4).clip(0, 1), self._counted)[0]


def _lines(grey: Array) -> tuple[Array, Array]:
    """What is left without the light's slow changes, and its energy around each pixel."""
    log = cv2.LUT(halved(grey), LOG)
    lines = (log - cv2.GaussianBlur(log, _WINDOW, 0)).clip(-_STRONG, _STRONG)
    return lines, cv2.blur(lines * lines, _WINDOW) + _NOISE
