"""Reads a script's lines, without ever holding an endless one."""

from collections.abc import Iterator
from typing import IO, AnyStr

LONGEST_LINE = 1024 * 1024
TOO_LONG = "the line is over 1 MB: give one command a line"


def read_lines(stream: IO[AnyStr]) -> Iterator[AnyStr | None]:
    """Each line, or None for one that is too long. That comes before its rest is passed over."""
    while line := stream.readline(LONGEST_LINE + 1):
        if not _is_cut(line):
            yield line
            continue
        yield None
        while _is_cut(stream.readline(LONGEST_LINE + 1)):
            pass


def _is_cut(line: str | bytes) -> bool:
    return len(line) > LONGEST_LINE and line[-1:] not in ("\n", b"\n")
