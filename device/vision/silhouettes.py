"""A pawn's outline from above, and where it best fits a map of evidence."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.photos import Array

_HEAD = 0.6
"""A tall pawn's head, as a share of its foot's width."""


class Silhouette(NamedTuple):
    """A round foot, and a narrower head that is seen `lean` pixels away from it."""

    radius: float
    lean: tuple[int, int] = (0, 0)

    def outline(self, grown: float = 0) -> Array:
        return _outline(self, grown)

    def draw(self, image: Array, foot: Array, value: int, grown: float = 0) -> None:
        cv2.fillConvexPoly(image, self.outline(grown) + np.array(foot, np.int32), (value,))

    def pixels(self, image: Array, foot: Array, grown: float = 0) -> Array:
        """Those of the image's pixels that it covers."""
        x, y = (_inside(self, grown) + foot).T
        return np.asarray(image[y.clip(0, image.shape[0] - 1), x.clip(0, image.shape[1] - 1)])


@lru_cache(maxsize=1024)
def _outline(shape: Silhouette, grown: float) -> Array:
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    foot = circle * max(shape.radius + grown - 0.4, 0.5)
    head = circle * max(_HEAD * shape.radius + grown - 0.4, 0.5) + shape.lean
    return cv2.convexHull(np.vstack([foot, head]).round().astype(np.int32)).reshape(-1, 2)


@lru_cache(maxsize=256)
def _inside(shape: Silhouette, grown: float) -> Array:
    mask, corner = _mask(shape, grown)
    return np.asarray(np.argwhere(mask)[:, ::-1] + corner, np.int16)


def _mask(shape: Silhouette, grown: float) -> tuple[Array, Array]:
    outline = shape.outline(grown)
    corner = outline.min(axis=0)
    mask = np.zeros(np.ptp(outline, axis=0)[::-1] + 1, np.uint8)
    return cv2.fillConvexPoly(mask, outline - corner, (1,)), corner


@lru_cache(maxsize=2048)
def _runs(shape: Silhouette) -> Array:
    """Each row's y, its first x, and the x after its last."""
    mask, (x, y) = _mask(shape, 0)
    first = mask.argmax(axis=1) + x
    return np.stack([np.arange(len(mask)) + y, first, first + mask.sum(axis=1)]).astype(np.int16)


class Shapes:
    """Silhouettes that are tried together."""

    def __init__(self, shapes: Sequence[Silhouette]) -> None:
        self.each = shapes
        runs = [_runs(shape) for shape in shapes]
        padded = np.zeros((3, len(runs), max(run.shape[1] for run in runs)), np.int32)
        for index, run in enumerate(runs):
            padded[:, index, : run.shape[1]] = run
        self._y, self._first, self._after = padded
        self._low = np.array([self._first.min(), self._y.min()])
        self._high = np.array([self._after.max(), self._y.max()]) + 1
        self.areas = (self._after - self._first).sum(axis=1)

    def sums(self, evidence: Array, feet: Array) -> Array:
        """The evidence under each silhouette (columns), with its foot at each place (rows)."""
        low, high = feet.min(axis=0) + self._low, feet.max(axis=0) + self._high
        running = _window(evidence, low, high).cumsum(axis=1, dtype=np.int32)
        width = running.shape[1]
        starts = ((feet - low) @ (1, width))[:, None, None]
        rows = self._y * width
        before = running.take(starts + (rows + self._first))
        return np.asarray((running.take(starts + (rows + self._after)) - before).sum(axis=2))


def _window(image: Array, low: Array, high: Array) -> Array:
    """A part of the image with one more column on its left, and zeros beyond the image's edge."""
    left, top, right, bottom = int(low[0]) - 1, int(low[1]), int(high[0]), int(high[1])
    part = image[max(top, 0) : bottom, max(left, 0) : right]
    if part.shape == (bottom - top, right - left):
        return part
    window = np.zeros((bottom - top, right - left), image.dtype)
    y, x = max(-top, 0), max(-left, 0)
    window[y : y + part.shape[0], x : x + part.shape[1]] = part
    return window
