"""Draws the die, settled or tumbling."""

import math
from functools import cache
from itertools import product

from PIL import Image, ImageDraw

DIE_SIZE = 48
PAIRED_DIE_SIZE = 44
"""Two of these fit beside a player's picture."""
TUMBLE_SIZE = 52
TUMBLE_FRAMES = 8

# Each face's pips, as steps right and down from its centre.
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: ((1, -1), (-1, 1)),
    3: ((1, -1), (0, 0), (-1, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}

# A tumbling die is seen from a corner. These are the top, right and left faces, frame by frame;
# no two of them add up to seven, as those would be opposite.
_TUMBLE_FACES = (
    (1, 2, 3),
    (5, 3, 1),
    (4, 1, 2),
    (3, 6, 5),
    (2, 4, 1),
    (1, 5, 4),
    (6, 3, 2),
    (4, 5, 6),
)
# The tumble is most of a race's frames, so it is kept to four of the panel's 8-row pages.
_TUMBLE_EDGE = 15.5
_TUMBLE_CENTRE = (25.5, 24)
_TUMBLE_PIP_STEP = 0.26
_TUMBLE_PIP_DIAMETER = 3

_Point = tuple[float, float]


@cache
def die_face(pips: int, size: int = DIE_SIZE) -> Image.Image:
    """Return a settled die: a lit rounded square with dark pips."""
    face = Image.new("1", (size, size), 255)
    _round_corners(face, radius=8)
    # A pip can be centred only if it is odd or even as the die is.
    diameter, step = (10, 13) if size == DIE_SIZE else (8, 12)
    centre = (size - diameter) // 2
    for right, down in _PIPS[pips]:
        face.paste(0, (centre + right * step, centre + down * step), _disc(diameter))
    return face


def tumbling_die(frame: int) -> Image.Image:
    """Return a frame of a spinning cube, 52x52. Any integer will do: the frames repeat."""
    return _cube(frame % TUMBLE_FRAMES)


@cache
def _cube(frame: int) -> Image.Image:
    image = Image.new("1", (TUMBLE_SIZE, TUMBLE_SIZE))
    draw = ImageDraw.Draw(image)
    # The three edges that meet at the near corner. None is ever upright, as at rest.
    angles = [math.radians(7.5 + 45 * frame + 120 * edge) for edge in range(3)]
    edges = [(_TUMBLE_EDGE * math.cos(angle), _TUMBLE_EDGE * math.sin(angle)) for angle in angles]
    faces = list(zip(edges, edges[1:] + edges[:1], strict=True))
    for face in faces:
        draw.polygon([_on_face(face, (u + 1) / 2, (v + 1) / 2) for u, v in _CORNERS], fill=255)
    for face, pips in zip(faces, _TUMBLE_FACES[frame], strict=True):
        draw.line([_on_face(face, 0, 0), _on_face(face, 1, 0)], fill=0)
        for u, v in _PIPS[pips]:
            x, y = _on_face(face, 0.5 + u * _TUMBLE_PIP_STEP, 0.5 + v * _TUMBLE_PIP_STEP)
            reach = _TUMBLE_PIP_DIAMETER // 2
            image.paste(0, (round(x) - reach, round(y) - reach), _disc(_TUMBLE_PIP_DIAMETER))
    return image


def _on_face(face: tuple[_Point, _Point], u: float, v: float) -> _Point:
    """Return the point that is `u` of the way along one edge and `v` along the other."""
    (ux, uy), (vx, vy) = face
    x, y = _TUMBLE_CENTRE
    return x + u * ux + v * vx, y + u * uy + v * vy


def _round_corners(square: Image.Image, radius: int) -> None:
    disc = _disc(2 * radius)
    for right, down in product((0, 1), repeat=2):
        quarter = disc.crop(
            (right * radius, down * radius, (right + 1) * radius, (down + 1) * radius)
        )
        square.paste(quarter, (right * (square.width - radius), down * (square.height - radius)))


@cache
def _disc(diameter: int) -> Image.Image:
    """Return a disc that is symmetrical at every size and the same in every Pillow release."""
    disc = Image.new("1", (diameter, diameter))
    centre = (diameter - 1) / 2
    for x, y in product(range(diameter), repeat=2):
        if math.hypot(x - centre, y - centre) <= diameter / 2:
            disc.putpixel((x, y), 255)
    return disc
