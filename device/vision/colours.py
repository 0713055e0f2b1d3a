"""Tells, pixel by pixel, the bare board from each pawn's colour and from anything else."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.alignment import Placed
from device.vision.crop import Crop, doubled, halved
from device.vision.light import CLIPPED
from device.vision.photos import Array

SURE = 100
"""The evidence of a pixel that is surely a colour. Its negative is surely the bare board."""
_COVERED = -8
"""The evidence where something else is seen, which may stand in front of the pawn."""
_ALIKE = 3.4
"""The distance beyond which a pixel is not of a colour."""
_GONE = np.float32(2.5)
"""What a pixel's distance from the board gains where the print is gone."""
_BESIDE = 24
"""Levels by which the table beside the board may differ unnoticed."""
_DEEPEST_SHADOW = 0.5


class Changes(NamedTuple):
    """The pixels that differ from the empty board's."""

    at: Array
    """Indices into the flattened crop."""
    pixels: Array
    """A row for each channel."""
    clipped: Array
    """Which of those were too bright for the camera, and so may be any brighter."""
    from_board: Array
    """Their distance from the board, in light or in shadow."""


class Evidence(NamedTuple):
    of_colour: dict[str, Array]
    things: Array
    """A mask of all that is neither the board nor a shadow on it."""


class BareBoard:
    def __init__(self, crop: Crop, within: Array) -> None:
        self.empty = empty = cv2.convertScaleAbs(crop.empty, alpha=crop.exposure)
        self.watched = crop.board(2 * crop.spacing) & within
        self._among_spots = crop.board(0.4 * crop.spacing) & within
        # A pixel may show its neighbour, as alignment and focus are never exact.
        square = np.ones((3, 3), np.uint8)
        self._low = cv2.addWeighted(cv2.erode(empty, square), 0.93, empty, 0, -6)
        self._high = cv2.addWeighted(cv2.dilate(empty, square), 1.05, empty, 0, 6)
        # The light is measured on the board, and is less sure beside it.
        self.beside = ~crop.board(0.7 * crop.spacing)
        beside = cv2.merge([self.beside & _BESIDE] * 3)
        self._low, self._high = cv2.subtract(self._low, beside), cv2.add(self._high, beside)

    def changes(self, placed: Placed, even: Array, within: Array) -> Changes:
        clipped: Array = cv2.threshold(placed.cut, CLIPPED, 255, cv2.THRESH_BINARY)[1]
        same: Array = cv2.inRange(cv2.max(even, clipped & self.empty), self._low, self._high)
        # A white stone on pale wood differs from it mostly in hiding its lines.
        gone = doubled(placed.shown.gone().view(np.uint8)) & self._among_spots
        changed: Array = self.watched & within & ~same | gone
        at = np.flatnonzero(changed > 0)
        pixels, board, clipped = _rows(even, at), _rows(self.empty, at), _rows(clipped, at) > 0
        likeliest = np.maximum(pixels, board * clipped)
        shade = _shade(likeliest, board).clip(_DEEPEST_SHADOW, 1.03)
        from_board = _distance(likeliest, board * shade, 5, 0.03, (6, 6)) + 1.6 * (1 - shade).clip(
            0
        )
        from_board *= 1 - 0.75 * doubled(placed.shown.bare()).take(at)
        return Changes(at, pixels, clipped, from_board + _GONE * gone.take(at))

    def mask(self, at: Array) -> Array:
        mask = np.zeros(self.empty.shape[:2], np.uint8)
        mask.ravel()[at] = 255
        return mask


class Palette:
    """The pawns' colours, each as its samples showed it."""

    def __init__(self, board: BareBoard, colours: Mapping[str, Array], *, flat: bool) -> None:
        self._board, self._colours = board, colours
        # A stone's top mirrors the room, and its rim will tell it from a hand of its colour.
        self._alike = _ALIKE * (1.6 if flat else 1)
        self._unchanged, self._most = {}, {}
        pixels = _rows(small := halved(board.empty), np.arange(small.size // 3))
        for name, tones in colours.items():
            # On print of a pawn's own colour, a pixel says little for the pawn or against it.
            apart = _from_tones(pixels, tones).reshape(small.shape[:2]) * _ALIKE / self._alike
            unlike = ((apart - 1) / 1.5).clip(0, 1)
            unlike = SURE * cv2.resize(unlike.astype(np.float32), None, fx=2, fy=2)
            self._unchanged[name] = -unlike.clip(min=0.12 * SURE).astype(np.int8)
            # A flat stone has a rim to show for itself, and can't lean out over the table.
            most = np.where(board.beside, 0.3 * SURE, SURE) if flat else unlike.clip(min=0.5 * SURE)
            self._most[name] = most.astype(np.int8)

    def evidence(self, changes: Changes, within: Array | None = None) -> Evidence:
        """What lies outside `within` speaks neither for a pawn nor against it."""
        apart = {
            name: _from_tones(changes.pixels, tones, changes.clipped)
            for name, tones in self._colours.items()
        }
        known = self._board.watched if within is None else self._board.watched & within
        nearest = np.minimum.reduce(
            [*apart.values(), np.full_like(changes.from_board, self._alike)]
        )
        is_thing = changes.from_board > np.maximum(nearest, 2)
        of_colour = {}
        for name, distance in apart.items():
            lead = np.minimum(changes.from_board - distance, (self._alike + 0.6 - distance) / 2.4)
            value = np.minimum(SURE * lead.clip(min=-1), self._most[name].take(changes.at))
            value[is_thing & (distance > nearest)] = _COVERED
            of_colour[name] = self._unchanged[name] & known.view(np.int8)
            of_colour[name].ravel()[changes.at] = value
        return Evidence(of_colour, self._board.mask(changes.at[is_thing]))


def look_alike(tone: Array, others: Array) -> bool:
    """Whether a pawn of this tone would often pass for one of those."""
    return bool(_from_tones(tone[:, None], others)[0] < 1.2)


def _rows(image: Array, at: Array) -> Array:
    return np.ascontiguousarray(image.reshape(-1, 3).take(at, axis=0).T, np.float32)


def _from_tones(pixels: Array, tones: Array, clipped: Array | bool = False) -> Array:
    """The distance from the nearest of a pawn's tones, on its lit side or its shaded one."""
    distances = []
    for tone in tones[..., None]:
        likeliest = np.maximum(pixels, tone * clipped)
        expected = tone * _shade(likeliest, tone).clip(0.58, 1.3)
        distances.append(_distance(likeliest, expected, 10, 0.025, (26, 12)))
    return np.asarray(np.minimum.reduce(distances))


def _shade(pixels: Array, colour: Array) -> Array:
    return np.asarray((pixels * colour).sum(axis=0) / ((colour * colour).sum(axis=0) + 1))


def _distance(
    pixels: Array, expected: Array, noise: float, tint: float, grey: tuple[float, float]
) -> Array:
    """In units of the usual error: `noise` and a share `tint` in hue, and `grey` up or down.

    Up is the wider on a glossy pawn, which mirrors the room.
    """
    off = pixels - expected
    lighter = off.mean(axis=0)
    hue = ((off - lighter) ** 2).sum(axis=0) / (noise + tint * expected.max(axis=0)) ** 2
    return np.asarray(np.sqrt(hue + np.maximum(lighter / grey[0], lighter / -grey[1]) ** 2))
