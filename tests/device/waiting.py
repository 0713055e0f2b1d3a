"""Waiting for a thread or a process, while the box's own clock stands still."""

import time

PATIENCE_S = 30
"""It only keeps a failure from hanging."""


def eventually(condition, complaint="it never happened"):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, complaint
        time.sleep(0.002)
