"""Weeds out what has a pawn's colour and size, but is no pawn."""

from collections import Counter
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from device.vision.alignment import Placed
from device.vision.crop import disc
from device.vision.pawns import Pawn, Spots
from device.vision.photos import Array
from device.vision.printing import Showing
from device.vision.samples import Figure, Shown
from device.vision.silhouettes import Silhouette

_FAINT = 0.55
"""Of the merit of the colour's clearest pawn."""
_HEAP = 3
"""So many of one colour on one spot are one big thing."""
_BLINDING = 232
_WHITE = 100
_SPOKES = np.exp(2j * np.pi * np.arange(20) / 20)[:, None] * np.linspace(0.6, 1.5, 7)
"""Points across a round rim, in radii."""


class Lookalikes:
    """Its limits come from the samples, as real pawns may be patterned, or pale on a pale board."""

    def __init__(
        self, samples: Mapping[str, Sequence[Shown]], empty: Array, figure: Figure, spots: Spots
    ) -> None:
        self._empty, self._tall, self._is_tight = empty, figure.tall, spots.is_tight
        self._tones = {colour: shown[0].tone for colour, shown in samples.items()}
        self._least_rim = {
            colour: 0.35 * min(np.median(_rim(each.photo, each.shape, each.foot)) for each in shown)
            for colour, shown in samples.items()
        }
        self._most_pips = {
            colour: max(0.3, *(1.5 * _pips(each.photo, each.shape, each.foot) for each in shown))
            for colour, shown in samples.items()
            if shown[0].tone.min() > _WHITE
        }

    def weeded(
        self, pawns: Sequence[Pawn], even: Array, placed: Placed
    ) -> tuple[list[Pawn], set[int]]:
        """The real pawns, and the spots on which there is only something else."""
        if self._is_tight:  # a stone's neighbours spoil its rim, and pass for pips
            return [pawn for pawn in pawns if not _shows_print(pawn, placed.shown)], set()
        if self._tall:
            # A racer has one pawn. A faint second is a shadow on a field of its colour.
            best = {pawn.colour: pawn.merit for pawn in sorted(pawns, key=lambda pawn: pawn.merit)}
            pawns = [pawn for pawn in pawns if pawn.merit > _FAINT * best[pawn.colour]]
        heaps = Counter((pawn.spot, pawn.colour) for pawn in pawns)
        spoilt = {
            p.spot for p in pawns if heaps[p.spot, p.colour] >= _HEAP or _is_glare(p, placed.cut)
        }
        real = [pawn for pawn in pawns if pawn.spot not in spoilt and self._is_real(pawn, even)]
        return real, {p.spot for p in pawns if p.merit > 0.5} - {pawn.spot for pawn in real}

    def _is_real(self, pawn: Pawn, even: Array) -> bool:
        _, colour, foot, shape, _ = pawn
        if colour in self._most_pips and _pips(even, shape, foot) > self._most_pips[colour]:
            return False
        if self._tall:
            return True
        # Glare and the back of a hand have no rim. Nor has a stone against print of its colour.
        least, around = self._least_rim[colour], _spokes(self._empty, shape, foot)[:, -3]
        blends = np.abs(around - self._tones[colour]).max(axis=1) < least
        return bool(((_rim(even, shape, foot) > least) | blends).mean() > 0.62)


def _shows_print(pawn: Pawn, shown: Showing) -> bool:
    """The board's lines run on through a patch of light or shade."""
    inner, centre = Silhouette(round(0.7 * pawn.shape.radius) / 2), pawn.foot // 2
    seen, taught = (inner.pixels(lines, centre) for lines in (shown.seen, shown.taught))
    together, energy = seen @ taught, taught @ taught + len(taught) * 0.01**2
    return bool(together > 0.4 * energy and together**2 > 0.45 * energy * (seen @ seen))


def _is_glare(pawn: Pawn, cut: Array) -> bool:
    """The bulb's own image is as white as can be, and goes on where a white pawn would end."""
    around = _spokes(cut, pawn.shape, pawn.foot)[:, 4].min(axis=1)
    return bool((around > _BLINDING).mean() > 0.45)


def _spokes(image: Array, shape: Silhouette, foot: Array) -> Array:
    points = (complex(*foot) + shape.radius * _SPOKES).astype(np.complex64)
    x, y = points.real.copy(), points.imag.copy()
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _rim(even: Array, shape: Silhouette, foot: Array) -> Array:
    """The steepest step in colour along each spoke."""
    spokes = _spokes(even, shape, foot)
    return np.asarray(cv2.absdiff(spokes[:, 2:], spokes[:, :-2]).max(axis=(1, 2)))


def _pips(even: Array, shape: Silhouette, foot: Array) -> float:
    """How much darker than a white stone its darkest speck is, up to 1. A die has pips."""
    reach = int(shape.radius)
    patch = cv2.getRectSubPix(even, (4 * reach + 1,) * 2, foot.tolist())[..., 1]
    plain = cv2.morphologyEx(patch, cv2.MORPH_CLOSE, disc(max(3, 0.3 * reach)))
    inner = np.pad(disc(int(0.75 * reach)), 2 * reach - int(0.75 * reach)) > 0
    return float((plain - patch)[inner].max() / (plain[inner].mean() + 1))
