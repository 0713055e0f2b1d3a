"""A mill board's points, from the four corners of its largest square.

The board's own plane runs from -1 to 1 between those corners. Names are a column and a row.
"""

import cv2
import numpy as np

from device.vision.photos import Array
from device.vision.teaching import curves
from device.vision.teaching.marks import LEAST_GAP_PX, Marks
from device.vision.teaching.refusal import StepRefusedError

_CORNERS = {"a7": (-1, -1), "g7": (1, -1), "g1": (1, 1), "a1": (-1, 1)}
_SQUARE = np.array(list(_CORNERS.values()), np.float32)
_RING_SIZES = {1: np.arange(0.15, 0.52, 0.005), 2: np.arange(0.52, 0.86, 0.005)}
"""Real boards don't always space their squares evenly."""
_HALF_SIDE_PX, _MARGIN_PX = 150, 45
_SLIPS = np.arange(-0.15, 0.151, 0.006)
"""How far a finger may have been from its corner."""
_PLAIN_LINE = 0.4


def spread_squares(marks: Marks) -> dict[str, Array]:
    if marks.pinned.keys() >= _CORNERS.keys():
        corners = np.array([marks.pinned[name] for name in _CORNERS])
    else:
        corners = _clockwise(marks.traces[0] if marks.traces else np.empty((0, 2)))
        if marks.print is not None:
            corners = _on_the_lines(corners, marks.print)
        corners = np.array(
            [marks.pinned.get(*each) for each in zip(_CORNERS, corners, strict=True)]
        )
    to_picture = _plane(corners)
    lines = None if marks.print is None else _lines(marks.print, to_picture)
    grid = {name: np.array([ord(name[0]) - ord("d"), 4 - int(name[1])]) for name in marks.names}
    rings = {name: int(np.abs(place).max()) for name, place in grid.items()}
    sizes = {3: 1.0}
    for ring in _RING_SIZES:
        pins = [point for name, point in marks.pinned.items() if rings[name] == ring]
        if pins:
            on_board = _mapped(np.array(pins), np.linalg.inv(to_picture))
            sizes[ring] = float(np.abs(on_board).max(axis=1).mean())
        else:
            sizes[ring] = _printed_size(lines, ring) or ring / 3
    places = np.array([grid[name] / ring * sizes[ring] for name, ring in rings.items()])
    return dict(zip(marks.names, _mapped(places, to_picture), strict=True)) | dict(marks.pinned)


def _clockwise(taps: Array) -> Array:
    """The corners from the first one that was touched, whichever way round the finger went."""
    if len(taps) != len(_CORNERS):
        raise StepRefusedError("corners")
    x, y = (taps - taps.mean(axis=0)).T
    angles = np.arctan2(y, x)
    corners: Array = taps[np.argsort((angles - angles[0]) % (2 * np.pi))]
    return corners


def _plane(corners: Array) -> Array:
    """The homography from the board's plane to the picture."""
    outline = corners.astype(np.float32)
    sides = np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1)
    is_a_square = cv2.isContourConvex(outline) and cv2.contourArea(outline) > sides.max() ** 2 / 5
    if not is_a_square or sides.min() < 6 * LEAST_GAP_PX:
        raise StepRefusedError("corners")
    return cv2.getPerspectiveTransform(_SQUARE, outline)


def _mapped(points: Array, homography: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography).reshape(points.shape)


def _lines(picture: Array, to_picture: Array) -> Array:
    """The board seen from above: from 0 to 1, how plainly a thin line is printed."""
    reach = _HALF_SIDE_PX + _MARGIN_PX
    axis = np.arange(-reach, reach + 1) / _HALF_SIDE_PX
    points = _mapped(np.stack(np.meshgrid(axis, axis), axis=2), to_picture)
    flat = curves.sampled(cv2.GaussianBlur(picture, (0, 0), 1), points)
    standing_out = cv2.absdiff(flat, cv2.medianBlur(flat, 17)).max(axis=2).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(np.tanh(standing_out / 30), (0, 0), 1.5))


def _along(lines: Array, starts: Array, ends: Array) -> Array:
    """How plainly a line is printed from each start to its end."""
    shares = np.linspace(0.05, 0.95, 60)[:, None]
    points = starts[:, None] + (ends - starts)[:, None] * shares
    plainness: Array = curves.sampled(lines, (points + 1) * _HALF_SIDE_PX + _MARGIN_PX).mean(axis=1)
    return plainness


def _on_the_lines(corners: Array, picture: Array) -> Array:
    """The corners where the printed sides meet. A side that is not plain stays as it was."""
    to_picture = _plane(corners)
    lines, sides = _lines(picture, to_picture), []
    slips = np.array([(first, second) for first in _SLIPS for second in _SLIPS])
    for start, end in zip(_SQUARE, np.roll(_SQUARE, -1, axis=0), strict=True):
        outward = (start + end) / 2
        starts, ends = start + slips[:, :1] * outward, end + slips[:, 1:] * outward
        fits = _along(lines, starts, ends) - 4 * (slips**2).sum(axis=1)
        best = fits.argmax()
        through = (starts[best], ends[best]) if fits[best] > _PLAIN_LINE else (start, end)
        sides.append(np.cross(*(np.r_[point, 1] for point in through)))
    meetings = np.cross(np.roll(sides, 1, axis=0), sides)
    return _mapped(meetings[:, :2] / meetings[:, 2:], to_picture)


def _printed_size(lines: Array | None, ring: int) -> float | None:
    if lines is None:
        return None
    sizes = _RING_SIZES[ring]
    sides = zip(_SQUARE, np.roll(_SQUARE, -1, axis=0), strict=True)
    fits = np.mean(
        [_along(lines, *(sizes[:, None] * end for end in ends)) for ends in sides], axis=0
    )
    return float(sizes[fits.argmax()]) if fits.max() > _PLAIN_LINE else None
