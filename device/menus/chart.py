"""The results' bar chart."""

from dataclasses import dataclass

from device.art.font import SMALL
from device.language import Words
from device.screens.canvas import Canvas
from device.screens.layout import WIDTH
from device.screens.screen import DIE_FACES, Screen

_FLOOR, _TALLEST, _COLUMN = 52, 27, 21


@dataclass(frozen=True)
class Chart(Screen):
    """How often each face came up, against the share that a fair die would give."""

    title: Words
    counts: tuple[int, ...]

    def draw(self, canvas: Canvas) -> None:
        canvas.line(self.title, 0, 0, WIDTH, align="centre")
        most = max(*self.counts, 1)
        for number, (face, count) in enumerate(zip(DIE_FACES, self.counts, strict=True)):
            x, height = 1 + number * _COLUMN, round(_TALLEST * count / most)
            canvas.fill(x + 5, _FLOOR - height, _COLUMN - 10, height)
            figure = str(count) if SMALL.width(str(count)) < _COLUMN else f"{count // 1000}k"
            canvas.line(figure, x, 12, _COLUMN, align="centre")
            canvas.line(face, x, _FLOOR, _COLUMN, align="centre", spoken=False)
        fair_y = _FLOOR - round(_TALLEST * sum(self.counts) / len(self.counts) / most)
        for x in range(0, WIDTH, 3):
            canvas.fill(x, fair_y, 1, 1, lit=not canvas.image.getpixel((x, fair_y)))
