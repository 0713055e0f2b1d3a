"""What one picture says of the camera's light and aim."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from device.files.errors import FileError
from device.vision.crop import gaps
from device.vision.photos import Picture
from device.vision.recogniser import Recogniser, SampleError, Unseen
from device.vision.view import load_view
from drivers.errors import Cause

# Twice what play needs, so that a cloud doesn't stop a game.
_ENOUGH_LIGHT = 56
_BURNT = 252


class Aim(NamedTuple):
    hidden: list[str]
    spacing_px: int


class Checkup:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.brightness = int(np.percentile(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 90))
        """Of the brighter tenth, so that a dark table doesn't count."""
        self.is_dark = self.brightness < _ENOUGH_LIGHT
        self.burnt_share = float((picture.min(axis=2) >= _BURNT).mean())

    def aim(self, view: Path) -> Aim | Cause:
        """How well that view's board is seen, or why it is not."""
        try:
            reading = Recogniser(load_view(view)).read(self._picture)
        except (FileError, SampleError):
            return Cause.BROKEN_VIEW
        except Unseen as unseen:
            return unseen.reason.cause
        spacing = np.median(gaps(np.array(list(reading.points.values()))))
        return Aim([spot for spot in reading.points if spot in reading.hidden], round(spacing))
