"""Draws the screens of a race."""

from device.art.dice import die_face, tumbling_die
from device.art.font import BOLD, FIGURES, SMALL
from device.art.pictures import icon, picture
from device.language import Text
from device.screens.canvas import Canvas
from device.screens.draw import TEXT_WIDTH, draw, draw_footer, draw_heading, draw_title
from device.screens.layout import BESIDE_PICTURE, WIDTH
from device.screens.values import DIE_FACES, Die, Lanes, StartLane, Travel, Turn

_EXAMPLE = Text("common.example")


@draw.register
def _turn(screen: Turn, canvas: Canvas) -> None:
    canvas.paste(picture(screen.portrait), 0, 3)
    canvas.line(screen.name, BESIDE_PICTURE, 0, TEXT_WIDTH, (BOLD, SMALL))
    canvas.line(screen.instruction, BESIDE_PICTURE, 15, TEXT_WIDTH)
    canvas.line(screen.detail, BESIDE_PICTURE, 27, TEXT_WIDTH)
    taken = canvas.line(screen.last_move, 0, 40, WIDTH)
    if screen.example:
        # After a long move the word has no room, and the star that ends it stands alone.
        room = WIDTH - taken - 3
        label = _EXAMPLE if canvas.fits(_EXAMPLE, room, SMALL, 1) else "*"
        canvas.line(label, WIDTH - room, 40, room, align="right")
    draw_footer(canvas, screen.strip)


@draw.register
def _die(screen: Die, canvas: Canvas) -> None:
    canvas.paste(picture(screen.portrait), 0, 10)
    if screen.pips is None:
        canvas.paste(tumbling_die(screen.tumble_frame), 54, 0)
    else:
        canvas.paste(die_face(screen.pips, 48), 56, 2)
        canvas.words.append(canvas.say(Text("race.pips", n=screen.pips)))
    if screen.choosing:
        canvas.line("◀", 40, 18, 12, (BOLD,), "right", spoken=False)
        canvas.line("▶", 108, 18, 12, (BOLD,), spoken=False)
    draw_footer(canvas, screen.strip)


@draw.register
def _travel(screen: Travel, canvas: Canvas) -> None:
    draw_heading(canvas, screen.heading)
    canvas.paste(picture(screen.picture), 0, 18)
    parts = [text for text in (canvas.say(screen.start), "→", canvas.say(screen.end)) if text]
    # Large figures wherever they fit; the field that the pawn leaves gives way first.
    for start_font, arrow_font in ((FIGURES, FIGURES), (BOLD, BOLD), (SMALL, SMALL)):
        fonts = [start_font, arrow_font, FIGURES][-len(parts) :]
        fonts = [
            BOLD if font.missing(text) else font for font, text in zip(fonts, parts, strict=True)
        ]
        widths = [font.width(text) for font, text in zip(fonts, parts, strict=True)]
        spare = TEXT_WIDTH - sum(widths) - 3 * (len(parts) - 1)
        if spare >= 0:
            break
    x = BESIDE_PICTURE + max(spare, 0) // 2
    for text, font, width in zip(parts, fonts, widths, strict=True):
        canvas.line(text, x, 28 - font.height // 2, width, (font,), spoken=False)
        x += width + 3
    canvas.words.append(" ".join(parts))
    canvas.line(screen.note, BESIDE_PICTURE, 40, TEXT_WIDTH, align="centre")
    draw_footer(canvas, screen.footer)


@draw.register
def _lanes(screen: Lanes, canvas: Canvas) -> None:
    left, column_width, top, row_height = 38, 15, 12, 13
    canvas.line(_EXAMPLE if screen.example else Text("race.lanes.title"), 0, 0, left + 2)
    canvas.words.append(canvas.say(Text("race.lane", lane=screen.lane)))
    for number, face in enumerate(DIE_FACES):
        canvas.line(
            face, left + number * column_width, 0, column_width, align="centre", spoken=False
        )
    for row, (marks, symbol) in enumerate(zip(screen.ahead, screen.symbols, strict=True)):
        y, chosen = top + row * row_height, row + 1 == screen.lane
        if chosen:
            canvas.fill(0, y, left - 4, row_height)
            canvas.frame(0, y, WIDTH, row_height)
        canvas.line(str(row + 1), 4, y, 8, lit=not chosen, spoken=False)
        canvas.line(symbol, 18, y, 10, lit=not chosen, spoken=False)
        for number, mark in enumerate(marks):
            x = left + number * column_width
            if len(mark) > 1:
                bitmap = icon(mark)
                inset = (column_width - bitmap.width) // 2, (row_height - bitmap.height) // 2
                canvas.paste(bitmap, x + inset[0], y + inset[1])
            elif mark:
                canvas.line(mark, x, y, column_width, align="centre", spoken=False)
            else:
                canvas.fill(x + column_width // 2, y + row_height // 2, 1, 1)


@draw.register
def _start_lane(screen: StartLane, canvas: Canvas) -> None:
    draw_title(canvas, screen.title)
    canvas.words.append(canvas.say(Text("race.lane", lane=screen.lane)))
    for number, symbol in enumerate(screen.symbols):
        x, chosen = 7 + number * 28, number + 1 == screen.lane
        (canvas.fill if chosen else canvas.frame)(x, 16, 29, 34)
        canvas.line(str(number + 1), x, 17, 29, (BOLD,), "centre", lit=not chosen, spoken=False)
        canvas.line(symbol, x, 32, 29, (BOLD,), "centre", lit=not chosen, spoken=False)
    canvas.line(Text("setup.lane.inside"), 0, 52, 64)
    canvas.line(Text("setup.lane.outside"), 64, 52, 64, align="right")
