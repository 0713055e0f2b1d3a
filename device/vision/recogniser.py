"""Reads which pawns stand on which spots of a taught board."""

from dataclasses import dataclass

import cv2
import numpy as np

from device.vision.alignment import Aligner, Placed
from device.vision.colours import BareBoard, Palette, look_alike
from device.vision.covers import Covers
from device.vision.crop import Crop, gaps, moved
from device.vision.light import Light
from device.vision.lookalikes import Lookalikes
from device.vision.pawns import Spots
from device.vision.photos import Array, Picture, Point
from device.vision.samples import Figure, Shown, find_sample
from device.vision.view import View
from drivers.errors import Cause, Reason

_DARK = 28
"""The brightness, of 255, that the brighter tenth of a picture must reach."""
_GLIMPSE = (64, 48)
_BLOCKED = 0.6
"""The share of hidden spots from which the rest aren't believed."""


@dataclass(frozen=True)
class Reading:
    pawns: dict[str, tuple[str, ...]]
    """Each occupied spot's colours, in alphabetical order."""
    hidden: frozenset[str]
    points: dict[str, Point]
    """Where each spot lies in this picture."""


class Unseen(Exception):  # noqa: N818
    """A picture that can't be judged at all."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class SampleError(Exception):
    def __init__(self, colour: str, spot: str, fault: str = "shows no pawn") -> None:
        super().__init__(f"the sample of {colour[:40]} on spot {spot[:40]} {fault}")
        self.colour, self.spot = colour, spot


class AlikeColours(SampleError):  # noqa: N818
    """The sample of `colour` can't be told from that of `other`."""

    def __init__(self, colour: str, spot: str, other: str) -> None:
        super().__init__(colour, spot, f"looks like that of {other[:40]}")
        self.other = other


class Recogniser:
    """It keeps nothing between pictures but where the board last lay, and whether it was dark."""

    def __init__(self, view: View) -> None:
        self._names = list(view.spots)
        self._crop = crop = Crop(view.empty, np.array(list(view.spots.values()), np.float64))
        self._glimpse = cv2.resize(view.empty, _GLIMPSE)
        self._aligner = Aligner(crop, view.empty)
        self._light = Light(crop)
        self._board = BareBoard(crop, crop.within(view.empty, crop.taught_pose))
        shown = self._find_samples(view)
        samples: dict[str, list[Shown]] = {}
        tones: dict[str, Array] = {}
        for (_, spot, colour), pawn in zip(view.samples, shown, strict=True):
            for other, its in tones.items():
                if other != colour and look_alike(pawn.tone, its):
                    raise AlikeColours(colour, spot, other)
            samples.setdefault(colour, []).append(pawn)
            tones[colour] = np.array([each.tone for each in samples[colour]])
        self.tones = {colour: each / crop.exposure for colour, each in tones.items()}
        """Each colour as its samples show it: a row of blue, green and red for each."""
        self._figure = Figure(shown or [Shown.usual(crop.spacing)], crop)
        self._palette = Palette(self._board, tones, flat=not self._figure.tall)
        self._spots = Spots(crop, self._figure)
        self._lookalikes = Lookalikes(samples, self._board.empty, self._figure, self._spots)
        self._covers = Covers(crop, self._figure, self._spots)
        self.forget()

    def forget(self) -> None:
        """Judge the next picture as if it were the first."""
        self._aligner.forget()
        self._is_dark = False

    def read(self, picture: Picture) -> Reading:
        placed = self._place(picture)
        within = self._crop.within(picture, placed.pose)
        even = self._light.evened(placed)
        evidence = self._palette.evidence(self._board.changes(placed, even, within), within)
        wide = self._covers.wide(evidence)
        for image in evidence.of_colour.values():
            image |= wide.view(np.int8)
        leans = self._leans(placed.pose)
        found = self._spots.pawns(evidence, leans)
        found, odd = self._lookalikes.weeded(found, even, placed)
        found, covered = self._covers.judge(found, evidence, wide, placed.shown, leans)
        points = moved(self._crop.points, placed.pose)
        outside = ((points < 0) | (points > picture.shape[1::-1])).any(axis=1)
        if outside.mean() > 0.25:
            raise Unseen(Reason.of(Cause.BOARD_NOT_FOUND))
        hidden = frozenset(self._names[spot] for spot in (*odd, *covered, *np.flatnonzero(outside)))
        if len(hidden) > _BLOCKED * len(points):
            raise Unseen(Reason.of(Cause.BLOCKED))
        pawns: dict[str, tuple[str, ...]] = {}
        for spot, colour in sorted((pawn.spot, pawn.colour) for pawn in found):
            if (name := self._names[spot]) not in hidden:
                pawns[name] = (*pawns.get(name, ()), colour)
        places = {name: (x, y) for name, (x, y) in zip(self._names, points.tolist(), strict=True)}
        return Reading(pawns, hidden, places)

    def _place(self, picture: Picture) -> Placed:
        glimpse = cv2.resize(picture, _GLIMPSE)
        grey = cv2.cvtColor(glimpse, cv2.COLOR_BGR2GRAY)
        dim, bright = np.sort(grey, axis=None)[[grey.size // 10, -grey.size // 10]]
        # Resuming takes more light, or at dusk it would stop and start with every hand.
        self._is_dark = bright < _DARK * (1.4 if self._is_dark else 1)
        if self._is_dark:
            raise Unseen(Reason.of(Cause.TOO_DARK))
        if placed := self._aligner.place(picture):
            return placed
        # A bare table is as blank as a cloth over the lens, but it was there at the teaching too.
        shows_table = (cv2.absdiff(glimpse, self._glimpse).max(axis=2) < 10).mean() > 0.15
        is_blocked = bright - dim < 0.4 * bright and not shows_table
        raise Unseen(Reason.of(Cause.BLOCKED if is_blocked else Cause.BOARD_NOT_FOUND))

    def _leans(self, pose: Array) -> Array:
        """A pawn's lean belongs to its place in the picture, however the board is turned."""
        to_taught = np.linalg.inv(self._crop.taught_pose) @ pose
        feet = moved(self._crop.points, to_taught)
        heads = moved(feet + self._figure.leans(feet), np.linalg.inv(to_taught))
        return np.asarray(heads - self._crop.points)

    def _find_samples(self, view: View) -> list[Shown]:
        spacings = np.clip(gaps(self._crop.points), *np.multiply((0.7, 1.4), self._crop.spacing))
        shown, last = [], None
        for photo, spot, colour in view.samples:
            if last is None or not np.array_equal(photo, last):
                self.forget()
                try:
                    last, placed = photo, self._place(photo)
                except Unseen:
                    raise SampleError(colour, spot, "is too dark, or shows no board") from None
                even, within = self._light.evened(placed), self._crop.within(photo, placed.pose)
                changes = self._board.changes(placed, even, within)
            at = self._names.index(spot)
            pawn = find_sample(self._board, even, changes, self._crop.points[at], spacings[at])
            if pawn is None:
                raise SampleError(colour, spot)
            shown.append(pawn)
        return shown
