"""Finds the taught board in a picture, by its print."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.crop import Crop, halved, moved, zoom
from device.vision.photos import Array, Picture, Point
from device.vision.printing import Print, Showing
from device.vision.rough_poses import RoughPoses, detail
from device.vision.tiles import Tiles

_FOUND = 0.1
"""The least likeness of a board that is found. Chance gives a fifth of it."""
_STILL = 1.5
"""Crop pixels. Print that fits again so near its old place has not slipped by a whole field."""
_NEAR = 4
"""Crop pixels. Poses so near each other lead to the same one."""


class Placed(NamedTuple):
    pose: Array
    cut: Array
    shown: Showing
    likeness: float
    """The share of the print that shows."""


class Aligner:
    """Follows one board from picture to picture."""

    def __init__(self, crop: Crop, empty: Picture) -> None:
        self._crop = crop
        self._rough = RoughPoses(crop, empty)
        rim = min(1.6 * crop.spacing, 0.08 * max(crop.width, crop.height))
        board = crop.board(rim) & crop.within(empty, crop.taught_pose)
        grey = cv2.cvtColor(crop.empty, cv2.COLOR_BGR2GRAY)
        self._levels = {
            level: (detail(halved(grey, level)), halved(board, level) // 255) for level in (1, 2)
        }
        self._print = Print(grey, board)
        self._tiles = Tiles(self._print.lines, halved(board))
        self._corners = cv2.boxPoints(cv2.minAreaRect(crop.points.astype(np.float32)))
        self.forget()

    def forget(self) -> None:
        self.pose, self._likeness = self._crop.taught_pose, 1.0
        self._is_followed = False
        """Until it is, a board that half fits may lie the other way round."""

    def place(self, picture: Picture) -> Placed | None:
        best = last = self._judge(picture, self.pose)
        if not self._print.is_plain and last.likeness < max(self._likeness - 0.03, 0.8):
            best = max(last, self._refine(picture, last, (2, 1)), key=_merit)
            stayed = self._distance(best.pose, last.pose) < _STILL and best.likeness > 0.4
            if not (stayed and self._is_followed) and best.likeness < self._enough:
                best = self._search(picture, best)
            if best.likeness < _FOUND:
                self._is_followed = False
                return None
            self.pose, self._likeness = best.pose, best.likeness
        self._likeness, self._is_followed = max(self._likeness, best.likeness), True
        return best

    @property
    def _enough(self) -> float:
        """A likeness that a grid which has slipped by a field can't reach."""
        return max(self._likeness - 0.05, 0.8)

    def _search(self, picture: Picture, best: Placed) -> Placed:
        tried: list[Array] = []
        for guess in self._rough.guesses(picture, self.pose):
            if any(self._distance(guess, other) < _NEAR for other in tried):
                continue
            tried.append(guess)
            found = self._slid(picture, self._judge(picture, guess))
            if 0.3 * _FOUND < found.likeness < 0.8 and self._distance(found.pose, guess) > _NEAR:
                found = self._slid(picture, found)
            if found.likeness > 0.3 * best.likeness:
                found = max(found, self._refine(picture, found, (1,)), key=_merit)
                best = max(best, found, key=self._merit_unturned)
            if best.likeness > self._enough:
                break
        return best

    def _slid(self, picture: Picture, start: Placed) -> Placed:
        poses: list[Array] = []
        for correction in self._tiles.corrections(start.shown.seen):
            pose = start.pose @ correction
            if self._rough.plausible(pose) and all(self._distance(pose, p) > _NEAR for p in poses):
                poses.append(pose)
        return max([start, *(self._judge(picture, pose) for pose in poses[:3])], key=_merit)

    def _merit_unturned(self, placed: Placed) -> float:
        """A mill board fits four ways, and the one nearest to the last is meant."""
        (x, y), (to_x, to_y) = (
            np.diff(moved(self._corners[::2], pose), axis=0)[0] for pose in (self.pose, placed.pose)
        )
        turned = x * to_x + y * to_y < abs(x * to_y - y * to_x)
        return _merit(placed) * (0.8 if turned else 1)

    def _distance(self, pose: Array, other: Array) -> float:
        between = np.linalg.inv(other) @ pose
        return float(np.abs(moved(self._corners, between) - self._corners).max())

    def _refine(self, picture: Picture, start: Placed, levels: Iterable[int]) -> Placed:
        """Improve a pose at each of these halvings in turn."""
        grey = cv2.cvtColor(start.cut, cv2.COLOR_BGR2GRAY)
        back = np.eye(3)
        for level in levels:
            taught, mask = self._levels[level]
            to_level = zoom(0.5**level)
            warp: Array = (to_level @ back @ np.linalg.inv(to_level)).astype(np.float32)
            stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, (4, 15)[level - 1], 1e-3)
            seen = detail(halved(grey, level))
            try:
                _, warp = cv2.findTransformECC(
                    seen, taught, warp / warp[2, 2], cv2.MOTION_HOMOGRAPHY, stop, mask, 3
                )
            except cv2.error:  # how it says that nothing fits
                return start
            back = np.linalg.inv(to_level) @ warp @ to_level
        if not np.isfinite(back).all() or not 0.4 < np.linalg.det(back / back[2, 2]) < 2.5:
            return start
        return self._judge(picture, start.pose @ np.linalg.inv(back))

    def _judge(self, picture: Picture, pose: Array) -> Placed:
        cut = self._crop.cut(picture, pose)
        shown = self._print.shown(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY))
        return Placed(pose, cut, shown, self._print.likeness(shown))


def _merit(placed: Placed) -> float:
    return placed.likeness


def find_board(empty: Picture, points: Iterable[Point], picture: Picture) -> Array | None:
    """The homography from `empty`, whose spots are at `points`, to the same board in `picture`."""
    crop = Crop(empty, np.array(list(points), np.float64))
    placed = Aligner(crop, empty).place(picture)
    return placed.pose @ np.linalg.inv(crop.taught_pose) if placed else None
