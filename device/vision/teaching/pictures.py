"""Pictures for teaching: judging their light, waiting for a still one, and keeping them private."""

import base64
from collections.abc import Callable

import cv2
import numpy as np

from device.vision.crop import gaps
from device.vision.photos import Array, Picture, to_jpeg
from device.vision.teaching.refusal import StepRefusedError

_LIVE_WIDTH = 800
_GLIMPSE = 160, 90
# Well above what play needs, so that what is taught still serves at dusk.
_DARK = 50
_DIM = 110
"""A photo is still taken in this light, but black is then hard to tell from other colours."""
_FLAT = 1.5
_WASHED_OUT = 250
_MOVED, _MOVED_SHARE = 20, 0.001
_TRIES = 6


def as_text(jpeg: bytes) -> str:
    return base64.b64encode(jpeg).decode()


def for_the_page(picture: Picture, *, live: bool) -> dict[str, object]:
    """A live picture is sent smaller. Points are in the pixels of the whole `size` all the same."""
    height, width = picture.shape[:2]
    scale = min(_LIVE_WIDTH / width, 1) if live else 1
    sent: Array = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return {"picture": as_text(to_jpeg(sent, 65 if live else 88)), "size": [width, height]}


def hint_for(picture: Picture) -> str:
    """What is wrong with the light or the view: dark, flat, dim or glare. Otherwise it is good."""
    grey = _glimpse(picture)
    if (bright := np.percentile(grey, 90)) < _DARK:
        return "dark"
    if np.percentile(np.abs(grey - cv2.blur(grey, (3, 3))), 97) < _FLAT:
        return "flat"
    if bright < _DIM:
        return "dim"
    # Print and lines are thin, and a lamp's reflection is a blot.
    blots = cv2.erode(grey, np.ones((4, 4), np.uint8))
    return "glare" if blots.max() > _WASHED_OUT else "good"


def still_picture(take_picture: Callable[[], Picture]) -> Picture:
    """A picture that is fit to keep, and the same as the one before it."""
    last = _glimpse(take_picture())
    for _ in range(_TRIES):
        picture = take_picture()
        now = _glimpse(picture)
        if (np.abs(now - last) > _MOVED).mean() <= _MOVED_SHARE:
            if (hint := hint_for(picture)) in ("dark", "flat"):
                raise StepRefusedError(hint)
            return picture
        last = now
    raise StepRefusedError("moving")


def only_the_board(picture: Picture, points: Array) -> Picture:
    """The picture, with the room and whoever is in it smeared beyond recognition."""
    height, width = picture.shape[:2]
    margin = max(2.5 * float(np.median(gaps(points))), 0.12 * float(np.ptp(points, axis=0).max()))
    hull = cv2.convexHull(points.round().astype(np.int32))
    board = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), hull, (255,))
    cv2.polylines(board, [hull], True, (255,), round(2 * min(margin, width)))
    # A soft edge, which the search for the board can't take for print.
    share = cv2.blur(board, (21, 21)).astype(np.float32) / 255
    smear = cv2.resize(cv2.resize(picture, (16, 9), interpolation=cv2.INTER_AREA), (width, height))
    blended: Array = cv2.blendLinear(picture, smear, share, 1 - share)
    return blended


def _glimpse(picture: Picture) -> Array:
    small = cv2.resize(picture, _GLIMPSE, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
