"""One frame being drawn. It notes whatever did not fit, so that tests can refuse it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from PIL import Image

from device.art.font import BOLD, SMALL, Font
from device.art.pictures import icon, picture
from device.language import Language, Words
from device.screens.layout import HEIGHT, WIDTH, shorten, wrap

# Footers leave the bottom right corner to the warning icon.
FOOTER_WIDTH = 117
Align = Literal["left", "centre", "right"]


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


class Canvas:
    def __init__(self, language: Language) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.say = language.say
        self.words: list[str] = []
        """What the frame says, in reading order."""
        self.faults: list[str] = []
        """Clipped text and missing glyphs."""

    def paste(self, bitmap: Image.Image, x: int, y: int, *, lit: bool = True) -> None:
        if x < 0 or y < 0 or x + bitmap.width > WIDTH or y + bitmap.height > HEIGHT:
            self.faults.append(f"{bitmap.size} at {(x, y)} leaves the screen")
        self.image.paste(255 if lit else 0, (x, y), bitmap)

    def picture(self, name: str, x: int, y: int) -> None:
        self.paste(picture(name), x, y)

    def fill(self, x: int, y: int, width: int, height: int, *, lit: bool = True) -> None:
        self.image.paste(255 if lit else 0, (x, y, x + width, y + height))

    def frame(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, 1)
        self.fill(x, y + height - 1, width, 1)
        self.fill(x, y, 1, height)
        self.fill(x + width - 1, y, 1, height)

    def line(
        self,
        words: Words,
        x: int,
        y: int,
        width: int,
        fonts: Sequence[Font] = (SMALL,),
        align: Align = "left",
        *,
        lit: bool = True,
        spoken: bool = True,
    ) -> int:
        """Draw one line in the first font that fits, and return the width that it took."""
        text = self.say(words)
        if not text:
            return 0
        font = next(
            (font for font in fonts if font.width(text) <= width and not font.missing(text)),
            fonts[-1],
        )
        if spoken:
            self.words.append(text)
        if missing := font.missing(text):
            self.faults.append(f"no glyph for {sorted(missing)} in {text!r}")
        if font.width(text) > width:
            self.faults.append(f"{text!r} is wider than {width} px")
            text = shorten(text, font, width)
        bitmap = font.render(text)
        spare = width - bitmap.width
        x += {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.paste(bitmap, x, y + (fonts[0].height - font.height) // 2, lit=lit)
        return bitmap.width

    def fits(self, words: Words, width: int, font: Font, most_lines: int) -> bool:
        lines = wrap(self.say(words), font, width)
        return len(lines) <= most_lines and all(font.width(line) <= width for line in lines)

    def paragraph(
        self,
        words: Words,
        x: int,
        y: int,
        width: int,
        height: int,
        font: Font = SMALL,
        *,
        middle: bool = True,
    ) -> None:
        """Draw wrapped text in a box: in the middle of its height, or else from the top."""
        text = self.say(words)
        lines, room = wrap(text, font, width), height // font.height
        if len(lines) > room:
            self.faults.append(f"{text!r} needs {len(lines)} lines, and has {room}")
            lines = (*lines[: room - 1], shorten(" ".join(lines[room - 1 :]), font, width))
        if middle:
            y += (height - len(lines) * font.height) // 2
        for number, line in enumerate(lines):
            self.line(line, x, y + number * font.height, width, (font,), spoken=False)
        if text:
            self.words.append(text.replace("\n", " "))

    def heading(self, heading: Words) -> None:
        self.line(heading, 0, 0, WIDTH, (BOLD, SMALL), "centre")

    def title(self, title: Words, width: int = WIDTH) -> None:
        self.line(title, 0, 0, width, align="centre" if width == WIDTH else "left")
        self.fill(0, 12, WIDTH, 1)

    def footer(self, footer: Footer) -> None:
        if isinstance(footer, tuple):
            self._strip(footer)
        else:
            margin = WIDTH - FOOTER_WIDTH if SMALL.width(self.say(footer)) < 106 else 0
            self.line(footer, margin, 52, FOOTER_WIDTH - margin, align="centre")

    def _strip(self, strip: Strip) -> None:
        cell_width = FOOTER_WIDTH // 4
        for number, cell in enumerate(strip):
            x, lit = number * cell_width, not cell.to_move
            if cell.to_move:
                self.fill(x, 53, cell_width - 1 if cell.icon or cell.figure else 9, 11)
            # The line box has two empty rows on top, so this leaves row 53 as a margin.
            self.line(cell.symbol, x + 1, 52, 9, lit=lit, spoken=False)
            x += 10
            if cell.icon:
                bitmap = icon(cell.icon)
                self.paste(bitmap, x, 54 + (9 - bitmap.height) // 2, lit=lit)
                x += bitmap.width + 1
            room = (number + 1) * cell_width - 1 - x
            self.line(cell.figure, x, 52, room, lit=lit, spoken=False)
