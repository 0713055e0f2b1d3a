"""The baseline for the recogniser: each spot against the empty picture, just as they come."""

import cv2
import numpy as np

from device.vision.crop import gaps
from device.vision.photos import Array, Picture
from device.vision.view import View

THRESHOLDS = range(10, 150, 2)

Pawns = dict[str, str]


class PlainDifference:
    def __init__(self, view: View) -> None:
        self._names, points = list(view.spots), np.array(list(view.spots.values()))
        self._x, self._y = points.round().astype(int).T
        self._side = max(1, round(0.3 * float(np.median(gaps(points)))))
        self._empty = self._means(view.empty)
        self._colours = [sample.colour for sample in view.samples]
        self._tones = np.array(
            [self._means(photo)[self._names.index(spot)] for photo, spot, _ in view.samples]
        )

    def read(self, picture: Picture) -> dict[int, Pawns]:
        """The pawns at each threshold. A spot that differs takes the nearest sample's colour."""
        means = self._means(picture)
        change = np.linalg.norm(means - self._empty, axis=1)
        nearest = np.linalg.norm(means[:, None] - self._tones, axis=2).argmin(axis=1)
        return {
            least: {
                self._names[at]: self._colours[nearest[at]] for at in (change > least).nonzero()[0]
            }
            for least in THRESHOLDS
        }

    def _means(self, picture: Picture) -> Array:
        return cv2.blur(picture, (self._side, self._side))[self._y, self._x].astype(float)


def wrong_spots(read: Pawns, true: Pawns) -> int:
    return sum(read.get(spot) != true.get(spot) for spot in read.keys() | true.keys())
