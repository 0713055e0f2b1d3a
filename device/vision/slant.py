"""Works out the camera's slant from a board whose spots form a regular grid."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.photos import Array

_FOCAL_LENGTH = 0.9
"""In picture widths: a usual camera sees about 60° from side to side."""
_FEWEST_SPOTS = 30
_REGULAR = (0.035, 0.052)
"""The mean share by which a grid's gaps may differ from above: more, if the slant explains much."""


class Level(NamedTuple):
    """The table from straight above, with the point below the camera as its origin."""

    from_picture: Array
    height: float
    """The camera's, in the same pixels."""


def level(points: Array, shape: tuple[int, ...]) -> Level | None:
    """The view from above in which the spots are evenly spaced, if there is one."""
    if len(points) < _FEWEST_SPOTS:
        return None
    focal = _FOCAL_LENGTH * max(shape[:2])
    lens = np.array([[focal, 0, shape[1] / 2], [0, focal, shape[0] / 2], [0, 0, 1]])
    places = (points @ (1, 1j)).astype(np.complex64)
    some = np.linspace(0, len(points) - 1, min(len(points), 150)).astype(int)
    near = np.abs(places[some, None] - places).argsort(axis=1)[:, 1:9]

    def from_above(tilt: Array) -> Array:
        turn = cv2.Rodrigues(np.append(tilt, 0))[0]
        return np.asarray(np.diag([focal, focal, 1]) @ turn @ np.linalg.inv(lens))

    def unevenness(tilt: Array) -> float:
        x, y, depth = from_above(tilt) @ np.vstack([points.T, np.ones(len(points))])
        if depth.min() < 0.2:
            return np.inf
        flat = (x + 1j * y) / depth
        gaps = np.log(np.sort(np.abs(flat[some, None] - flat[near]))[:, :3] + 1e-6)
        return float(np.abs(gaps - np.median(gaps, axis=0)).clip(0, 0.2).mean())

    tilt = np.zeros(2)
    for step in (0.3, 0.1, 0.03, 0.01):
        tilt = min(tilt + step * np.array(list(product(range(-3, 4), repeat=2))), key=unevenness)
    most = np.clip(unevenness(np.zeros(2)) / 2, *_REGULAR)
    return Level(from_above(tilt), focal) if unevenness(tilt) < most else None
