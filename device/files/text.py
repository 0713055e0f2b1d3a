"""The text of a file, however it was saved."""

import codecs
import re
from pathlib import Path

from device.files.errors import FileError, FileMistake
from rules.faults import Fault

MOST_BYTES = 256 * 1024

# UTF-32's marks come first, since the little-endian one begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# The two Polish code pages differ in six letters. General detectors need far more text than a name.
_LATIN_2_LETTERS = rb"[\xb1\xa1\xb6\xa6\xbc\xac]"
_LETTER = rb"[A-Za-z\xa3\xaf\xb3\xbf\xc0-\xff]"
_ONLY_IN_WINDOWS = rb"[\x80-\x9f\xb9\xa5]"


def read_bytes(path: Path) -> bytes:
    """The file, or enough of it to show that it is too big. Raises FileError."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        saved_as = as_notepad_saves(path)
        kind = FileMistake.MISNAMED if saved_as.exists() else FileMistake.MISSING
        fault = Fault(kind, {"name": saved_as.name})
    except IsADirectoryError:
        fault = Fault(FileMistake.FOLDER)
    except OSError as error:
        fault = Fault(FileMistake.UNREADABLE, {"cause": error.strerror})
    raise FileError(path, fault)


def as_notepad_saves(path: Path) -> Path:
    """Notepad adds this ending, and Windows then hides it."""
    return path.with_name(f"{path.name}.txt")


def decode(path: Path, content: bytes) -> str:
    """The text with plain line ends, or FileError. `path` only names it in a message."""
    if len(content) > MOST_BYTES:
        raise FileError(path, Fault(FileMistake.TOO_BIG, {"most": MOST_BYTES // 1024}))
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith(r"{\rtf"):
            # Old DOS editors end a file with Ctrl-Z.
            return re.sub(r"\r+\n?", _line_ends, text).rstrip("\x1a")
    raise FileError(path, Fault(FileMistake.NOT_PLAIN_TEXT))


def _line_ends(returns: re.Match[str]) -> str:
    return "\n" if returns[0].endswith("\n") else "\n" * len(returns[0])


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return (encoding,)
    if content[:2].count(0) == 1:
        return ("utf-16-le" if content[0] else "utf-16-be",)
    # Notepad's "ANSI" is Windows-1250 on a Polish computer, where those bytes are signs such as ±.
    in_a_word = _LATIN_2_LETTERS + _LETTER + b"|" + _LETTER + _LATIN_2_LETTERS
    is_latin_2 = re.search(in_a_word, content) and not re.search(_ONLY_IN_WINDOWS, content)
    return ("utf-8", "iso-8859-2" if is_latin_2 else "cp1250")
