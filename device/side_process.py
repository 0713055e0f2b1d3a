"""A niced process beside the box's own, and the lines that come from one."""

import os
import select
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_NICENESS = 10


def start_side_process(*python_arguments: str) -> "subprocess.Popen[bytes]":
    """Start this Python with unbuffered pipes. It finds this very code in its working folder."""
    process = subprocess.Popen(
        [sys.executable, *python_arguments],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        # Ctrl-C at a terminal is for the box alone.
        start_new_session=True,
    )
    with suppress(OSError):
        niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
        os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process


class Lines:
    """Lines from a pipe. A buffered file would hide from `select` those it had read ahead."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._unread = b""
        self._poll = select.poll()
        self._poll.register(descriptor, select.POLLIN)

    def has_news(self) -> bool:
        """Whether more has come, or the pipe has closed."""
        return bool(self._unread or self._poll.poll(0))

    def read(self, timeout_ms: int | None = None) -> bytes | None:
        """The next line, or None after that long a silence. EOFError once the pipe has closed."""
        while b"\n" not in self._unread:
            if not self._poll.poll(timeout_ms):
                return None
            if not (chunk := os.read(self._descriptor, 65536)):
                raise EOFError("the pipe has closed")
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line
