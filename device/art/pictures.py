"""The OLED's pictures and icons, in mode "1".

Sheets are read on first use. The images are shared: copy one before drawing on it.
"""

import base64
from functools import cache

from PIL import Image

from device.art.sheet import SHEETS, Drawing, read_sheet, to_image


@cache
def picture(name: str) -> Image.Image:
    """Return a 32x32 picture. An unknown name raises KeyError."""
    return to_image(_find("picture", name))


@cache
def icon(name: str) -> Image.Image:
    """Return an icon, cut to its lit pixels: at most 9x9. An unknown name raises KeyError."""
    image = to_image(_find("icon", name))
    return image.crop(image.getbbox())


def picture_names() -> tuple[str, ...]:
    return tuple(sorted(_drawings("picture")))


def icon_names() -> tuple[str, ...]:
    return tuple(sorted(_drawings("icon")))


def _find(kind: str, name: str) -> Drawing:
    drawings = _drawings(kind)
    if name not in drawings:
        raise KeyError(f"no {kind} is named {name!r}; choose from {', '.join(sorted(drawings))}")
    return drawings[name]


@cache
def _drawings(kind: str) -> dict[str, Drawing]:
    sheets = sorted(SHEETS.glob(f"{kind}s*.txt"))
    return {name: drawing for path in sheets for name, drawing in read_sheet(path).items()}


def as_base64(image: Image.Image) -> str:
    """Return an image's rows, one bit a pixel, as the page reads them."""
    return base64.b64encode(image.tobytes()).decode()
