"""What the camera itself does to a picture: noise, JPEG, and its answer to a sleeve."""

from functools import lru_cache

import cv2
import numpy as np

from drivers.simulated.filming.lens import Array, Box, Size

GRAINS = 4
"""How many different patterns of noise there are."""

_JPEG_QUALITY, _JPEG_BLOCK = 80, 16
_TILE, _GRAIN_SHIFT = 251, 37
_DAY_NOISE = 2.4


def recorded(picture: Array, box: Box, brightness: float, grain: int) -> Array:
    """A part of the picture with noise, and through JPEG."""
    # The camera turns up its gain in the dark.
    strength = round(_DAY_NOISE / min(max(brightness, 0.15), 1) ** 0.6, 1)
    shift = grain * _GRAIN_SHIFT
    noise = _noise(picture.shape[1::-1], strength)[box.moved(shift, shift).area]
    noisy = cv2.add(picture[box.area], noise, dtype=cv2.CV_8U)
    return np.asarray(
        cv2.imdecode(np.frombuffer(jpeg(noisy, _JPEG_QUALITY), np.uint8), cv2.IMREAD_COLOR)
    )


def jpeg(picture: Array, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def whole_blocks(box: Box, size: Size) -> Box:
    """The box grown to JPEG's blocks, each of which is compressed without regard to the rest."""
    left, top = box.left - box.left % _JPEG_BLOCK, box.top - box.top % _JPEG_BLOCK
    right, bottom = box.right + -box.right % _JPEG_BLOCK, box.bottom + -box.bottom % _JPEG_BLOCK
    return Box(left, top, min(right, size[0]), min(bottom, size[1]))


def rebalanced(picture: Array, settled_on: Array) -> Array:
    """With exposure and white balance pulling its mean colour back towards another picture's."""
    before, now = (image[::16, ::16].mean(axis=(0, 1)) + 1 for image in (settled_on, picture))
    gains = np.clip((before / now) ** 0.8, 0.7, 1.4)
    return cv2.transform(picture, np.diag(gains))


@lru_cache(maxsize=2)
def _noise(size: Size, strength: float) -> Array:
    # Neighbouring pixels share some of it, as they do after a sensor's colours are interpolated.
    white = np.random.default_rng(0).standard_normal((_TILE, _TILE, 4), np.float32)
    shared = cv2.GaussianBlur(white, (3, 3), 0.6)
    tile = shared[..., :3] + shared[..., 3:]
    tile = np.rint(tile * strength / tile.std()).astype(np.int8)
    width, height = (length + GRAINS * _GRAIN_SHIFT for length in size)
    return np.tile(tile, (height // _TILE + 1, width // _TILE + 1, 1))
