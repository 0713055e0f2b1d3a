"""Input pins that Linux watches for edges, through its GPIO character device.

The pin libraries offer edges only as callbacks from a thread, and lgpio's thread then wakes every
0.5 ms. Here the caller sleeps on the kernel's own descriptor. The layouts are those of
<linux/gpio.h>, version 2, and are the same on 32 and 64 bits.
"""

import os
import struct
from collections.abc import Callable, Sequence
from io import FileIO

Ioctl = Callable[[int, int, bytearray], object]

_GET_LINE, _GET_VALUES = 0xC250B407, 0xC010B40E
_ACTIVE_LOW, _INPUT, _RISING, _FALLING, _PULL_UP = 1 << 1, 1 << 2, 1 << 4, 1 << 5, 1 << 8
_FLAGS = _ACTIVE_LOW | _INPUT | _RISING | _FALLING | _PULL_UP
_MOST_LINES = 64
# gpio_v2_line_request: offsets, consumer, config.flags, num_lines, fd.
_REQUEST = struct.Struct(f"={_MOST_LINES}I32sQ264xI24xi")
# gpio_v2_line_values: bits, mask.
_VALUES = struct.Struct("=QQ")
# gpio_v2_line_event: offset.
_EVENT = struct.Struct("=12xI32x")
_EVENTS_KEPT_A_LINE = 16


class WatchedLines:
    """Pins with pull-ups, on the open chip `chip_fd`. In each answer, bit i stands for `pins[i]`.

    Raises OSError if a pin is claimed or has no interrupt, or the kernel is older than 5.10.
    """

    def __init__(self, chip_fd: int, pins: Sequence[int], ioctl: Ioctl) -> None:
        offsets = [*pins, *[0] * (_MOST_LINES - len(pins))]
        request = bytearray(_REQUEST.pack(*offsets, b"boardside", _FLAGS, len(pins), 0))
        ioctl(chip_fd, _GET_LINE, request)
        self.fd: int = _REQUEST.unpack(request)[-1]
        """Readable from an edge until `take_edges`."""
        os.set_blocking(self.fd, False)
        self._events = FileIO(self.fd, closefd=False)
        self._ioctl = ioctl
        self._bit_of = {pin: 1 << index for index, pin in enumerate(pins)}
        self._values = bytearray(_VALUES.pack(0, (1 << len(pins)) - 1))
        self._backlog_bytes = _EVENT.size * _EVENTS_KEPT_A_LINE * len(pins)

    def grounded(self) -> int:
        self._ioctl(self.fd, _GET_VALUES, self._values)
        bits: int = _VALUES.unpack(self._values)[0]
        return bits

    def take_edges(self) -> int:
        """The pins that have changed since the last call, however briefly."""
        events = self._events.read(self._backlog_bytes)
        if not events:
            return 0
        if len(events) == self._backlog_bytes:  # older ones, of any pin, may have been dropped
            return sum(self._bit_of.values())
        return sum({self._bit_of[pin] for (pin,) in _EVENT.iter_unpack(events)})

    def close(self) -> None:
        os.close(self.fd)
