"""Reads the text files in which the art is drawn.

A sheet is a series of strips. A strip's first line is `@ROW` and the names of its drawings;
the drawings follow side by side, `#` lit and `.` dark. ROW dark rows are implied above them,
which is how a glyph finds its height in the line. A line that starts with `;` is a comment.

    @2  L    T
        #..  ###
        #..  .#.
        ###  .#.
"""

from pathlib import Path

from PIL import Image

SHEETS = Path(__file__).with_name("sheets")
LIT = "#"
DARK = "."

Drawing = tuple[str, ...]
"""Rows of `#` and `.`, all of one length, from the top down."""

_PIXEL_VALUES = bytes.maketrans((LIT + DARK).encode(), b"\xff\x00")


def read_sheet(path: Path) -> dict[str, Drawing]:
    """Return a sheet's drawings by name. A malformed one raises ValueError naming the line."""
    drawings: dict[str, list[str]] = {}
    names: list[str] = []
    top = 0
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        words = line.split()
        if not words or line.startswith(";"):
            continue
        try:
            if line.startswith("@"):
                top, names = _start_strip(drawings, words)
            else:
                _add_row(drawings, names, words, top)
        except ValueError as fault:
            raise ValueError(f"{path.name}, line {number}: {fault}") from None
    return {name: tuple(rows) for name, rows in drawings.items()}


def to_image(drawing: Drawing) -> Image.Image:
    pixels = "".join(drawing).encode().translate(_PIXEL_VALUES)
    return Image.frombytes("1", (len(drawing[0]), len(drawing)), pixels, "raw", "1;8")


def _start_strip(drawings: dict[str, list[str]], words: list[str]) -> tuple[int, list[str]]:
    top, names = words[0].removeprefix("@"), words[1:]
    if not top.isdecimal():
        raise ValueError("a strip starts with @ and a row number, such as @0")
    for name in names:
        if name in drawings:
            raise ValueError(f"{name!r} is drawn twice; rename or remove one")
        drawings[name] = []
    return int(top), names


def _add_row(drawings: dict[str, list[str]], names: list[str], rows: list[str], top: int) -> None:
    if len(rows) != len(names):
        raise ValueError(f"{len(rows)} drawings under {len(names)} names; give each name one")
    for name, row in zip(names, rows, strict=True):
        drawing = drawings[name]
        if row.strip(LIT + DARK):
            raise ValueError(f"{name!r} has the row {row!r}; use only {LIT} and {DARK}")
        if not drawing:
            drawing.extend([DARK * len(row)] * top)
        elif len(row) != len(drawing[0]):
            raise ValueError(f"this row of {name!r} is {len(row)} wide; make it {len(drawing[0])}")
        drawing.append(row)
