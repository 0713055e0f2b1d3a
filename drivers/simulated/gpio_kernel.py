"""Linux's GPIO character device, as <linux/gpio.h> describes it. A pipe carries the events."""

import errno
import os
import sys
import weakref
from collections.abc import Callable

# _IOWR(0xB4, number, size)
_GET_LINE = 3 << 30 | 592 << 16 | 0xB4 << 8 | 0x07
_GET_VALUES = 3 << 30 | 16 << 16 | 0xB4 << 8 | 0x0E
_ACTIVE_LOW, _INPUT, _EDGE_RISING, _EDGE_FALLING, _BIAS_PULL_UP = 2, 4, 16, 32, 256
_FLAGS_AT, _NUM_LINES_AT, _FD_AT = 288, 560, 588
_RISING_EVENT, _FALLING_EVENT = 1, 2


def _number(data: bytearray, at: int, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size], sys.byteorder)


class _Request:
    def __init__(self, pins: list[int], flags: int) -> None:
        self.pins, self.flags = pins, flags
        self.fd, self._kernels_end = os.pipe()
        os.set_blocking(self._kernels_end, False)
        weakref.finalize(self, os.close, self._kernels_end)

    def is_active(self, *, grounded: bool) -> bool:
        is_high = not grounded and bool(self.flags & _BIAS_PULL_UP)
        return is_high != bool(self.flags & _ACTIVE_LOW)

    def report(self, pin: int, *, grounded: bool) -> None:
        rises = self.is_active(grounded=grounded)
        if self.flags & (_EDGE_RISING if rises else _EDGE_FALLING):
            fields = (0, 0, _RISING_EVENT if rises else _FALLING_EVENT, pin, *[0] * 8)
            os.write(self._kernels_end, b"".join(n.to_bytes(4, sys.byteorder) for n in fields))


class SimulatedGpioKernel:
    """It serves one request for input lines at a time."""

    def __init__(self, is_grounded: Callable[[int], bool]) -> None:
        self._is_grounded = is_grounded
        self.has_interrupts = True
        self._request: _Request | None = None

    def ioctl(self, fd: int, command: int, data: bytearray) -> None:
        if command == _GET_LINE:
            self._request = self._grant(data)
            data[_FD_AT:] = self._request.fd.to_bytes(4, sys.byteorder)
        elif command == _GET_VALUES and (request := self._request) and fd == request.fd:
            bits = sum(
                request.is_active(grounded=self._is_grounded(pin)) << index
                for index, pin in enumerate(request.pins)
            )
            data[:8] = (bits & _number(data, 8, 8)).to_bytes(8, sys.byteorder)
        else:
            raise OSError(errno.EINVAL, "Invalid argument")

    def edge(self, pin: int) -> None:
        """The pin has just changed. Any thread may say so."""
        if (request := self._request) and pin in request.pins:
            try:
                request.report(pin, grounded=self._is_grounded(pin))
            except BlockingIOError:
                pass  # a full queue loses events
            except BrokenPipeError:
                self._request = None

    def _grant(self, data: bytearray) -> _Request:
        flags = _number(data, _FLAGS_AT, 8)
        if len(data) != _FD_AT + 4 or not flags & _INPUT:
            raise OSError(errno.EINVAL, "Invalid argument")
        if flags & (_EDGE_RISING | _EDGE_FALLING) and not self.has_interrupts:
            raise OSError(errno.ENXIO, "No such device or address")
        pins = [_number(data, 4 * line) for line in range(_number(data, _NUM_LINES_AT))]
        return _Request(pins, flags)
