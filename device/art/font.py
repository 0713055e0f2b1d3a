"""The three bitmap fonts of the OLED. A font's sheet is read when it is first used."""

import unicodedata
from functools import cached_property, lru_cache

from PIL import Image

from device.art.accents import compose
from device.art.sheet import DARK, SHEETS, Drawing, read_sheet, to_image

# Characters that borrow another's drawing. A sheet can't name a space by itself.
_DRAWN_AS = {" ": "space", "\N{NO-BREAK SPACE}": "space", "Ð": "Đ"}
_CACHED_GLYPHS = 512
_CACHED_LINES = 256


class Font:
    """A proportional font for one line of text, `height` pixels high.

    A letter and its combining accents count as one character, however they were typed.
    """

    def __init__(self, name: str, *, height: int, gap: int) -> None:
        self.name = name
        self.height = height
        self._gap = gap
        self._glyph = lru_cache(_CACHED_GLYPHS)(self._find_glyph)
        self._width = lru_cache(_CACHED_LINES)(self._measure)
        self._line = lru_cache(_CACHED_LINES)(self._draw_line)

    def __repr__(self) -> str:
        return f"<Font {self.name}>"

    def width(self, text: str) -> int:
        """Return the width in pixels, with no gap after the last character."""
        return self._width(text)

    def render(self, text: str) -> Image.Image:
        """Return the text in mode "1". The image is shared: copy it before drawing on it."""
        return self._line(text)

    def missing(self, text: str) -> set[str]:
        """Return the characters that have no glyph, and so render as a box."""
        return {char for char in unicodedata.normalize("NFC", text) if self._glyph(char) is None}

    @cached_property
    def _drawings(self) -> dict[str, Drawing]:
        return read_sheet(SHEETS / f"font-{self.name}.txt")

    def _find_glyph(self, character: str) -> Drawing | None:
        drawn = self._drawings.get(_DRAWN_AS.get(character, character))
        return drawn or compose(character, self._drawings)

    def _glyphs(self, text: str) -> list[Drawing]:
        box = self._drawings["missing"]
        return [self._glyph(char) or box for char in unicodedata.normalize("NFC", text)]

    def _measure(self, text: str) -> int:
        return max(sum(len(glyph[0]) + self._gap for glyph in self._glyphs(text)) - self._gap, 0)

    def _draw_line(self, text: str) -> Image.Image:
        if not text:
            return Image.new("1", (0, self.height))
        columns = [
            glyph + (DARK * len(glyph[0]),) * (self.height - len(glyph))
            for glyph in self._glyphs(text)
        ]
        return to_image(tuple((DARK * self._gap).join(row) for row in zip(*columns, strict=True)))


SMALL = Font("small", height=12, gap=1)
BOLD = Font("bold", height=16, gap=1)
FIGURES = Font("figures", height=22, gap=2)
