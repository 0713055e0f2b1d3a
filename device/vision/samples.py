"""Learns the pawns' colours, size and lean from their samples."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.colours import SURE, BareBoard, Changes, Palette
from device.vision.crop import Crop, disc
from device.vision.photos import Array
from device.vision.silhouettes import Shapes, Silhouette

_TALL = 0.9
"""The lean, in radii, from which a pawn is no longer a flat stone."""
_WIDE = 0.42
"""A radius, as a share of the spots' spacing."""
_HALF_THICKNESS = 0.42
"""Of a flat stone, in radii."""
_USUAL_FAN = 0.04
"""A tall pawn's height, as a share of the camera's: the lean that each pixel outwards adds."""


class Shown(NamedTuple):
    """The pawn in one sample."""

    tone: Array
    shape: Silhouette
    foot: Array
    photo: Array
    """The crop that shows it, in even light."""

    @classmethod
    def usual(cls, spacing: float) -> "Shown":
        """What to expect before any pawn has been shown."""
        return cls(np.zeros(3), Silhouette(0.3 * spacing), np.zeros(2), np.zeros(0))


def find_sample(
    board: BareBoard, even: Array, changes: Changes, point: Array, gap: float
) -> Shown | None:
    """The pawn at `point`, whose nearest neighbour is `gap` pixels away."""
    y, x = np.divmod(changes.at, board.empty.shape[1])
    away = np.hypot(x - point[0], y - point[1])
    changes = Changes(*(part[..., away < 4 * gap] for part in changes))
    away = away[away < 4 * gap]
    # On a field of its own colour, a pawn differs from the board no more than a shadow does.
    for least in (3, 0):
        solid = board.mask(changes.at[changes.from_board > least])
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, disc(max(1, 0.06 * gap)))
        near = (solid.ravel()[changes.at] > 0) & (away < 0.33 * gap)
        if near.sum() >= max(0.02 * gap**2, 16):
            break
    else:
        return None
    tone = np.median(changes.pixels[:, near], axis=1)
    for _ in range(2):
        evidence = Palette(board, {"": tone[None]}, flat=False).evidence(changes).of_colour[""]
        shape, foot = _fit(evidence, even, point, gap)
        inner = np.zeros(evidence.shape, np.uint8)
        shape.draw(inner, foot, 1, grown=-0.2 * shape.radius)
        own = (inner.ravel()[changes.at] > 0) & (evidence.ravel()[changes.at] > -SURE)
        if own.sum() < 0.3 * inner.sum():
            return None
        tone = np.median(changes.pixels[:, own], axis=1)
    return Shown(tone, shape, foot, even)


def _fit(evidence: Array, even: Array, point: Array, gap: float) -> tuple[Silhouette, Array]:
    steps = np.unique(np.linspace(-0.35 * gap, 0.35 * gap, 11).round()).astype(int)
    feet = np.array(list(product(steps, steps))) + point.round().astype(int)
    radii = np.unique((2 * gap * np.geomspace(0.08, 0.56, 17)).round().clip(min=5) / 2)
    stone, centre = _best(evidence, feet, [Silhouette(radius) for radius in radii])
    leans = [
        (round(length * np.cos(angle)), round(length * np.sin(angle)))
        for length in stone.radius * np.array([1.2, 2, 3, 4])
        for angle in np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ]
    shape, foot = _best(
        evidence, feet[::2], [stone, *(Silhouette(stone.radius, lean) for lean in leans)]
    )
    if shape == stone:
        return stone, centre
    for _ in range(2):
        (x, y), around = shape.lean, list(product((-2, 0, 2), repeat=2))
        sizes = (max(shape.radius + more, 2) for more in (-1, -0.5, 0, 0.5))
        similar = [Silhouette(size, (x + dx, y + dy)) for size in sizes for dx, dy in around]
        shape, foot = _best(evidence, foot + np.array(list(product((-1, 0, 1), repeat=2))), similar)
    # In a row of flat stones, the next one passes for a head, but it is as wide as the foot.
    reach = float(np.hypot(*shape.lean))
    beyond = (foot + np.multiply(shape.lean, min(1, 2 * stone.radius / max(reach, 1)))).astype(int)
    is_stone = (stone.pixels(evidence, beyond) > 0).mean() > 0.8 * (
        stone.pixels(evidence, centre) > 0
    ).mean()
    # So does a dark stone's shadow, but a head is better lit than a foot.
    inner = Silhouette(max(2, 0.5 * shape.radius))
    body, head = (np.median(inner.pixels(even, at), axis=0) for at in (foot, foot + shape.lean))
    is_shadow = stone.radius > 0.36 * gap and head.sum() < 0.88 * body.sum()
    if reach < _TALL * shape.radius or is_shadow or (is_stone and stone.radius > 0.36 * gap):
        return stone, centre
    return shape, foot


def _best(evidence: Array, feet: Array, shapes: Sequence[Silhouette]) -> tuple[Silhouette, Array]:
    sums = Shapes(shapes).sums(evidence, feet)
    place, shape = np.unravel_index(sums.argmax(), sums.shape)
    return shapes[int(shape)], feet[place]


class Figure:
    """The pawns' common shape. Tall ones lean away from the point below the camera."""

    def __init__(self, shown: Sequence[Shown], crop: Crop) -> None:
        sizes = [crop.sizes[np.hypot(*(crop.points - each.foot).T).argmin()] for each in shown]
        radii = np.array([each.shape.radius for each in shown]) / sizes
        # A dark stone's shadow makes it look bigger than the spots have room for.
        self._most = 0.52 * crop.spacing
        self.radius = min(float(np.median(radii)), 0.5 * crop.spacing)
        leaning = sum(each.shape.lean != (0, 0) for each in shown)
        # Tall pawns that fill their fields would hide each other, so all must lean to be believed.
        is_wide = self.radius > _WIDE * crop.spacing
        self.tall = leaning == len(shown) if is_wide else 2 * leaning >= len(shown)
        self.rise = 0 if self.tall else _HALF_THICKNESS * self.radius
        """The height of a flat stone's outline above the board."""
        feet = np.array([each.foot for each in shown], float)
        leans = np.array([each.shape.lean for each in shown], float)
        self._centre, self._lean = feet.mean(axis=0), leans.mean(axis=0)
        # Samples that stand close together say little about the fan.
        apart, doubt = feet - self._centre, (25 * self.radius) ** 2
        fan = ((apart * (leans - self._lean)).sum() + doubt * _USUAL_FAN) / (
            (apart**2).sum() + doubt
        )
        self._fan = float(np.clip(fan, 0, 3 * _USUAL_FAN))

    def leans(self, points: Array) -> Array:
        """How a pawn leans at each of these points of the taught crop."""
        return np.asarray((self._lean + self._fan * (points - self._centre)) * self.tall)

    def shapes(self, lean: Array, size: float) -> tuple[Shapes, Shapes]:
        """The likeliest silhouette for a lean, and its variants."""
        x, y = (2 * round(part / 2) for part in lean)
        return _variants(
            round(2 * self.radius * size) / 2, round(2 * self._most * size) / 2, x, y, self.tall
        )


@lru_cache(maxsize=256)
def _variants(radius: float, most: float, x: int, y: int, tall: bool) -> tuple[Shapes, Shapes]:
    step = 2 * max(1, round(radius / 3))
    slips = list(product((0, -step, step), repeat=2)) if tall else [(0, 0)]
    sizes = (1, 0.85, 1.15) if tall else (1, 0.75, 0.87, 1.13, 1.27)
    shapes = [
        Silhouette(round(2 * min(radius * size, most)) / 2, (x + dx, y + dy))
        for size, (dx, dy) in product(sizes, slips)
    ]
    return Shapes(shapes[:1]), Shapes(shapes)
