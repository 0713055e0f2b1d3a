"""Guesses at where a board has gone, when it is no longer near its last place."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

import cv2
import numpy as np

from device.vision.crop import Crop, halved, moved, shift, zoom
from device.vision.photos import Array, Picture
from device.vision.printing import LOG

_FEATURE_SIDE = 720
_TURNS = (0, -5, 5, -10, 10, -16, 16, -23, 23)
_SIZES = (1, 0.93, 1.07, 0.86, 1.15, 0.79, 1.24)


def detail(grey: Array) -> Array:
    """A picture's lines and edges, alike in any light. A strong edge is just an edge."""
    log = cv2.LUT(grey, LOG)
    fine = log - cv2.blur(log, (7, 7))
    return np.asarray(fine / (cv2.blur(np.abs(fine), (7, 7)) + 0.02), np.float32)


class RoughPoses:
    def __init__(self, crop: Crop, empty: Picture) -> None:
        self._crop = crop
        self._scale = min(1, _FEATURE_SIDE / max(empty.shape))
        self._grey = self._small(empty)

    def guesses(self, picture: Picture, last: Array) -> Iterator[Array]:
        """Poses that may be off by a field or so, the likeliest first."""
        yield last
        yield from self._by_features(picture)
        yield from self._by_outline(picture, last)

    def _small(self, picture: Picture) -> Array:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
        return cv2.convertScaleAbs(small, alpha=200 / max(float(np.quantile(small, 0.9)), 20))

    @cached_property
    def _taught_features(self) -> tuple[Array, Any]:
        return _features(self._grey)

    def _by_features(self, picture: Picture) -> Iterator[Array]:
        """By the board's own corners, then by all: a bare grid may leave only the table."""
        (taught, taught_looks), (seen, looks) = (
            self._taught_features,
            _features(self._small(picture)),
        )
        if min(len(taught), len(seen)) < 8:
            return
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(taught_looks, looks)
        if len(matches) < 8:
            return
        to_picture = zoom(1 / self._scale)
        to_crop = np.linalg.inv(self._crop.taught_pose) @ to_picture
        here = moved(taught[[match.queryIdx for match in matches]], to_crop)
        there = moved(seen[[match.trainIdx for match in matches]], to_picture)
        hull = cv2.convexHull(self._crop.points.astype(np.float32))
        depth = np.array([cv2.pointPolygonTest(hull, (x, y), True) for x, y in here])
        for chosen in (depth > -self._crop.spacing, depth < 0):
            if chosen.sum() >= 8:
                pose, agree = cv2.findHomography(
                    here[chosen], there[chosen], cv2.RANSAC, 2.5 / self._scale
                )
                if pose is not None and agree.sum() >= 10 and self.plausible(pose):
                    yield pose

    def plausible(self, pose: Array) -> bool:
        box = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (self._crop.width, self._crop.height)
        now, taught = (
            moved(box, each).astype(np.float32) for each in (pose, self._crop.taught_pose)
        )
        growth = cv2.contourArea(now, True) / cv2.contourArea(taught, True)
        return cv2.isContourConvex(now) and 0.25 < growth < 4

    def _by_outline(self, picture: Picture, last: Array) -> Iterator[Array]:
        """Slide a thumbnail of the board over the picture, at several sizes and angles."""
        crop = self._crop
        scale = 64 / max(crop.width, crop.height)
        size = round(crop.width * scale), round(crop.height * scale)
        grey = cv2.cvtColor(crop.empty, cv2.COLOR_BGR2GRAY)
        thumbnail = detail(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        board = cv2.resize(crop.board(1.8 * crop.spacing), thumbnail.shape[::-1]) > 0
        inner = cv2.resize(crop.board(0.4 * crop.spacing), thumbnail.shape[::-1]) > 0
        thumbnail *= board * np.where(inner, 0.3, 1).astype(np.float32)
        around = shift(-size[0] / 2, -size[1] / 2)
        to_picture = last @ zoom(1 / scale) @ around
        fine = cv2.warpPerspective(
            halved(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)),
            zoom(0.5) @ to_picture @ zoom(0.25),
            (8 * size[0], 8 * size[1]),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        table = detail(halved(fine, 2))
        found = []
        for degrees, factor in product(_TURNS, _SIZES):
            turn = np.vstack([cv2.getRotationMatrix2D(size, degrees, factor), (0, 0, 1)])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            turned = cv2.warpAffine(table, turn[:2], table.shape[::-1], flags=flags)
            _, score, _, at = cv2.minMaxLoc(cv2.matchTemplate(turned, thumbnail, cv2.TM_CCORR))
            found.append((score, to_picture @ turn @ shift(*at) @ zoom(scale)))
        found.sort(key=lambda each: -each[0])
        yield from (pose for _, pose in found[:3])


def _features(grey: Array) -> tuple[Array, Any]:
    orb = cv2.ORB.create(nfeatures=1200, nlevels=4, edgeThreshold=19, fastThreshold=10)
    corners, looks = orb.detectAndCompute(grey, None)
    return np.array([corner.pt for corner in corners]), looks
