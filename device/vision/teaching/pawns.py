"""Showing the pawns: where each should stand, and whether the photo of them will do."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import cv2
import numpy as np

from device.vision.field_colours import inks_at
from device.vision.photos import Array, Picture, Point
from device.vision.recogniser import Recogniser, SampleError, Unseen
from device.vision.teaching.refusal import StepRefusedError
from device.vision.view import Sample, View

# Blue, green and red, roughly as a camera shows such a pawn.
_USUAL = {
    "red": (40, 40, 190),
    "blue": (180, 80, 30),
    "green": (60, 140, 40),
    "yellow": (50, 200, 225),
    "white": (215, 215, 215),
    "black": (30, 30, 30),
}
_ALIKE = 14
"""In CIELAB, with lightness counted at half, as it changes with the side that is lit."""


def spots_for(colours: Sequence[str], empty: Picture, spots: Mapping[str, Point]) -> dict[str, str]:
    """A spot for each colour: unlike it in print, and far from the others, as leans vary."""
    names, points = list(spots), np.array(list(spots.values()))
    inks = _lab(np.array([np.median(ink, axis=0) for ink in inks_at(empty, points)]))
    room = np.linalg.norm(points - points.mean(axis=0), axis=1)
    chosen: dict[str, int] = {}
    for colour in colours[: len(names)]:
        unlike = np.linalg.norm(inks - _lab(np.array([_USUAL[colour]])), axis=1)
        usual = np.linalg.norm(inks - np.median(inks, axis=0), axis=1) < _ALIKE
        merit = (room + 1e-3) * np.minimum(unlike / 25, 1) ** 2 * np.where(usual, 1, 0.7)
        merit[list(chosen.values())] = -1
        away = np.linalg.norm(points - points[(best := int(merit.argmax()))], axis=1)
        room = np.minimum(room, away) if chosen else away
        chosen[colour] = best
    return {colour: names[index] for colour, index in chosen.items()}


def learn(
    empty: Picture, spots: Mapping[str, Point], photo: Picture, pawns: Mapping[str, str]
) -> Recogniser:
    """A recogniser that finds just these pawns in their own photo, and can tell them apart."""
    samples = [Sample(photo, spot, colour) for colour, spot in pawns.items()]
    try:
        # With no samples first, to tell a lost board from a missing pawn.
        Recogniser(View(empty, spots, [])).read(photo)
        recogniser = Recogniser(View(empty, spots, samples))
        reading = recogniser.read(photo)
    except Unseen:
        raise StepRefusedError("no-board") from None
    except SampleError as error:
        raise StepRefusedError("no-pawn", pawn=error.colour, spot=error.spot) from None
    if strays := [s for s in spots if s in {*reading.pawns, *reading.hidden} - {*pawns.values()}]:
        raise StepRefusedError("stray", spot=strays[0])
    _check_colours({colour: recogniser.tones[colour] for colour in pawns})
    for colour, spot in pawns.items():
        if reading.pawns.get(spot) != (colour,):
            raise StepRefusedError("no-pawn", pawn=colour, spot=spot)
    return recogniser


def _check_colours(tones: Mapping[str, Array]) -> None:
    seen = {colour: _lab(np.reshape(tone, (-1, 3)))[0] for colour, tone in tones.items()}
    usual = {colour: _lab(np.array([_USUAL[colour]]))[0] for colour in tones}

    def apart(first: Array, second: Array) -> float:
        return float(np.linalg.norm(first - second))

    for one, other in combinations(tones, 2):
        if apart(seen[one], seen[other]) < _ALIKE:
            raise StepRefusedError("alike", pawn=one, other_pawn=other)
    for one, other in combinations(tones, 2):
        as_said = apart(seen[one], usual[one]) + apart(seen[other], usual[other])
        if apart(seen[one], usual[other]) + apart(seen[other], usual[one]) < 0.7 * as_said:
            raise StepRefusedError("swapped", pawn=one, other_pawn=other)


def _lab(tones: Array) -> Array:
    lab = cv2.cvtColor(tones.astype(np.float32)[None] / 255, cv2.COLOR_BGR2Lab)[0]
    return np.asarray(lab * (0.5, 1, 1))
