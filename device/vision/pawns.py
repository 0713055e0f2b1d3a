"""Explains the evidence by pawns on spots."""

import heapq
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.colours import SURE, Evidence
from device.vision.crop import Crop, disc, gaps
from device.vision.photos import Array
from device.vision.samples import Figure
from device.vision.silhouettes import Silhouette

_AROUND = np.array(list(product((-2, -1, 0, 1, 2), repeat=2)))
_ENOUGH = 0.22
"""The least evidence for a pawn, as a share of what a clear one gives."""
_FARTHEST = 0.66
"""From its spot, in gaps between spots."""
_APART = 1.35
"""Radii. Two feet are two apart, but neither is found exactly."""


class Pawn(NamedTuple):
    spot: int
    colour: str
    foot: Array
    shape: Silhouette
    merit: float


class Spots:
    def __init__(self, crop: Crop, figure: Figure) -> None:
        self.points = crop.points + figure.rise * crop.slants
        """Where a pawn's foot is seen, if it stands just on its spot."""
        room = 3.2 if crop.slants.any() else 2.6  # a grid is for stones that lie side by side
        self.is_tight = not figure.tall and crop.spacing < room * figure.radius
        """Whether stones on neighbouring spots touch, and so no spot has room for two."""
        self._figure, self._sizes = figure, crop.sizes
        self._centres = self.points.round().astype(int)
        self._gaps = np.minimum(gaps(crop.points), 1.5 * crop.spacing).clip(2)
        self._feet: dict[int, Array] = {}

    def pawns(self, evidence: Evidence, leans: Array) -> list[Pawn]:
        """The clearest takes its pixels first, so that none is counted on two spots."""
        queue = [
            (-2.0, spot, colour)
            for colour, image in evidence.of_colour.items()
            for spot in self._worth_trying(image, leans)
        ]
        heapq.heapify(queue)
        pawns: list[Pawn] = []
        taken = np.zeros_like(evidence.things)
        """Where no other foot can stand."""
        full: set[int] = set()
        fitted: dict[tuple[int, str], tuple[Pawn, int]] = {}
        while queue:
            _, spot, colour = heapq.heappop(queue)
            if spot in full:
                continue
            image = evidence.of_colour[colour]
            pawn, under = fitted.get((spot, colour), (None, 0))
            is_stale = pawn is None or under != pawn.shape.pixels(image, pawn.foot).sum()
            if pawn is None or is_stale or _at(taken, pawn.foot[None]):
                if pawn := self._fit(image, taken, spot, colour, leans[spot]):
                    fitted[spot, colour] = pawn, pawn.shape.pixels(image, pawn.foot).sum()
                    heapq.heappush(queue, (-pawn.merit, spot, colour))
                continue
            pawns.append(pawn)
            pawn.shape.draw(image.view(np.uint8), pawn.foot, 256 - SURE // 2, grown=0.5)
            room = Silhouette(round(_APART * self._figure.radius * self._sizes[spot]))
            room.draw(taken, pawn.foot, 1)
            if self.is_tight:
                full.add(spot)
            else:
                heapq.heappush(queue, (-2.0, spot, colour))
        return pawns

    def _worth_trying(self, image: Array, leans: Array) -> list[int]:
        """Spots with a good part of a pawn's worth of the colour within reach."""
        sums = cv2.integral((image > SURE // 5).view(np.uint8))
        reach = (0.5 * self._gaps + 0.5 * self._figure.radius)[:, None]
        limit = np.array(image.shape[::-1])
        left, top = (self.points + np.minimum(leans, 0) - reach).clip(0, limit).astype(int).T
        right, bottom = (self.points + np.maximum(leans, 0) + reach).clip(0, limit).astype(int).T
        count = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return [int(spot) for spot in np.flatnonzero(count > 0.8 * self._figure.radius**2)]

    def _fit(self, image: Array, taken: Array, spot: int, colour: str, lean: Array) -> Pawn | None:
        usual, variants = self._figure.shapes(lean, self._sizes[spot])
        clear = SURE * usual.areas[0]
        feet = self._places(spot)
        merits = usual.sums(image, feet)[:, 0] / clear - self._cost(taken, spot, feet)
        if merits.max() < -0.1:
            return None
        feet = feet[merits.argmax()] + _AROUND
        merits = variants.sums(image, feet) / np.sqrt(clear * SURE * variants.areas)
        merits -= self._cost(taken, spot, feet)[:, None]
        if not self.is_tight:
            merits[self._nearest(feet) != spot] = -1
        place, shape = np.unravel_index(merits.argmax(), merits.shape)
        merit = float(merits[place, shape])
        pawn = Pawn(spot, colour, feet[place], variants.each[shape], merit)
        if not self._figure.tall:
            return pawn if merit > _ENOUGH * (1.5 if self.is_tight else 1) else None
        # Of one that stands right behind another, only the head shows.
        has_head = (pawn.shape.pixels(image, pawn.foot) > 0.6 * SURE).mean() > _ENOUGH
        return pawn if merit > _ENOUGH * (0.4 if has_head else 1) else None

    def _cost(self, taken: Array, spot: int, feet: Array) -> Array:
        """Among touching stones of one colour any place fits, and the spot is the likeliest."""
        astray = ((feet - self.points[spot]) ** 2).sum(axis=1) / self._gaps[spot] ** 2
        barred = _at(taken, feet) | (astray > _FARTHEST**2)
        return np.asarray((0.9 if self.is_tight else 0.4) * astray + 2 * barred)

    def _nearest(self, feet: Array) -> Array:
        return np.asarray(np.abs((feet @ (1, 1j))[:, None] - self.points @ (1, 1j)).argmin(axis=1))

    def _places(self, spot: int) -> Array:
        """Where a foot counts as on the spot: near it, and nearer than to any other."""
        if spot not in self._feet:
            reach = 0.3 * self._gaps[spot]
            offsets = 2 * (np.argwhere(disc(reach)) - int(reach))
            feet = self._centres[spot] + offsets
            self._feet[spot] = feet[(self._nearest(feet) == spot) | ~offsets.any(axis=1)]
        return self._feet[spot]


def _at(image: Array, points: Array) -> Array:
    return np.asarray(image.take(points[:, 1] * image.shape[1] + points[:, 0], mode="clip"))
