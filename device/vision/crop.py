"""The part of a picture that shows the board, at the size at which it is judged."""

import cv2
import numpy as np

from device.vision.photos import Array, Picture
from device.vision.slant import level

_SPACING = (22, 32)
"""The least and most pixels between neighbouring spots."""
_AMPLE_PIXELS = 260_000
"""Enough for a pawn's shape, and few enough to be quick."""
_SIDE = (280, 900)
"""The least and most pixels that the spots span."""
_MARGIN = 2.2
"""Spacings around the outer spots, for the board's edge and for pawns that lean out."""
_FEWEST_FOR_SIZES = 16
_BRIGHT = 155
CELL = 8
"""A crop's sides are multiples of this, so that it can be halved three times."""


def moved(points: Array, homography: Array) -> Array:
    pairs = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(pairs, homography).reshape(-1, 2)


def zoom(factor: float) -> Array:
    """Where cv2.resize takes each pixel's centre."""
    return np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])


def shift(x: float, y: float) -> Array:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def halved(image: Array, times: int = 1) -> Array:
    for _ in range(times):
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(
            image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA
        )
    return image


def doubled(image: Array) -> Array:
    return cv2.resize(image, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)


def disc(radius: float) -> Array:
    """A round kernel."""
    y, x = np.ogrid[-int(radius) : int(radius) + 1, -int(radius) : int(radius) + 1]
    return np.asarray(x * x + y * y <= radius * radius + 0.5, np.uint8)


def gaps(points: Array) -> Array:
    """From each point to its nearest neighbour. A lone point has none to be confused with."""
    between = np.hypot(*(axis[:, None] - axis for axis in np.asarray(points, np.float32).T))
    np.fill_diagonal(between, 10**6)
    return np.asarray(between.min(axis=1))


def _sizes(points: Array) -> Array:
    """Spots lie closer together on the far side of a picture, and more so than pawns shrink."""
    if len(points) < _FEWEST_FOR_SIZES:
        return np.ones(len(points))
    apart, logs = points - points.mean(axis=0), np.log(gaps(points) + 1e-3)
    trend = np.linalg.lstsq(apart, logs - logs.mean(), rcond=None)[0]
    return np.asarray(np.exp(0.75 * apart @ trend).clip(0.72, 1.35))


class Crop:
    """A pose is the homography that takes the crop's pixels to a picture's."""

    def __init__(self, empty: Picture, points: Array) -> None:
        above = level(points, empty.shape)
        to_table = above.from_picture if above else np.eye(3)
        on_table = moved(points, to_table)
        span = max(float(np.ptp(on_table, axis=0).max()), max(empty.shape[:2]) / 4)
        spacing = float(np.clip(np.median(gaps(on_table)), span / 100, span / 2))
        margin = min(_MARGIN * spacing, span / 2)
        area = np.prod(np.ptp(on_table, axis=0) + 2 * margin)
        ample = np.clip(np.sqrt(_AMPLE_PIXELS / area), *np.divide(_SPACING, spacing))
        scale = min(float(np.clip(ample, *np.divide(_SIDE, span))), 2)
        self.spacing = spacing * scale
        corner = on_table.min(axis=0) - margin
        sides = (on_table.max(axis=0) + margin - corner) * scale
        self.width, self.height = (CELL * int(side / CELL + 1) for side in sides)
        self.taught_pose = np.linalg.inv(to_table) @ shift(*corner) @ zoom(1 / scale)
        self.points = moved(points, np.linalg.inv(self.taught_pose))
        self.slants = on_table / above.height if above else np.zeros_like(points)
        """How far from each spot a thing is seen, for each pixel that it is above the board."""
        self.sizes = _sizes(self.points)
        """How large a thing looks at each spot, as a share of its size in the middle."""
        self._halvings = max(0, int(np.log2(1.15 / scale)))
        self.empty = self.cut(empty, self.taught_pose)
        bright = np.quantile(self.empty[self.board(0) > 0], 0.9)
        self.exposure = float(np.clip(_BRIGHT / (bright + 1), 1, 3))
        """The gain that brings a board taught in dim light to the usual brightness."""

    def cut(self, picture: Picture, pose: Array) -> Array:
        """What lies at that pose in the picture."""
        cut = cv2.warpPerspective(
            halved(picture, self._halvings),
            zoom(0.5**self._halvings) @ pose,
            (self.width, self.height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.GaussianBlur(cut, (3, 3), 0)

    def within(self, picture: Picture, pose: Array) -> Array:
        """A mask of the crop's pixels that the picture has."""
        right, bottom = picture.shape[1] - 1, picture.shape[0] - 1
        corners = np.array([(0, 0), (right, 0), (right, bottom), (0, bottom)])
        mask = np.zeros((self.height, self.width), np.uint8)
        outline = moved(corners, np.linalg.inv(pose)).clip(-(2**14), 2**14)
        return cv2.fillConvexPoly(mask, outline.round().astype(np.int32), (255,))

    def board(self, margin: float) -> Array:
        """A mask of all that lies among the spots, or within `margin` pixels of that."""
        hull = cv2.convexHull(self.points.round().astype(np.int32))
        mask = cv2.fillConvexPoly(np.zeros((self.height, self.width), np.uint8), hull, (255,))
        return cv2.polylines(mask, [hull], True, (255,), max(1, round(2 * margin)))
