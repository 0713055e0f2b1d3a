"""Corrects a pose that is off by up to a field or two, by sliding tiles of the print.

On a grid, each tile fits in many places, and in a crowd of pawns few fit at all. So many poses are
drawn from the tiles' best places, and judged by how well all the tiles then fit.
"""

from itertools import product

import cv2
import numpy as np

from device.vision.crop import moved, zoom
from device.vision.photos import Array

_ACROSS = 6
_REACH = 20
"""How far a tile slides, in pixels of the halved crop."""
_PLACES = 12
_DRAWS = 1500
_POLISHED = 20


class Tiles:
    def __init__(self, lines: Array, board: Array) -> None:
        left, top, width, height = cv2.boundingRect(board)
        side = max(8, round(1.2 * np.sqrt(width * height) / _ACROSS))
        xs, ys = (
            np.linspace(start, start + max(length - side, 0), max(2, round(1.2 * length / side)))
            for start, length in ((left, width), (top, height))
        )
        lines = cv2.copyMakeBorder(lines * (board > 0), 0, side, 0, side, cv2.BORDER_CONSTANT)
        corners = product(map(int, xs), map(int, ys))
        cut = [(x, y, lines[y : y + side, x : x + side]) for x, y in corners]
        usual = np.median([tile.std() for _, _, tile in cut])
        self._tiles = [(x, y, tile) for x, y, tile in cut if tile.std() > 0.3 * usual]
        self._centres = (
            np.array([(x, y) for x, y, _ in self._tiles]).reshape(-1, 2) + (side - 1) / 2
        )
        beyond = self._centres > (left + width / 2, top + height / 2)
        self._quarters = [np.flatnonzero(beyond @ (1, 2) == quarter) for quarter in range(4)]

    def corrections(self, lines: Array) -> list[Array]:
        """Homographies from the crop to a cut with these lines, the likeliest first."""
        if not all(map(len, self._quarters)):
            return []
        fits = self._fits(lines)
        places, merits = _best_places(fits)
        nearness = np.exp(-2.5 * (places**2).sum(axis=2) / _REACH**2)
        places = places + self._centres[:, None]
        # A tile that fits in just one place is the most likely to be right.
        rivals = (merits / merits[:, :1]) ** 3
        odds = nearness * merits * rivals / rivals.sum(axis=1, keepdims=True) ** 2
        chance, drawn = np.random.default_rng(0), []
        for quarter in self._quarters:
            ours = odds[quarter].ravel()
            tile, place = np.divmod(chance.choice(len(ours), _DRAWS, p=ours / ours.sum()), _PLACES)
            drawn.append(quarter[tile] * _PLACES + place)
        fours = np.unique(np.transpose(drawn), axis=0)
        poses = _through(self._centres[fours // _PLACES], places.reshape(-1, 2)[fours])
        lenient = np.array([cv2.dilate(fit, np.ones((3, 3))) for fit in fits])
        best = poses[np.argsort(-self._merits(poses, lenient))[:_POLISHED]]
        poses = np.array([self._polished(pose, places) for pose in best])
        return [zoom(2) @ poses[at] @ zoom(0.5) for at in np.argsort(-self._merits(poses, fits))]

    def _fits(self, lines: Array) -> Array:
        padded = cv2.copyMakeBorder(lines, *(_REACH, 200) * 2, cv2.BORDER_CONSTANT)
        fits = []
        for x, y, tile in self._tiles:
            side = len(tile) + 2 * _REACH
            fit = cv2.matchTemplate(padded[y : y + side, x : x + side], tile, cv2.TM_CCORR)
            fits.append(fit / (tile * tile).sum())
        return np.array(fits)

    def _merits(self, poses: Array, fits: Array) -> Array:
        x, y, depth = (poses @ np.vstack([self._centres.T, np.ones(len(fits))])).transpose(1, 0, 2)
        slid = np.stack([x, y], axis=2) / np.maximum(depth, 1e-3)[..., None] - self._centres
        x, y = (slid + _REACH).clip(0, 2 * _REACH).round().astype(int).transpose(2, 0, 1)
        return np.asarray(fits[np.arange(len(fits)), y, x].sum(axis=1))

    def _polished(self, pose: Array, places: Array) -> Array:
        """Fitted to all the tiles that have a good place near where it puts them."""
        for most in (3.5, 2.5, 1.5):
            off = np.linalg.norm(places - moved(self._centres, pose)[:, None], axis=2)
            tile, place = np.nonzero(off < most)
            if len(tile) > 5:
                better = cv2.findHomography(self._centres[tile], places[tile, place])[0]
                pose = pose if better is None else better
        return pose


def _best_places(fits: Array) -> tuple[Array, Array]:
    """Each tile's highest peaks: how far it slides to them, and their heights."""
    peaks = np.array([fit * (fit >= cv2.dilate(fit, np.ones((5, 5)))) for fit in fits])
    peaks = peaks.reshape(len(fits), -1).astype(np.float64)
    best = np.argsort(-peaks, axis=1)[:, :_PLACES]
    y, x = np.divmod(best, 2 * _REACH + 1)
    return np.stack([x, y], axis=2) - _REACH, np.take_along_axis(peaks, best, 1).clip(1e-6)


def _through(here: Array, there: Array) -> Array:
    """The homography for each four pairs of points."""
    pairs = zip(here.astype(np.float32), there.astype(np.float32), strict=True)
    return np.array([cv2.getPerspectiveTransform(*pair) for pair in pairs])
