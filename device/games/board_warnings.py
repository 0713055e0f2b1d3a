"""What a board can be played with, though not as its author meant."""

from collections.abc import Iterator, Mapping
from typing import Any

from device.art.font import SMALL
from device.art.pictures import picture_names
from device.files.board_file import open_hospitals
from device.files.errors import FileMistake
from rules.faults import Fault, Typed

_MOST_LETTERS_NAMED = 8


def warnings_of(board: Mapping[str, Any]) -> list[Fault]:
    """The warnings of a tidy board, in the order of its file."""
    found = list(_undrawable(board.get("name", ""), "name"))
    for number, field in board.get("fields", {}).items():
        found += _undrawable(field.get("text", ""), "fields", number, "text")
        if (picture := field.get("picture")) and picture not in picture_names():
            values = {"typed": Typed(picture)}
            found.append(Fault.at(FileMistake.UNKNOWN_PICTURE, values, "fields", number, "picture"))
    return found + open_hospitals(board)


def _undrawable(wording: str | Mapping[str, str], *keys: str) -> Iterator[Fault]:
    missing = sorted(
        SMALL.missing(wording if isinstance(wording, str) else "".join(wording.values()))
    )
    # A joiner or a soft hyphen can't be seen, so it is named only if nothing else is.
    visible = [each for each in missing if each.isprintable() and each != "\ufe0f"]
    if letters := visible or [f"U+{ord(each):04X}" for each in missing]:
        yield Fault.at(
            FileMistake.UNDRAWABLE, {"letters": " ".join(letters[:_MOST_LETTERS_NAMED])}, *keys
        )
