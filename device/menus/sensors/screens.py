"""The screens of teaching and testing the sensors."""

from dataclasses import dataclass

from device.art.font import BOLD, FIGURES, SMALL
from device.language import Text, Words
from device.play.board_map import BESIDE_MAP, BoardMap
from device.screens.canvas import Canvas
from device.screens.layout import WIDTH
from device.screens.parts import draw_footer
from device.screens.screen import Screen
from device.sensing.sensor_test import Mark


@dataclass(frozen=True)
class WantedSpot(Screen):
    """The spot that is being taught, in large figures."""

    map: BoardMap
    figure: str
    note: Words
    known: bool
    """Whether it has a sensor already."""
    taught: int
    index: int
    count: int

    def draw(self, canvas: Canvas) -> None:
        tally = f"✓ {self.taught}"
        canvas.line(Text("sensors.teach.heading"), 0, 0, WIDTH - SMALL.width(tally) - 3)
        canvas.line(tally, 0, 0, WIDTH, align="right", spoken=False)
        left = self.map.draw_wanted(canvas, self.figure)
        width = WIDTH - left
        top = 14 if self.note else 19
        canvas.line(self.figure, left, top, width, (FIGURES, BOLD), "centre")
        if self.known:
            canvas.line("✓", left, top + 3, width, (BOLD,), "right")
        canvas.line(self.note, left, 36, width, align="centre")
        bar_left, bar_width = BESIDE_MAP, WIDTH - BESIDE_MAP - (BESIDE_MAP - left)
        canvas.fill(bar_left, 50, bar_width, 1)
        canvas.fill(bar_left, 49, max(bar_width * (self.index + 1) // self.count, 1), 3)
        draw_footer(canvas, Text("sensors.teach.footer"))


@dataclass(frozen=True)
class LiveMap(Screen):
    """The sensor test: what each spot has shown, and where a pawn is wanted."""

    map: BoardMap
    marks: tuple[Mark, ...]
    """One for each spot, in natural order."""
    wanted: tuple[int, ...]
    """Which of them need a pawn."""
    request: Words
    pawns: str
    """Where a pawn is seen, in words."""
    footer: Words

    def draw(self, canvas: Canvas) -> None:
        taken = canvas.line(self.request, 0, 0, WIDTH)
        pawns = f"● {self.pawns}" if self.pawns else ""
        if self.map.draw_marks(canvas, self.marks, self.wanted):
            canvas.line(pawns, BESIDE_MAP, 25, WIDTH - BESIDE_MAP, (BOLD, SMALL), "centre")
        elif taken + 4 + SMALL.width(pawns) <= WIDTH:
            canvas.line(pawns, 0, 0, WIDTH, align="right")
        draw_footer(canvas, self.footer)
