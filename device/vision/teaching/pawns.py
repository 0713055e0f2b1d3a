"""Showing the pawns: where each should stand, and whether the photo of them will do."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

import cv2
import numpy as np

from device.vision.field_colours import inks_at, white_of
from device.vision.photos import Array, Picture, Point
from device.vision.recogniser import AlikeColours, Recogniser, SampleError, Unseen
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
_WHITE = 225
_UNLIKE = 35
"""In CIELAB, with lightness counted at half, as it changes with the side that is lit."""


def spots_for(
    colours: Sequence[str], empty: Picture, spots: Mapping[str, Point], shunned: Collection[str]
) -> dict[str, str]:
    """A spot for each colour: unlike it in print, and far from the others, as leans vary."""
    names, points = list(spots), np.array(list(spots.values()))
    inks = _lab(inks_at(empty, points) * _WHITE / white_of(empty, points))
    room = np.linalg.norm(points - points.mean(axis=0), axis=1)
    chosen: dict[str, int] = {}
    for colour in colours[: len(names)]:
        apart = np.linalg.norm(inks - _lab(np.array(_USUAL[colour])), axis=2)
        merit = (room + 1e-3) * np.minimum(apart / _UNLIKE, 1).mean(axis=1) ** 6
        merit[np.isin(names, list(shunned))] *= 1e-3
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
        recogniser = Recogniser(View(empty, spots, samples))
        reading = recogniser.read(photo)
    except Unseen:
        raise StepRefusedError("no-board") from None
    except AlikeColours as error:
        raise StepRefusedError("alike", pawn=error.other, other_pawn=error.colour) from None
    except SampleError as error:
        raise StepRefusedError("no-pawn", pawn=error.colour, spot=error.spot) from None
    if strays := [s for s in spots if s in {*reading.pawns, *reading.hidden} - {*pawns.values()}]:
        raise StepRefusedError("stray", spot=strays[0])
    gain = _WHITE / white_of(empty, np.array(list(spots.values())))
    _check_order({colour: recogniser.tones[colour][0] * gain for colour in pawns})
    for colour, spot in pawns.items():
        if reading.pawns.get(spot) != (colour,):
            raise StepRefusedError("unclear", pawn=colour, spot=spot)
    return recogniser


def _check_order(tones: Mapping[str, Array]) -> None:
    """Refuse two pawns that each look far more like the other's name than like their own."""

    def apart(seen: str, named: str) -> float:
        return float(np.linalg.norm(_lab(tones[seen]) - _lab(np.array(_USUAL[named]))))

    for one, other in combinations(tones, 2):
        if apart(one, other) + apart(other, one) < 0.7 * (apart(one, one) + apart(other, other)):
            raise StepRefusedError("swapped", pawn=one, other_pawn=other)


def _lab(tones: Array) -> Array:
    row = np.clip(tones / 255, 0, 1).astype(np.float32).reshape(1, -1, 3)
    return np.asarray(cv2.cvtColor(row, cv2.COLOR_BGR2Lab).reshape(tones.shape) * (0.5, 1, 1))
