"""Reading TOML as people really type it, within limits that keep it quick."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from device.files.errors import FileError, FileMistake
from device.files.mending import mend
from device.files.text import decode, read_bytes
from rules.entry import label
from rules.errors import SetupError
from rules.faults import Fault

# tomllib's memory grows with the square of a key's parts, and it recurses into lists.
MOST_KEY_PARTS = MOST_DEPTH = 16
MOST_ITEMS = 25_000
"""Counted by the dots, commas, brackets and equals signs. The fullest board has 18,000."""

_SIGNS = r"""(?x) \#.* | \"{3}(?:\\[\s\S]|[^\\])*?\"{3,5} | '{3}[\s\S]*?'{3,5}
    | "(?!"")(?:\\.|[^"\\\n])*+" | '(?!'')[^'\n]*'
    | (?P<sign> [][{},="'] | \.(?=[ \t]*[\w"'-]) )"""

T = TypeVar("T")
Table = dict[str, Any]


def read_toml(path: Path) -> Table:
    """The file's table, or FileError with the line at fault."""
    return read_checked(path, dict)


def read_checked(path: Path, check: Callable[[Table], T], content: bytes | None = None) -> T:
    """What `check` makes of the file, or of `content` in its place. Raises FileError."""
    text = decode(path, read_bytes(path) if content is None else content)
    try:
        return check(parse_toml(text))
    except SetupError as error:
        fault = error.fault
        if isinstance(fault, Fault):
            fault = replace(fault, line=_line_of(fault.entry, text))
        raise FileError(path, fault) from None


def parse_toml(text: str) -> Table:
    """The table that the text means, or SetupError."""
    if not _over_a_limit(text):
        try:
            return tomllib.loads(text)
        except ValueError:
            pass
    mended = mend(text, most_tokens=3 * MOST_ITEMS)
    end, fault = len(mended), None
    if limit := _over_a_limit(mended):
        end, kind, most = limit
        fault = Fault(kind, _quote(text, mended.count("\n", 0, end) + 1) | {"most": most})
    try:
        table = tomllib.loads(mended[:end])
    except tomllib.TOMLDecodeError as error:
        # An earlier slip, such as an unclosed bracket, explains more than the limit does.
        if not (fault and str(error).endswith("(at end of document)")):
            fault = _explain(str(error), text)
    except ValueError:
        fault = Fault(FileMistake.TOO_DEEP)
    if fault:
        raise SetupError(fault)
    return table


def _over_a_limit(text: str) -> tuple[int, FileMistake, int] | None:
    """Where the text first passes a limit, what that is called, and the limit."""
    depth = dots = 0
    signs = (found for found in re.finditer(_SIGNS, text) if found["sign"])
    for count, found in enumerate(signs):
        sign = found["sign"]
        if sign in "\"'":
            break  # tomllib stops at an unclosed quotation mark too
        depth += (sign in "[{") - (sign in "]}")
        dots = dots + 1 if sign == "." else 0
        if depth > MOST_DEPTH:
            return found.start(), FileMistake.TOO_DEEP, MOST_DEPTH
        if dots >= MOST_KEY_PARTS:
            return found.start(), FileMistake.LONG_KEY, MOST_KEY_PARTS
        if count >= MOST_ITEMS:
            return found.start(), FileMistake.TOO_MANY, MOST_ITEMS
    return None


def _explain(complaint: str, text: str) -> Fault:
    cause, _, where = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", where)
    values = _quote(text, int(found[1]) if found else len(text))
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")):
        return Fault(FileMistake.LINE_TWICE, values)
    return Fault(FileMistake.NOT_TOML, values | {"cause": cause[:1].lower() + cause[1:80]})


def _quote(text: str, line: int) -> dict[str, object]:
    lines = text.rstrip().split("\n")
    line = min(line, len(lines))
    return {"line": line, "text": lines[line - 1].strip()[:60]}


def _line_of(entry: str, text: str) -> int:
    """The line that comes nearest to giving the entry, or 0. tomllib keeps no positions."""
    wanted, best = entry.split("."), (0, 0)
    section: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"\s*+(\[?)([^]=#]{1,200})[]=]", line):
            keys = [label(key.strip().strip("\"'„“”")) for key in found[2].split(".")]
            section, keys = (keys, keys) if found[1] else (section, section + keys)
            shared = min(len(keys), len(wanted))
            if shared > best[0] and keys[:shared] == wanted[:shared]:
                best = (shared, number)
    return best[1]
