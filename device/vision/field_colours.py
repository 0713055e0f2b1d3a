"""Proposes which of a track's places are printed in a colour, from the empty board."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from device.vision.crop import gaps
from device.vision.photos import Array, Picture, Point

# The hue, in degrees, at which each ink begins.
_HUES = {"red": -25, "yellow": 25, "green": 75, "blue": 178, "violet": 250}
_DOUBTFUL_HUE = 8
_COLOURED = 0.13
"""The distance from the track's own colour, in shares of red, green and blue."""
_LEAST_SATURATION = 0.2
_NEIGHBOURS = 12


class Proposal(NamedTuple):
    colours: dict[str, list[str]]
    """The places of each colour. The others are plain."""
    doubtful: list[str]


def propose_colours(empty: Picture, spots: Mapping[str, Point]) -> Proposal:
    """Most places must be plain: the track's own colour is whatever most of them have."""
    points = np.array(list(spots.values()))
    white = white_of(empty, points)
    inks = inks_at(empty, points) * white.mean() / white
    # A median, as a number or a picture covers a part of a place.
    tones = np.median(inks, axis=1)
    plain = _plain_tints(_tints(tones), points)
    unlike = np.linalg.norm(_tints(tones) - plain, axis=1)
    covered = (np.linalg.norm(_tints(inks) - plain[:, None], axis=2) > _COLOURED / 2).mean(axis=1)
    hues, saturations, _ = cv2.cvtColor(tones.astype(np.float32)[None], cv2.COLOR_BGR2HSV)[0].T
    proposal = Proposal({}, [])
    for index, spot in enumerate(spots):
        hue, has_hue = hues[index], saturations[index] > _LEAST_SATURATION
        is_doubtful = has_hue and 0.65 < unlike[index] / _COLOURED < 1.2
        if has_hue and unlike[index] > _COLOURED:
            past = {colour: (hue - begins) % 360 for colour, begins in _HUES.items()}
            proposal.colours.setdefault(min(past, key=past.__getitem__), []).append(spot)
            is_on_a_border = any(min(far, 360 - far) < _DOUBTFUL_HUE for far in past.values())
            is_doubtful = is_doubtful or is_on_a_border or covered[index] < 0.7
        if is_doubtful:
            proposal.doubtful.append(spot)
    return proposal


def inks_at(picture: Picture, points: Array) -> Array:
    """For each point, pixels from all over the middle of its place."""
    steps = np.linspace(-0.32, 0.32, 11)
    disc = np.array([(x, y) for x in steps for y in steps if np.hypot(x, y) <= steps[-1]])
    reach = np.minimum(gaps(points), 2 * np.median(gaps(points)))
    places = (points[:, None] + reach[:, None, None] * disc).astype(np.float32)
    pixels = cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return pixels.astype(np.float32)


def white_of(picture: Picture, points: Array) -> Array:
    """The board's palest print, which shows the light's colour and strength."""
    left, top, width, height = cv2.boundingRect(points.astype(np.float32))
    pixels = picture[top : top + height : 2, left : left + width : 2].reshape(-1, 3)
    paleness = pixels.min(axis=1)
    white = pixels[paleness >= np.percentile(paleness, 98)].mean(axis=0) + 1
    # A board may have no white at all.
    return np.asarray(np.clip(white, 0.7 * white.mean(), 1.4 * white.mean()))


def _tints(pixels: Array) -> Array:
    """Colours whatever their brightness. In the dark, where hue is noise, they tend to grey."""
    lifted = pixels + 12
    return np.asarray(lifted / lifted.sum(axis=-1, keepdims=True))


def _plain_tints(tints: Array, points: Array) -> Array:
    """The track's own colour at each point, in the light that falls there."""
    alike = np.linalg.norm(tints[:, None] - tints, axis=2) < _COLOURED / 2
    plain = np.flatnonzero(alike[alike.sum(axis=1).argmax()])
    nearest = np.linalg.norm(points[:, None] - points[plain], axis=2).argsort(axis=1)
    return np.asarray(np.median(tints[plain[nearest[:, :_NEIGHBOURS]]], axis=1))
