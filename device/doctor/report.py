"""What the checks find, printed as it is found."""

import re
import textwrap
from collections.abc import Callable

_WIDTH = 80
_INDENT = " " * 22


class Report:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self.failed: list[str] = []
        self.left_out: list[str] = []

    def ok(self, part: str, finding: str) -> None:
        self._line("ok", part, finding)

    def fail(self, part: str, finding: str, remedy: str = "") -> None:
        """Report a failure. A driver's message carries its own remedy."""
        self.failed.append(part)
        self._line("FAILED", part, finding)
        if remedy:
            self._wrapped(_INDENT, f"Remedy: {remedy}")

    def note(self, part: str, finding: str) -> None:
        """Report something that is worth knowing, but no fault."""
        self._line("note", part, finding)

    def leave_out(self, part: str, why: str) -> None:
        self.left_out.append(part)
        self._line("left out", part, why)

    def conclude(self) -> None:
        self._write("")
        if self.failed:
            self._wrapped("", f"Failed: {', '.join(dict.fromkeys(self.failed))}.")
        else:
            self._write("No check failed." if self.left_out else "All is well.")
        if self.left_out:
            self._wrapped("", f"Left out: {', '.join(dict.fromkeys(self.left_out))}.")

    def _line(self, verdict: str, part: str, finding: str) -> None:
        self._wrapped(f"{verdict:<9}{part}".ljust(len(_INDENT)), finding)

    def _wrapped(self, lead: str, text: str) -> None:
        # A command or a path must survive being copied.
        unbroken = re.sub(r"`[^`]*`", lambda command: command[0].replace(" ", "\0"), text)
        lines = textwrap.fill(
            unbroken,
            _WIDTH,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_long_words=False,
            break_on_hyphens=False,
        )
        self._write(lines.replace("\0", " "))
