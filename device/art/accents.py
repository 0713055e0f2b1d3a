"""Builds an accented Latin letter from a font's plain letter and its accents."""

import unicodedata
from collections.abc import Mapping

from device.art.sheet import DARK, LIT, Drawing

# Unicode's combining marks, by their names in a font's sheet.
_ABOVE = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0304": "macron",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "diaeresis",
    "\u030a": "ring",
    "\u030b": "double-acute",
    "\u030c": "caron",
}
_BELOW = {"\u0323": "dot-below", "\u0326": "comma-below", "\u0327": "cedilla", "\u0328": "ogonek"}
_DOTLESS = {"i": "ı", "j": "ȷ"}


def compose(character: str, glyphs: Mapping[str, Drawing]) -> Drawing | None:
    """Return the accented letter, or None if `glyphs` lacks its letter or one of its accents."""
    parts = unicodedata.normalize("NFD", character)
    letter, marks = parts[0], parts[1:]
    if any(mark in _ABOVE for mark in marks):
        letter = _DOTLESS.get(letter, letter)
    drawing = glyphs.get(letter)
    if drawing is None:
        return None
    for mark in marks:
        accent = glyphs.get(_ABOVE.get(mark) or _BELOW.get(mark, ""))
        if accent is None:
            return None
        if mark in _ABOVE:
            drawing = _set_over(drawing, accent)
        else:
            drawing = _overlay(drawing, accent, flush_right=_BELOW[mark] == "ogonek")
    return drawing


def _set_over(letter: Drawing, accent: Drawing) -> Drawing:
    """Put the accent over the letter, a dark row between. A tall letter is shortened to fit."""
    accent = tuple(row for row in accent if LIT in row)
    top = next(y for y, row in enumerate(letter) if LIT in row)
    spare_rows = top - len(accent) - 1
    if spare_rows < 0:
        letter = _shortened(letter, top)
    return _overlay(letter, (DARK * len(accent[0]),) * max(spare_rows, 0) + accent)


def _shortened(letter: Drawing, top: int) -> Drawing:
    """Drop the repeated row nearest the letter's middle; the baseline stays where it is."""
    repeats = [
        y for y in range(top + 1, len(letter)) if LIT in letter[y] and letter[y] == letter[y - 1]
    ]
    if not repeats:
        return letter
    dropped = min(repeats, key=lambda y: abs(2 * y - top - len(letter)))
    return (DARK * len(letter[0]), *letter[:dropped], *letter[dropped + 1 :])


def _overlay(letter: Drawing, accent: Drawing, *, flush_right: bool = False) -> Drawing:
    width = max(len(letter[0]), len(accent[0]))
    rows = [[DARK] * width for _ in range(max(len(letter), len(accent)))]
    for drawing in (letter, accent):
        spare = width - len(drawing[0])
        left = spare if flush_right else (spare + 1) // 2
        for y, row in enumerate(drawing):
            for x, pixel in enumerate(row):
                if pixel == LIT:
                    rows[y][left + x] = LIT
    return tuple("".join(row) for row in rows)
