"""A thing, or its shadow, ready to be laid over a picture."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.simulated.filming.lens import Array, Box
from drivers.simulated.filming.lighting import Lighting

BLUR_PIXELS = 0.7


class Sprite(NamedTuple):
    box: Box
    through: Array
    """How much of what is behind it still shows, up to 255."""
    colours: Array | None = None
    """What it adds in full light. A shadow adds nothing."""

    @classmethod
    def of(cls, box: Box, cover: Array, colours: Array | None = None) -> "Sprite":
        """`cover` runs from 0 to 1, and `colours` are already multiplied by it."""
        through = cv2.cvtColor(cv2.convertScaleAbs(1 - cover, alpha=255), cv2.COLOR_GRAY2BGR)
        return cls(box, through, None if colours is None else cv2.convertScaleAbs(colours))

    def moved(self, x: int, y: int) -> "Sprite":
        return self._replace(box=self.box.moved(x, y))

    def draw(self, picture: Array, lighting: Lighting) -> Box | None:
        """Returns the part of the picture that it has changed."""
        if box := self.box.within((picture.shape[1], picture.shape[0])):
            part = box.moved(-self.box.left, -self.box.top).area
            drawn = cv2.multiply(picture[box.area], self.through[part], scale=1 / 255)
            if self.colours is not None:
                drawn = cv2.add(drawn, lighting.lit(self.colours[part], box))
            picture[box.area] = drawn
        return box


def softened(fine: Array, box: Box) -> Array:
    """A finer drawing of the box, as sharp as the lens shows it."""
    pixels = cv2.resize(fine.astype(np.float32), box.size, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(pixels, (0, 0), BLUR_PIXELS)
