"""Pictures, and their way to and from JPEG."""

import io
import warnings
from pathlib import Path
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from device.files.errors import FileError, FileMistake

Picture = NDArray[np.uint8]
"""Rows of pixels, each blue, green and red."""
Point = tuple[float, float]
"""Pixels to the right of the top left corner, and below it."""
Array = NDArray[Any]

_MOST_MB = 30
_MOST_MEGAPIXELS = 25
_TOO_MANY_PIXELS = f"the photo has over {_MOST_MEGAPIXELS} million pixels: scale it down"


def read_file(path: Path, most_mb: int, wanted: str) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, f"this is not a file: name {wanted}")
        with path.open("rb") as file:
            content = file.read(most_mb * 2**20 + 1)
    except FileNotFoundError:
        raise FileError(path, FileMistake.MISSING.value) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(path, FileMistake.UNREADABLE.value.format(cause=cause)) from None
    if len(content) > most_mb * 2**20:
        raise FileError(path, f"the file is over {most_mb} MB: name {wanted} that is smaller")
    return content


def read_photo(path: Path) -> Picture:
    """The picture in a file. OpenCV would fill a cut-off one with grey, so Pillow decodes it."""
    content = read_file(path, _MOST_MB, "a JPEG or PNG photo")
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(io.BytesIO(content), formats=("JPEG", "PNG"))
            if photo.width * photo.height > _MOST_MEGAPIXELS * 10**6:
                raise FileError(path, _TOO_MANY_PIXELS)
            upright = (ImageOps.exif_transpose(photo) or photo).convert("RGB")
    except Image.DecompressionBombError:
        raise FileError(path, _TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        if content.startswith((b"\xff\xd8", b"\x89PNG")):
            raise FileError(
                path, "the photo is cut off or damaged: copy or take it again"
            ) from None
        raise FileError(path, "this is not a picture: name a JPEG or PNG photo") from None
    return cast(Picture, cv2.cvtColor(np.asarray(upright), cv2.COLOR_RGB2BGR))


def to_jpeg(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def from_jpeg(jpeg: bytes) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise ValueError("these bytes are not a JPEG")
    return cast(Picture, picture)
