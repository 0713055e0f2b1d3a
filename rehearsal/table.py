"""The parts on the virtual Pi's header, as a hand and an eye meet them."""

import ctypes
import mmap
import time
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from drivers.simulated.oled import SimulatedOled
from rehearsal.waiting import wait_until

# As in wiring.md.
BUTTON_PINS = {"roll": 17, "previous": 27, "next": 22, "back": 23}
_ROWS, _REEDS_A_ROW, _PINS, _OLED_ADDRESS = 8, 24, 28, 0x3C
SHARED_BYTES = 16 << 20
_PRESS_S = 0.1
_LOOKS_AT_A_PRESS = 4


class _Shared(ctypes.Structure):
    """As in guest/usr/src/header/header.c."""

    _fields_ = (
        ("grounded", ctypes.c_uint32 * _PINS),
        ("times_read", ctypes.c_uint32 * _PINS),
        ("closed_reeds", ctypes.c_uint32 * _ROWS),
        ("spi_held_back", ctypes.c_uint32),
        ("spi_transfers", ctypes.c_uint32),
        ("buzzer_edges", ctypes.c_uint32),
        ("oled_bytes", ctypes.c_uint32),
    )


class Table:
    """The buttons, the reeds and the OLED. They outlast the Pi's power."""

    def __init__(self, file: Path) -> None:
        self.file = file
        with file.open("w+b") as shared:
            shared.truncate(SHARED_BYTES)
            self._memory = mmap.mmap(shared.fileno(), SHARED_BYTES)
        self.wires = _Shared.from_buffer(self._memory)
        self._oled = SimulatedOled()
        self._bytes_shown = 0

    def press(self, button: str) -> None:
        self._hold(BUTTON_PINS[button], down=True)
        self._hold(BUTTON_PINS[button], down=False)

    def reads_in_a_second(self, button: str) -> int:
        before: int = self.wires.times_read[BUTTON_PINS[button]]
        time.sleep(1)
        after: int = self.wires.times_read[BUTTON_PINS[button]]
        return after - before

    def close_reeds(self, numbers: Iterable[int]) -> None:
        """Close these, and open all others."""
        bits = sum(1 << number for number in set(numbers))
        for row in range(_ROWS):
            self.wires.closed_reeds[row] = (bits >> row * _REEDS_A_ROW) % (1 << _REEDS_A_ROW)

    def glass(self) -> Image.Image:
        start, end = ctypes.sizeof(_Shared), self.wires.oled_bytes
        writes, self._bytes_shown = self._memory[start + self._bytes_shown : start + end], end
        while writes:
            length = 2 + int.from_bytes(writes[:2], "little")
            self._oled.write(_OLED_ADDRESS, writes[2:length])
            writes = writes[length:]
        return self._oled.image()

    def cut_power(self) -> None:
        self.glass()
        self._oled.plug()

    def _hold(self, pin: int, *, down: bool) -> None:
        # An emulated Pi can stall for longer than a press lasts, so the finger waits for it.
        enough = self.wires.times_read[pin] + _LOOKS_AT_A_PRESS
        self.wires.grounded[pin] = down
        time.sleep(_PRESS_S)
        wait_until(lambda: self.wires.times_read[pin] >= enough, f"GPIO {pin} to be read")
