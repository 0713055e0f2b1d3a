"""The screens that games and menus share."""

from dataclasses import dataclass, field

from device.art.font import BOLD, FIGURES, SMALL
from device.language import Text, Words
from device.screens.canvas import Canvas, Footer
from device.screens.layout import BESIDE_PICTURE, PICTURE, TEXT_WIDTH, WIDTH
from device.screens.screen import Screen

GO_ON = Text("common.next")
"""The footer of a screen that ROLL leaves."""
_MOST_DOTS = 16


@dataclass(frozen=True)
class Notice(Screen):
    """A heading over a picture and a few lines."""

    heading: Words
    picture: str
    body: Words
    footer: Footer = ""
    said: Words = ""
    """For the voice, in the body's place."""

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        canvas.picture(self.picture, 0 if self.body else (WIDTH - PICTURE) // 2, 18)
        canvas.paragraph(self.body, BESIDE_PICTURE, 16, TEXT_WIDTH, 36)
        canvas.footer(self.footer)

    def sentences(self) -> list[Words]:
        hint = "" if isinstance(self.footer, tuple) else self.footer
        return [self.heading, self.said or self.body, hint]


def notice(key: str, picture: str, footer: Footer = "", /, **values: Words | int) -> Notice:
    """The notice whose texts are `heading` and `body` under that key."""
    return Notice(Text(f"{key}.heading", **values), picture, Text(f"{key}.body", **values), footer)


@dataclass(frozen=True)
class Choice(Screen):
    """One option of a menu or a question."""

    title: Words
    label: Words
    picture: str
    note: Words
    index: int
    count: int
    says_title: bool = field(default=True, compare=False)
    """False once it has been heard, with another option."""

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        canvas.picture(self.picture, 0, 18)
        x, width = BESIDE_PICTURE, TEXT_WIDTH
        is_figure = canvas.say(self.label)[:1].isdigit() and not FIGURES.missing(
            canvas.say(self.label)
        )
        if not canvas.say(self.note):
            if is_figure:
                canvas.line(self.label, x, 23, width, (FIGURES, BOLD), "centre")
            else:
                font = BOLD if canvas.fits(self.label, width, BOLD, 2) else SMALL
                canvas.paragraph(self.label, x, 14, width, 40, font)
        elif not canvas.fits(self.note, width, SMALL, 1):
            canvas.line(self.label, x, 13, width, (BOLD, SMALL))
            canvas.paragraph(self.note, x, 29, width, 24)
        elif is_figure:
            canvas.line(self.label, x, 17, width, (FIGURES, BOLD), "centre")
            canvas.line(self.note, x, 41, width, align="centre")
        else:
            canvas.line(self.label, x, 19, width, (BOLD, SMALL))
            canvas.line(self.note, x, 35, width)
        _draw_position(canvas, self.index, self.count)

    def sentences(self) -> list[Words]:
        return [self.title if self.says_title else "", self.label, self.note]


@dataclass(frozen=True)
class Rows(Screen):
    """A title over up to four lines, each with a left and a right part."""

    title: Words
    rows: tuple[tuple[Words, Words], ...]

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        for number, (left, right) in enumerate(self.rows):
            y = 14 + number * 12
            right_width = SMALL.width(canvas.say(right))
            canvas.line(left, 0, y, WIDTH - right_width - 3)
            canvas.line(right, WIDTH - right_width, y, right_width)


@dataclass(frozen=True)
class Page(Screen):
    """One page of a longer text, cut by `layout.pages`."""

    title: Words
    text: str
    index: int
    count: int

    def draw(self, canvas: Canvas) -> None:
        more = " ▶" if self.index + 1 < self.count else ""
        position = f"{self.index + 1}/{self.count}{more}"
        position_width = SMALL.width(position)
        canvas.title(self.title, WIDTH - position_width - 3)
        canvas.line(position, WIDTH - position_width, 0, position_width, spoken=False)
        canvas.paragraph(self.text, 0, 15, WIDTH, 48, middle=False)

    def sentences(self) -> list[Words]:
        return ["" if self.index else self.title, self.text]


def _draw_position(canvas: Canvas, index: int, count: int) -> None:
    """Draw arrows either side of a dot for each option, or of a slider when there are many."""
    if count < 2:
        return
    span = count * 5 if count <= _MOST_DOTS else _MOST_DOTS * 5
    left = (WIDTH - span) // 2
    canvas.line("◀", left - 12, 52, 9, align="right", spoken=False)
    canvas.line("▶", left + span + 3, 52, 9, spoken=False)
    if count <= _MOST_DOTS:
        for number in range(count):
            canvas.fill(left + number * 5 + 2, 58, 1, 1)
    else:
        canvas.fill(left, 58, span, 1)
    canvas.fill(left + (span - 5) * index // (count - 1) + 1, 56, 3, 5)
