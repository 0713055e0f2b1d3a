"""From a pawn's last step to the sound that confirms its move."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.live import NO_LOCKOUT, SENSORS, LiveBox, wait_until
from benchmarks.row import Row
from device.machine.intervals import STILL_AFTER_MS
from device.ui.sounds import ARRIVED
from drivers.buttons import Button

ALLOWANCE_MS = 50
# The tune of the pips has ended by then. It shares a note with the one that is listened for.
_AFTER_THE_PIPS_S = 0.17
# What a move counts as, if it is not confirmed at all.
_NEVER_S = 3
# Some moves are made only once the box is still, and scans less often.
_PONDERED_EVERY, _PONDERING_S = 6, STILL_AFTER_MS / 1000 + 1.5


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    delays_ms, heard_s, phase = [], [], Random(1)
    with LiveBox(folder, NO_LOCKOUT + SENSORS) as live:

        def is_pondered() -> bool:
            return (len(delays_ms) + 1) % _PONDERED_EVERY == 0

        def listen() -> None:
            # After a pondered move the box goes straight on, with the next step's own tune.
            hz = live.bench.piezo.hz
            if hz == ARRIVED[0].hz or (hz and is_pondered()):
                heard_s.append(time.monotonic())

        live.after_step = listen
        while len(delays_ms) < (1 if quick else 30):
            live.press(Button.ROLL, after_s=0.03)
            wait_until(lambda: not live.machine.box.stage.top.shows_while_saving)
            time.sleep(_AFTER_THE_PIPS_S + phase.uniform(0, 0.04))
            if is_pondered():
                time.sleep(_PONDERING_S)
            heard_s.clear()
            moved_s = time.monotonic()
            if live.place_pawns():
                never_s = moved_s + _NEVER_S
                wait_until(lambda never_s=never_s: heard_s or time.monotonic() > never_s)
                delays_ms.append((min([*heard_s, never_s]) - moved_s) * 1000)
    allowed_ms = live.launch.config.settle_ms + ALLOWANCE_MS
    name = "Last sensor change to a confirmed move"
    yield Row(f"{name}, median", median(delays_ms), allowed_ms, "ms", 1)
    yield Row(f"{name}, slowest", max(delays_ms), allowed_ms, "ms", 1)
