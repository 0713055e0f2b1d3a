"""A log as lines of text, each with its checksum, and putting one together from its copies."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self
from zlib import crc32

from device.saves.match import END_LOST, LOST, Record

FORMAT_VERSION = 2
HEAD = 0
"""The number of the line before the first record, which has the format."""
# Whatever stands between two lines in place of a line end.
_SPOILT_END = re.compile(rb"(?<=}).(?=[0-9a-f]{8} [0-9]+ [0-9]+ {)")


def body_of(content: Mapping[str, Any]) -> bytes:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    # A board's file name may not be Unicode. Python's escape for such a byte is JSON's too.
    return text.encode(errors="backslashreplace")


END_LOST_BODY = body_of({"kind": END_LOST})


def head_of(**facts: object) -> bytes:
    return body_of({"format": FORMAT_VERSION, **facts})


def lines_of(game: int, bodies: Mapping[int, bytes]) -> bytes:
    """Each line names its game, as a failing card may give back a block of another file."""
    lines = (b"%d %d %s" % (game, number, body) for number, body in sorted(bodies.items()))
    return b"".join(b"%08x %s\n" % (crc32(line), line) for line in lines)


def parsed(body: bytes) -> Record | None:
    try:
        record = json.loads(body.decode())
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


@dataclass(frozen=True)
class Copy:
    """What one file holds of a log."""

    bodies: dict[int, bytes]
    """The sound lines' JSON, by number."""
    spoilt: bool
    """Whether a line fails its checksum. An unfinished last one is only a power cut's work."""
    last: int | None
    """The number of the last sound line."""
    after_it: Literal["nothing", "torn", "spoilt"]

    @classmethod
    def read(cls, game: int, content: bytes) -> Self:
        *lines, torn = content.split(b"\n")
        bodies, spoilt, ends_spoilt, last = {}, False, False, None
        for line in lines:
            found = [_checked(game, line)]
            if not found[0]:
                spoilt, found = True, [_checked(game, part) for part in _SPOILT_END.split(line)]
            for last, body in filter(None, found):
                bodies[last] = body
            ends_spoilt = not found[-1]
        return cls(bodies, spoilt, last, "spoilt" if ends_spoilt else "torn" if torn else "nothing")


def _checked(game: int, line: bytes) -> tuple[int, bytes] | None:
    """The line's number and JSON, if it is sound and of that game."""
    match line[9:].split(b" ", 2):
        case [owner, number, body] if line[:9] == b"%08x " % crc32(line[9:]):
            if owner == b"%d" % game and number.isdigit():
                return int(number), body
    return None


@dataclass(frozen=True)
class Log:
    """All that is sound of one game."""

    game: int
    bodies: Mapping[int, bytes]
    spoilt: bool = False
    """Whether a copy was found spoilt, even if another had all that it lacked."""

    @classmethod
    def joined(cls, game: int, copies: Sequence[Copy]) -> Self:
        # They can disagree only if one was out of reach while play went on in the other.
        longest_first = sorted(copies, key=lambda copy: -(copy.last or HEAD))
        bodies = {n: body for copy in reversed(longest_first) for n, body in copy.bodies.items()}
        last = max(bodies, default=HEAD)
        endings = {copy.after_it for copy in copies if copy.last == last}
        # Copies are written one after the other, so a power cut tears one of them at most.
        end_lost = bool(bodies) and ("spoilt" in endings or "nothing" not in endings)
        if end_lost:
            bodies[last + 1] = END_LOST_BODY
        return cls(game, bodies, end_lost or any(copy.spoilt for copy in copies))

    @property
    def head(self) -> Record:
        return parsed(self.bodies.get(HEAD, b"")) or {}

    @property
    def has_records(self) -> bool:
        return max(self.bodies, default=HEAD) > HEAD

    @property
    def has_losses(self) -> bool:
        gaps = max(self.bodies, default=HEAD) - len(self.bodies.keys() - {HEAD})
        return gaps > 0 or END_LOST_BODY in self.bodies.values()

    def records(self) -> Iterator[Record]:
        """The records in order, with one of the kind `lost` in each gap."""
        last = HEAD
        for number in sorted(self.bodies.keys() - {HEAD}):
            if number > last + 1:
                yield {"kind": LOST, "records": number - last - 1}
            yield parsed(self.bodies[number]) or {"kind": LOST, "records": 1}
            last = number
