"""What a board can be played with, though not as its author meant."""

from collections.abc import Iterator, Mapping
from typing import Any

from device.art.font import SMALL
from device.art.pictures import picture_names
from device.files.errors import FileMistake
from rules import new_game
from rules.faults import Fault, Typed

_MOST_LETTERS_NAMED = 8


def warnings_of(board: Mapping[str, Any]) -> list[Fault]:
    """The warnings of a tidy board, in the order of its file."""
    found = list(_undrawable(board.get("name", ""), "name"))
    for number, field in board.get("fields", {}).items():
        found += _undrawable(field.get("text", ""), "fields", number, "text")
        if (picture := field.get("picture")) and picture not in picture_names():
            values = {"typed": Typed(picture)}
            found.append(_at(FileMistake.UNKNOWN_PICTURE, values, "fields", number, "picture"))
    return found + open_hospitals(board)


def open_hospitals(board: Mapping[str, Any]) -> list[Fault]:
    """The board's own hospitals, if every throw leaves them."""
    numbers = [number for number, field in board.get("fields", {}).items() if "hospital" in field]
    if not numbers:
        return []
    settings = new_game(board["game"]).to_data()["settings"] | board.get("rules", {})
    if settings["entry"]:
        return []
    return [_at(FileMistake.OPEN_HOSPITAL, {}, "fields", each, "hospital") for each in numbers]


def _undrawable(wording: str | Mapping[str, str], *keys: str) -> Iterator[Fault]:
    missing = sorted(
        SMALL.missing(wording if isinstance(wording, str) else "".join(wording.values()))
    )
    # A joiner or a soft hyphen can't be seen, so it is named only if nothing else is.
    visible = [each for each in missing if each.isprintable() and each != "\ufe0f"]
    if letters := visible or [f"U+{ord(each):04X}" for each in missing]:
        yield _at(
            FileMistake.UNDRAWABLE, {"letters": " ".join(letters[:_MOST_LETTERS_NAMED])}, *keys
        )


def _at(kind: FileMistake, values: Mapping[str, object], *keys: str) -> Fault:
    return Fault(kind, values, ".".join(keys), keys)
