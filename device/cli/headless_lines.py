"""The lines that `boardside headless` takes, and what each does to the box."""

import re
from collections import deque
from collections.abc import Callable, Collection
from io import BytesIO
from pathlib import Path

from device.players import COLOURS
from device.simulator.headless_box import HeadlessBox
from device.simulator.standing_pawns import SpotError
from drivers.buttons import Button
from rules.actions import PIPS

PRESS_MS = 60
MOST_MS = 24 * 3_600_000
# Bytes that are not UTF-8 arrive as surrogates, and UTF-16 is full of NULs.
_UNREADABLE = re.compile("[\0\udc80-\udcff]")
_MOST_LETTERS_QUOTED = 40


class LineError(Exception):
    """A line that makes no sense. The message names the remedy."""


def obey(line: str, box: HeadlessBox) -> None:
    """Carry out a line that has no comment, or raise LineError and change nothing."""
    if _UNREADABLE.search(line):
        raise LineError("the line is not UTF-8 text: save the script as UTF-8")
    command, *rest = line.split(maxsplit=1)
    carry_out = _COMMANDS[_one_of(command.lower(), _COMMANDS, "a command")]
    try:
        carry_out(box, "".join(rest))
    except SpotError as error:
        raise LineError(str(error)) from None


def _press(box: HeadlessBox, rest: str) -> None:
    name, *held = _words(rest, 1, 2, "press, a button and maybe milliseconds: press roll 2000")
    button = Button(_one_of(name, list(Button), "a button"))
    box.press(button, _milliseconds(held[0], least_ms=1) if held else PRESS_MS)


def _set(box: HeadlessBox, rest: str) -> None:
    box.stand(*_pawn(rest, "set"))


def _lift(box: HeadlessBox, rest: str) -> None:
    box.lift(*_pawn(rest, "lift"))


def _wait(box: HeadlessBox, rest: str) -> None:
    (time,) = _words(rest, 1, 1, "wait and a number of milliseconds: wait 1500")
    box.wait(_milliseconds(time, least_ms=0))


def _die(box: HeadlessBox, rest: str) -> None:
    words = _words(rest, 1, len(rest), "die and the pips of each throw: die 4 6")
    faces = [str(face) for face in PIPS]
    box.die.next = deque(int(_one_of(word, faces, "a die's pips")) for word in words)


def _restart(box: HeadlessBox, rest: str) -> None:
    _words(rest, 0, 0, "restart alone")
    box.restart()


def _shot(box: HeadlessBox, rest: str) -> None:
    if not rest:
        raise LineError("write shot and a file's name: shot screen.png")
    png = BytesIO()
    box.bench.oled.image().save(png, "PNG")
    try:
        Path(rest).write_bytes(png.getvalue())
    except (OSError, UnicodeEncodeError) as error:
        cause = getattr(error, "strerror", "the locale lacks a letter of its name")
        raise LineError(
            f"{_quoted(rest)} can't be written ({cause}): "
            "name a file in a folder that you may write to"
        ) from None


_COMMANDS: dict[str, Callable[[HeadlessBox, str], None]] = {
    "press": _press,
    "set": _set,
    "lift": _lift,
    "wait": _wait,
    "die": _die,
    "restart": _restart,
    "shot": _shot,
}


def _pawn(rest: str, command: str) -> tuple[str, str]:
    spot, *colour = _words(rest, 1, 2, f"{command}, a spot and maybe a colour: {command} 12/2 red")
    return spot, _one_of(colour[0], COLOURS, "a pawn's colour") if colour else ""


def _words(rest: str, fewest: int, most: int, form: str) -> list[str]:
    words = rest.lower().split()
    if not fewest <= len(words) <= most:
        raise LineError(f"too {'few' if len(words) < fewest else 'many'} words: write {form}")
    return words


def _one_of(word: str, names: Collection[str], what: str) -> str:
    if word not in names:
        *others, last = names
        raise LineError(f"{_quoted(word)} is not {what}: write {', '.join(others)} or {last}")
    return word


def _milliseconds(word: str, *, least_ms: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", word) and least_ms <= int(word) <= MOST_MS):
        raise LineError(
            f"{_quoted(word)} is not a time: write a whole number of milliseconds "
            f"from {least_ms} to {MOST_MS}, which is a day"
        )
    return int(word)


def _quoted(text: str) -> str:
    is_cut = len(text) > _MOST_LETTERS_QUOTED
    return repr(text[:_MOST_LETTERS_QUOTED] + "…" if is_cut else text)
