"""Explains the evidence by pawns on spots. What no pawn explains hides the spots beneath it."""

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


class Pawn(NamedTuple):
    spot: int
    colour: str
    foot: Array
    shape: Silhouette
    merit: float


class Spots:
    def __init__(self, crop: Crop, figure: Figure) -> None:
        self._figure, self._points = figure, crop.points
        self._centres = crop.points.round().astype(int)
        self._gaps = np.minimum(gaps(crop.points), 1.5 * crop.spacing).clip(2)
        self._feet: dict[int, Array] = {}
        self._core = Silhouette(max(2, 0.75 * figure.radius))
        self._core_offsets = np.argwhere(disc(self._core.radius)) - int(self._core.radius)

    def judge(self, evidence: Evidence, leans: Array) -> tuple[list[Pawn], set[int]]:
        """The pawns, and the hidden spots. It uses the evidence up."""
        radius = self._figure.radius
        pawns = self._find(evidence, leans)
        rest = evidence.things.copy()
        for pawn in pawns:
            pawn.shape.draw(rest, pawn.foot, 0, grown=0.3 * radius + 1)
        rest = cv2.morphologyEx(rest, cv2.MORPH_OPEN, disc(max(1, 0.3 * radius)))
        if not cv2.countNonZero(rest):
            return pawns, set()
        covers = cv2.morphologyEx(rest, cv2.MORPH_OPEN, disc(0.7 * radius))
        doubted = {
            pawn.spot
            for pawn in pawns
            if pawn.shape.pixels(covers, pawn.foot, grown=0.7 * radius + 1).mean() > 255 * 0.04
        }
        for pawn in pawns:
            if pawn.spot in doubted:
                pawn.shape.draw(rest, pawn.foot, 255)
        y, x = (self._centres[:, None, ::-1] + self._core_offsets).transpose(2, 0, 1)
        covered = rest[y.clip(0, len(rest) - 1), x.clip(0, rest.shape[1] - 1)].mean(axis=1) > 50
        pawns = [pawn for pawn in pawns if pawn.spot not in doubted]
        hidden = {int(spot) for spot in np.flatnonzero(covered)} - {pawn.spot for pawn in pawns}
        return pawns, hidden | doubted

    def _find(self, evidence: Evidence, leans: Array) -> list[Pawn]:
        """The clearest pawn takes its pixels first, so that none is counted on two spots."""
        queue = [
            (-2.0, spot, colour)
            for colour, image in evidence.of_colour.items()
            for spot in self._worth_trying(image, leans)
        ]
        heapq.heapify(queue)
        pawns: list[Pawn] = []
        fitted: dict[tuple[int, str], tuple[Pawn, int]] = {}
        while queue:
            _, spot, colour = heapq.heappop(queue)
            image = evidence.of_colour[colour]
            pawn, under = fitted.get((spot, colour), (None, 0))
            if pawn is None or under != pawn.shape.pixels(image, pawn.foot).sum():
                if pawn := self._fit(image, spot, colour, leans[spot]):
                    fitted[spot, colour] = pawn, pawn.shape.pixels(image, pawn.foot).sum()
                    heapq.heappush(queue, (-pawn.merit, spot, colour))
            elif not any(_collide(pawn, other) for other in pawns):
                pawns.append(pawn)
                taken = image.view(np.uint8)
                pawn.shape.draw(taken, pawn.foot, 256 - SURE // 2, grown=0.5)
        return pawns

    def _worth_trying(self, image: Array, leans: Array) -> list[int]:
        """Spots with a good part of a pawn's worth of the colour within reach."""
        sums = cv2.integral((image > SURE // 5).view(np.uint8))
        reach = (0.5 * self._gaps + 0.5 * self._figure.radius)[:, None]
        limit = np.array(image.shape[::-1])
        left, top = (self._points + np.minimum(leans, 0) - reach).clip(0, limit).astype(int).T
        right, bottom = (self._points + np.maximum(leans, 0) + reach).clip(0, limit).astype(int).T
        count = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return [int(spot) for spot in np.flatnonzero(count > 0.8 * self._figure.radius**2)]

    def _fit(self, image: Array, spot: int, colour: str, lean: Array) -> Pawn | None:
        usual, variants = self._figure.shapes(lean)
        clear = SURE * usual.areas[0]
        feet = self._places(spot)
        merits = usual.sums(image, feet)[:, 0] / clear - self._astray(spot, feet)
        if merits.max() < -0.1:
            return None
        feet = feet[merits.argmax()] + _AROUND
        merits = variants.sums(image, feet) / np.sqrt(clear * SURE * variants.areas)
        merits -= self._astray(spot, feet)[:, None]
        merits[self._nearest(feet) != spot] = -1
        place, shape = np.unravel_index(merits.argmax(), merits.shape)
        merit = float(merits[place, shape])
        if merit < _ENOUGH:
            return None
        return Pawn(spot, colour, feet[place], variants.each[shape], merit)

    def _astray(self, spot: int, feet: Array) -> Array:
        """Among touching stones of one colour any place fits, and the spot is the likeliest."""
        return np.asarray(
            0.6 * ((feet - self._points[spot]) ** 2).sum(axis=1) / self._gaps[spot] ** 2
        )

    def _nearest(self, feet: Array) -> Array:
        return np.asarray(np.abs((feet @ (1, 1j))[:, None] - self._points @ (1, 1j)).argmin(axis=1))

    def _places(self, spot: int) -> Array:
        """Where a foot counts as on the spot: near it, and nearer than to any other."""
        if spot not in self._feet:
            reach = 0.3 * self._gaps[spot]
            offsets = 2 * (np.argwhere(disc(reach)) - int(reach))
            feet = self._centres[spot] + offsets
            self._feet[spot] = feet[(self._nearest(feet) == spot) | ~offsets.any(axis=1)]
        return self._feet[spot]


def _collide(pawn: Pawn, other: Pawn) -> bool:
    """Two feet can't stand on the same ground."""
    apart = abs(complex(*pawn.foot) - complex(*other.foot))
    return apart < 0.5 * (pawn.shape.radius + other.shape.radius)
