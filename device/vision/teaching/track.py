"""A single track's fields, from a trace that runs from the first to the last."""

from functools import reduce

import cv2
import numpy as np

from device.vision.photos import Array
from device.vision.teaching import curves
from device.vision.teaching.curves import STEPS
from device.vision.teaching.marks import Marks
from device.vision.teaching.refusal import StepRefusedError

_PITCH_PX = 20
"""The print is scaled down, until fields are this far apart."""
_RADII = np.linspace(0.25, 0.6, 8)
"""The sizes of a field that are tried, as shares of the way to the next."""
_RAYS = 16
_ASIDE = np.linspace(-0.5, 0.5, 21)
"""How far from the trace a field's middle is looked for, in fields."""


def spread_track(marks: Marks) -> dict[str, Array]:
    if len(marks.traces) != 1:
        raise StepRefusedError("short")
    last = len(marks.names) - 1
    curve = curves.steadied(marks.traces[0], max(last, 1), closed=False)
    # A field's length more at each end, where the finger may have stopped short.
    before, after = 2 * curve[0] - curve[STEPS:0:-1], 2 * curve[-1] - curve[-2 : -STEPS - 2 : -1]
    curve = np.vstack([before, curve, after])
    pins = {
        index: curves.place_on(curve, marks.pinned[name], (index + 1) * STEPS)
        for index, name in enumerate(marks.names)
        if name in marks.pinned
    }
    anchors = {0: STEPS, last: (last + 1) * STEPS} | pins
    if marks.print is None:
        points = curves.at(curve, curves.between(anchors, last + 1))
    else:
        points = _snapped(curve, anchors, last + 1, marks.print)
    return dict(zip(marks.names, points, strict=True)) | dict(marks.pinned)


def _snapped(curve: Array, anchors: dict[int, int], count: int, picture: Array) -> Array:
    pitch = curves.length_of(curve) / (len(curve) - 1) * STEPS
    across = curves.normals(curve, closed=False)[:, None] * pitch * _ASIDE[:, None]
    candidates = curve[:, None] + across
    scale = float(np.clip(_PITCH_PX / pitch, 0.05, 1))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    fits = _enclosed(small, (candidates + 0.5) * scale - 0.5, _RADII * pitch * scale)
    fits -= 1.5 * _ASIDE**2
    low, high = np.full(count, -np.inf), np.full(count, np.inf)
    for field, place in anchors.items():
        low[field], high[field] = place - 0.4 * STEPS, place + 0.4 * STEPS
    _, places = curves.fit_row(fits.max(axis=1), STEPS, low, high)
    places = places.astype(int).clip(0, len(curve) - 1)
    found: Array = candidates[places, fits.argmax(axis=1)[places]]
    return found


def _enclosed(picture: Array, points: Array, radii_px: Array) -> Array:
    """How fully each point has an edge all round it, as a field's middle has: from 0 to about 1."""
    slopes = []
    for channel in cv2.split(picture):
        soft = cv2.GaussianBlur(channel.astype(np.float32), (0, 0), 0.7)
        slopes.append([cv2.Sobel(soft, cv2.CV_32F, *order) for order in ((1, 0), (0, 1))])

    def steepest(x: float, y: float) -> Array:
        return reduce(np.maximum, (np.abs(cv2.addWeighted(dx, x, dy, y, 0)) for dx, dy in slopes))

    rings = np.zeros((len(radii_px), *points.shape[:2]), np.float32)
    for angle in np.arange(_RAYS // 2) * 2 * np.pi / _RAYS:
        x, y = ray = np.array([np.cos(angle), np.sin(angle)])
        edge = np.tanh(np.maximum(steepest(x, y) - steepest(-y, x), 0) / 60)
        for side in (ray, -ray):
            rings += [curves.sampled(edge, points + side * radius) for radius in radii_px]
    # Fields are all of about one size, which their numbers and the pictures between them are not.
    fullest = np.percentile(rings.max(axis=2), 95, axis=1)
    size = int(fullest.argmax())
    score: Array = rings[max(size - 1, 0) : size + 2].max(axis=0)
    usual = np.median(score)
    return np.asarray((score - usual) / max(fullest[size] - usual, 1))
