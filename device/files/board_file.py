"""Reading and writing board files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from device.files.errors import FileMistake
from device.files.toml import read_checked
from rules.catalogue import BOARD_FORMAT, new_game, tidy_board
from rules.faults import Fault


def read_board(path: Path, game: str | None = None, content: bytes | None = None) -> dict[str, Any]:
    """A checked board for `new_game`, or FileError. A file for `game` need not name it.

    With `content`, the path only names it in a message.
    """
    return read_checked(path, lambda table: tidy_board(table, game), content)


def open_hospitals(board: Mapping[str, Any]) -> list[Fault]:
    """The board's own hospitals, if every throw leaves them."""
    numbers = [number for number, field in board.get("fields", {}).items() if "hospital" in field]
    if not numbers:
        return []
    settings = new_game(board["game"]).to_data()["settings"] | board.get("rules", {})
    if settings["entry"]:
        return []
    return [Fault.at(FileMistake.OPEN_HOSPITAL, {}, "fields", each, "hospital") for each in numbers]


def board_text(board: Mapping[str, Any]) -> str:
    return table_text({"format": BOARD_FORMAT, **board})


def table_text(table: dict[str, Any]) -> str:
    """TOML as a person would lay it out: one line for each colour, field or side."""
    sections = {key: value for key, value in table.items() if type(value) is dict and key != "name"}
    lines = [_pair(key, value) for key, value in table.items() if key not in sections]
    for name, section in sections.items():
        lines += ["", f"[{name}]", *(_pair(key, value) for key, value in section.items())]
    return "\n".join(lines) + "\n"


def _pair(key: str, value: object) -> str:
    import tomli_w

    # tomli_w gives each list item a line and each inner table a section, so it gets only scalars.
    if isinstance(value, dict):
        pairs = ", ".join(_pair(*pair) for pair in value.items())
        return f"{key} = {{ {pairs} }}" if pairs else f"{key} = {{}}"
    if isinstance(value, list | tuple):
        items = (re.sub("^item = ", "", _pair("item", item)) for item in value)
        return f"{key} = [{', '.join(items)}]"
    return tomli_w.dumps({key: value}).rstrip("\n")
