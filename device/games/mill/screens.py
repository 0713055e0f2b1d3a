"""A mill game's screen: the board, 64 pixels square, and the words beside it."""

from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from device.art.font import BOLD, SMALL
from device.language import Text, Words
from device.screens import FOOTER_WIDTH, Canvas, Screen
from device.screens.layout import HEIGHT, WIDTH
from rules.mill import LINES, coordinates

_MARGIN, _PITCH = 5, 9
_PAWN_RADIUS, _FRAME_RADIUS = 3, 5
_COLUMN = 66
_COLUMN_WIDTH = WIDTH - _COLUMN
_LIT, _DARK = 255, 0
_QUESTION_MARK = ((-2, -2), (-1, -3), (0, -3), (1, -3), (2, -2), (2, -1), (1, 0), (0, 1), (0, 3))


@dataclass(frozen=True)
class Diagram:
    """The board from above, with whatever is being pointed out on it."""

    white: frozenset[str] = frozenset()
    black: frozenset[str] = frozenset()
    mills: tuple[tuple[str, ...], ...] = ()
    way: tuple[str, ...] = ()
    """A move's start and end, or nothing."""
    latest: str = ""
    """The pawn that was played last, or is being played."""
    framed: frozenset[str] = frozenset()
    """Where to look: the cursor, or the points that need a pawn."""
    crossed: frozenset[str] = frozenset()
    """Where a pawn has come off, or must."""
    offered: frozenset[str] = frozenset()
    """Where the pawn in hand may go. The end of the `way` among them is an arrowhead."""
    blind: frozenset[str] = frozenset()
    """Points with no sensor, on a board that has some."""
    asked: frozenset[str] = frozenset()
    """Points that the camera can't see, each drawn as a question mark."""


@dataclass(frozen=True)
class MillScreen(Screen):
    """The board on the left, and a narrow column of words beside it."""

    diagram: Diagram
    symbol: str
    heading: Words
    message: Words
    """Two lines, or three if there is no detail."""
    detail: Words = ""
    footer: Words = ""
    said_detail: Words | None = None
    """Said in place of a detail that follows the cursor, and so changes too fast."""

    def draw(self, canvas: Canvas) -> None:
        canvas.paste(_board(self.diagram), 0, 0)
        # A long name needs the small symbol beside it.
        roomy = canvas.fits(self.heading, _COLUMN_WIDTH - BOLD.width(self.symbol) - 2, SMALL, 1)
        font, gap = (BOLD, 2) if roomy else (SMALL, 1)
        y = (BOLD.height - font.height) // 2
        taken = canvas.line(self.symbol, _COLUMN, y, _COLUMN_WIDTH, (font,), spoken=False)
        x = _COLUMN + (taken + gap if taken else 0)
        canvas.line(self.heading, x, 0, WIDTH - x, (BOLD, SMALL))
        height = 24 if self.detail else 36
        canvas.paragraph(self.message, _COLUMN, 16, _COLUMN_WIDTH, height)
        canvas.line(self.detail, _COLUMN, 40, _COLUMN_WIDTH)
        canvas.line(self.footer, _COLUMN, 52, FOOTER_WIDTH + 1 - _COLUMN)

    def sentences(self) -> list[Words]:
        is_a_hint = isinstance(self.footer, Text) and self.footer != Text("common.example")
        detail = self.detail if self.said_detail is None else self.said_detail
        return [self.heading, self.message, detail, self.footer if is_a_hint else ""]


def _centre(point: str) -> tuple[int, int]:
    column, row = coordinates(point)
    return _MARGIN + column * _PITCH, _MARGIN + row * _PITCH


def _around(point: str, radius: int) -> tuple[int, int, int, int]:
    x, y = _centre(point)
    return x - radius, y - radius, x + radius, min(y + radius, HEIGHT - 1)


@cache
def _empty_board() -> Image.Image:
    """The board with no pawns: dotted, so that pawns, moves and mills stand out."""
    image = Image.new("1", (_COLUMN - 1, HEIGHT))
    pen = ImageDraw.Draw(image)
    for first, _, last in LINES:
        (left, top), (right, bottom) = _centre(first), _centre(last)
        pen.point(
            [(x, y) for x in range(left, right + 1, 3) for y in range(top, bottom + 1, 3)], _LIT
        )
    for point in {point for line in LINES for point in line}:
        pen.ellipse(_around(point, 1), _LIT)
    return image


def _board(diagram: Diagram) -> Image.Image:
    image = _empty_board().copy()
    pen = ImageDraw.Draw(image)
    pawns = diagram.white | diagram.black
    for point in diagram.blind:
        pen.rectangle(_around(point, 1), _DARK)
    for point in diagram.framed:
        pen.rectangle(_around(point, _FRAME_RADIUS), _DARK)
        pen.ellipse(_around(point, 1), _LIT)
    for first, _, last in diagram.mills:
        pen.line([_centre(first), _centre(last)], _LIT, width=3)
    if diagram.way:
        pen.line([_centre(point) for point in diagram.way], _LIT)
        pen.rectangle(_around(diagram.way[0], 1), _LIT)
    for x, y in map(_centre, diagram.offered.difference(diagram.way)):
        pen.polygon([(x - 2, y), (x, y - 2), (x + 2, y), (x, y + 2)], _LIT)
    for point in pawns:
        pen.ellipse(_around(point, _PAWN_RADIUS), _LIT if point in diagram.white else _DARK, _LIT)
    if diagram.latest in pawns:
        pen.point(_centre(diagram.latest), _DARK if diagram.latest in diagram.white else _LIT)
    for point in diagram.crossed:
        left, top, right, bottom = box = _around(point, _PAWN_RADIUS)
        pen.rectangle(box, _DARK)
        pen.line(box, _LIT)
        pen.line((left, bottom, right, top), _LIT)
    for point in diagram.framed:
        pen.rectangle(_around(point, _FRAME_RADIUS), outline=_LIT)
    for point in diagram.asked:
        pen.rectangle(_around(point, _PAWN_RADIUS + 1), _DARK)
        x, y = _centre(point)
        pen.point([(x + right, y + down) for right, down in _QUESTION_MARK], _LIT)
    if diagram.offered.intersection(diagram.way):
        pen.polygon(_arrowhead(*diagram.way), _LIT)
    return image


def _arrowhead(start: str, end: str) -> list[tuple[int, int]]:
    tail, head = complex(*_centre(start)), complex(*_centre(end))
    forward = (head - tail) / abs(head - tail)
    corners = (head + forward * offset for offset in (3, -1 + 4j, -1 - 4j))
    return [(round(corner.real), round(corner.imag)) for corner in corners]
