"""How often the sensors are scanned and the box is ticked, by what the box is doing."""

from typing import NamedTuple

from device.box.box import Box
from device.ui import Awaited
from drivers.display import Brightness

TICK_MS = 25
# The box is still once nothing has happened for longer than any step lasts at the quick pace.
STILL_AFTER_MS = 3000


class Intervals(NamedTuple):
    scan_ms: int
    tick_ms: int
    """The box is ticked by the first scan after this, and by any that brings news."""


BUSY = Intervals(TICK_MS, 0)
_BUSY_ASLEEP = Intervals(100, 0)
# What a phone or the simulator's page does can't wake the loop, so it waits for these.
_SERVING_A_PAGE = Intervals(TICK_MS, 100)
# A move must be confirmed within 50 ms of its settling time.
_GOING_ON = Intervals(40, 100)
_WAITING = Intervals(40, 500)
# No move is due before the throw.
_WAITING_FOR_A_THROW = Intervals(100, 500)
# As long as the default settling time, so a scan still meets every pawn that rests.
_ASLEEP = Intervals(250, 1000)


def intervals(box: Box, still_ms: int) -> Intervals:
    """`still_ms` is the time since the last press, reading or new picture."""
    is_still = still_ms >= max(STILL_AFTER_MS, box.sensing.settle_ms + TICK_MS)
    has_a_page = box.settings.phones or box.launch.flags.simulated
    if box.brightness is Brightness.OFF:
        return _ASLEEP if is_still and not has_a_page else _BUSY_ASLEEP
    if not is_still:
        return BUSY
    if has_a_page:
        return _SERVING_A_PAGE
    awaited = box.waits_for
    if awaited is None or box.stage.speaking:
        return _GOING_ON
    return _WAITING_FOR_A_THROW if awaited is Awaited.THROW else _WAITING
