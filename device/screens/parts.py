"""What many screens have: a heading or a title, and a footer of words or of players."""

from dataclasses import dataclass

from device.art.font import BOLD, SMALL
from device.art.pictures import icon
from device.language import Words
from device.screens.canvas import Canvas
from device.screens.layout import BESIDE_PICTURE, WIDTH

TEXT_WIDTH = WIDTH - BESIDE_PICTURE
# Footers leave the bottom right corner to the warning icon.
FOOTER_WIDTH = 117


@dataclass(frozen=True)
class Cell:
    """One player in the strip."""

    symbol: str
    icon: str = ""
    figure: str = ""
    to_move: bool = False


Strip = tuple[Cell, ...]
Footer = Strip | Words
"""The bottom of a screen: everyone's tokens and penalties, or a hint about the buttons."""


def draw_heading(canvas: Canvas, heading: Words) -> None:
    canvas.line(heading, 0, 0, WIDTH, (BOLD, SMALL), "centre")


def draw_title(canvas: Canvas, title: Words, width: int = WIDTH) -> None:
    canvas.line(title, 0, 0, width, align="centre" if width == WIDTH else "left")
    canvas.fill(0, 12, WIDTH, 1)


def draw_footer(canvas: Canvas, footer: Footer) -> None:
    if isinstance(footer, tuple):
        _draw_strip(canvas, footer)
    else:
        margin = WIDTH - FOOTER_WIDTH if SMALL.width(canvas.say(footer)) < 106 else 0
        canvas.line(footer, margin, 52, FOOTER_WIDTH - margin, align="centre")


def _draw_strip(canvas: Canvas, strip: Strip) -> None:
    cell_width = FOOTER_WIDTH // 4
    for number, cell in enumerate(strip):
        x, lit = number * cell_width, not cell.to_move
        if cell.to_move:
            canvas.fill(x, 53, cell_width - 1 if cell.icon or cell.figure else 9, 11)
        # The line box has two empty rows on top, so this leaves row 53 as a margin.
        canvas.line(cell.symbol, x + 1, 52, 9, lit=lit, spoken=False)
        x += 10
        if cell.icon:
            bitmap = icon(cell.icon)
            canvas.paste(bitmap, x, 54 + (9 - bitmap.height) // 2, lit=lit)
            x += bitmap.width + 1
        room = (number + 1) * cell_width - 1 - x
        canvas.line(cell.figure, x, 52, room, lit=lit, spoken=False)
