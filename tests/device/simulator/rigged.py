"""Runs `boardside sim` with a seeded or loaded die, and maybe a clock that doesn't wait."""

import sys
import time
from functools import partial

from device.cli import sim
from device.cli.main import main
from device.machine.loop import Loop
from device.machine.machine import Machine
from device.simulator.loaded_die import LoadedDie
from device.ui.scene import Awaited


class HurriedClock:
    """Keeps real time only while the box waits for the disk or a button, which can't hurry."""

    def __init__(self, box):
        self._box, self._now_ms = box, 0

    def now_ms(self):
        return self._now_ms

    def sleep(self, duration_ms, wake_fd=None):
        self._now_ms += duration_ms
        saving = self._box.data.writer.saving
        if saving or self._box.waits_for in (Awaited.THROW, Awaited.ANSWER):
            time.sleep(duration_ms / 1000)


def run(throws=(), seed=1, hurried=False):
    die = LoadedDie(seed)
    die.next.extend(throws)

    def new_machine(*parts):
        machine = Machine(*parts, chance=die)
        if hurried:
            sim.Loop = partial(Loop, partial(HurriedClock, machine.box))
        return machine

    sim.Machine = new_machine
    sys.exit(main())
