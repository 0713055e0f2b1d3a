"""Finds rows in the pages of a SQLite file that SQLite itself refuses.

SQLite reaches a row through the header, the schema and a tree, so one bad page can hide
thousands of good rows. Each leaf page can be read alone, as sqlite.org/fileformat2.html lays out.
"""

import errno
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

PAGE_BYTES = 4096
LOG_HEADER_BYTES = 32

_FRAME_HEADER_BYTES = 24
_TABLE_LEAF = 0x0D
# How much of a row a leaf holds, before the rest goes to a chain of overflow pages.
_MOST_LOCAL_BYTES = PAGE_BYTES - 35
_LEAST_LOCAL_BYTES = (PAGE_BYTES - 12) * 32 // 255 - 23
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}

Page = tuple[int, bytes]
"""A page's number and content."""
Values = tuple[int | str | None, ...]


def file_pages(path: Path) -> list[Page]:
    return list(enumerate(_blocks(path, 0, PAGE_BYTES), 1))


def log_pages(path: Path) -> list[Page]:
    """Every version of every page in a write-ahead log, whether or not it was committed."""
    frames = _blocks(path, LOG_HEADER_BYTES, _FRAME_HEADER_BYTES + PAGE_BYTES)
    return [(int.from_bytes(frame[:4]), frame[_FRAME_HEADER_BYTES:]) for frame in frames]


def carve(pages: list[Page], *, above_rowid: int = 0) -> Iterator[tuple[int, Values]]:
    """The rowid and values of each whole row, of any table."""
    by_number = dict(pages)
    for _, page in pages:
        if len(page) < 8 or page[0] != _TABLE_LEAF:
            continue
        pointers_end = min(8 + 2 * int.from_bytes(page[3:5]), len(page))
        # Rows are in rowid order, so a search for new ones can stop early.
        for pointer in reversed(range(8, pointers_end, 2)):
            with suppress(ValueError, LookupError):
                size, at = _varint(page, int.from_bytes(page[pointer : pointer + 2]))
                rowid, at = _varint(page, at)
                if above_rowid and rowid <= above_rowid:
                    break
                yield rowid, _values(_payload(page, at, size, by_number))


def _blocks(path: Path, start: int, size: int) -> Iterator[bytes]:
    """The file's blocks. One that the card can't give back is empty."""
    with suppress(FileNotFoundError, NotADirectoryError), path.open("rb", buffering=0) as file:
        for offset in range(start, path.stat().st_size, size):
            try:
                file.seek(offset)
                yield file.read(size)
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                yield b""


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. None of ours needs the ninth byte."""
    value = 0
    for position in range(at, at + 8):
        value = value << 7 | data[position] & 0x7F
        if data[position] < 0x80:
            return value, position + 1
    raise ValueError("the number is too long")


def _payload(page: bytes, at: int, size: int, pages: Mapping[int, bytes]) -> bytes:
    local = size
    if size > _MOST_LOCAL_BYTES:
        local = _LEAST_LOCAL_BYTES + (size - _LEAST_LOCAL_BYTES) % (PAGE_BYTES - 4)
        if local > _MOST_LOCAL_BYTES:
            local = _LEAST_LOCAL_BYTES
    payload = page[at : at + local]
    link, followed = page[at + local : at + local + 4], set()
    while len(payload) < size:
        if link in followed:
            raise ValueError("the chain of pages is a loop")
        followed.add(link)
        overflow = pages[int.from_bytes(link)]
        link, payload = overflow[:4], payload + overflow[4:]
    return payload[:size]


def _values(payload: bytes) -> Values:
    header_end, at = _varint(payload, 0)
    start = header_end
    values: list[int | str | None] = []
    while at < header_end:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        is_text = kind >= 13 and kind % 2
        end = start + ((kind - 13) // 2 if is_text else _INTEGER_BYTES[kind])
        field, start = payload[start:end], end
        values.append(field.decode() if is_text else int.from_bytes(field, signed=True))
    if start != len(payload):
        raise ValueError("the row is not whole")
    return tuple(values)
