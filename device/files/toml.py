"""Reading TOML as people really save and type it."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from device.files.errors import FileError

MOST_BYTES = 256 * 1024

# UTF-32's marks come first, since the little-endian one begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_TOKEN = r"""(?xm)
      (?P<sound>  \#.* | \"{3}(?:\\[\s\S]|[^\\])*?\"{3} | '{3}[\s\S]*?'{3}
                | "(?:\\.|[^"\\\n])*" | '[^'\n]*'
                | (?: true | false | 0x[0-9a-fA-F]+ | [+-]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)? )
                  (?![\w/+−–-]) )
    | [„“”](?P<curly>[^„“”"\n]*)[“”"] | [‚‘’](?P<single>[^‚‘’\n]*)[‘’]
    | (?P<bare> [\w/+−–\u0300-\u036f-]+ )
    | (?P<space> [^\S\n] | [\u200b\ufeff] | ^```\w*$ )
    """


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table, or FileError with the line at fault."""
    return parse_toml(path, _read_bytes(path))


def parse_toml(path: Path, content: bytes) -> dict[str, Any]:
    """The table in these bytes, or FileError. `path` only names them in a message."""
    if len(content) > MOST_BYTES:
        problem = f"the file is over {MOST_BYTES // 1024} KB: shorten it, or name the right file"
        raise FileError(path, problem)
    text = _decode(path, content)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads(re.sub(_TOKEN, _mend, text))
    except tomllib.TOMLDecodeError as error:
        raise FileError(path, _explain(str(error), text)) from None
    except (ValueError, RecursionError):
        problem = "a number is far too long, or lists lie far too deep in each other: remove it"
        raise FileError(path, problem) from None


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        # Notepad adds this ending, and Windows then hides it.
        saved_as = path.with_name(f"{path.name}.txt")
        remedy = f"rename {saved_as.name}" if saved_as.exists() else "check the name and the folder"
        raise FileError(path, f"there is no such file: {remedy}") from None
    except IsADirectoryError:
        raise FileError(path, "this is a folder: name a .toml file") from None
    except OSError as error:
        problem = f"the file can't be read ({error.strerror}): check its name and permissions"
        raise FileError(path, problem) from None


def _decode(path: Path, content: bytes) -> str:
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith(r"{\rtf"):
            # Old DOS editors end a file with Ctrl-Z.
            return re.sub(r"\r*\n|\r", "\n", text).rstrip("\x1a")
    raise FileError(path, "this is not plain text: save it as plain text, in UTF-8")


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return (encoding,)
    if content[:2].count(0) == 1:
        return ("utf-16-le" if content[0] else "utf-16-be",)
    # Notepad's "ANSI" is Windows-1250 on a Polish computer.
    return ("utf-8", "cp1250")


def _mend(token: re.Match[str]) -> str:
    """Quote what TOML won't take bare (żółty, True, 12/2, 05), and straighten curly quotes.

    Odd spaces, and the fence lines of an example copied from the manual, become plain spaces.
    """
    if token["sound"]:
        return token["sound"]
    if token["space"]:
        return " "
    words = token["curly"] or token["single"] or token["bare"] or ""
    return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _explain(complaint: str, text: str) -> str:
    fault, _, where = complaint.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if fault.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")):
        advice = "this is given twice: keep only one"
    else:
        advice = (
            f"this is not TOML ({fault[:1].lower()}{fault[1:80]}): write key = value, with text "
            "in quotation marks, commas in lists, and every bracket closed"
        )
    return f"line {number}, {lines[number - 1].strip()[:60]!r}: {advice}"
