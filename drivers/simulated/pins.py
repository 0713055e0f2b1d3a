"""Mock pins that simulated parts can be wired to, and that keep no history."""

from collections.abc import Callable, Sequence
from typing import Any

from gpiozero import SPI
from gpiozero.pins.mock import MockFactory, MockPWMPin

from drivers.lines import WatchedLines
from drivers.simulated.gpio_kernel import SimulatedGpioKernel
from drivers.simulated.spi_kernel import SimulatedSpiKernel
from drivers.spi import SpiPort

SpiPeripheral = Callable[[int, int], list[int]]
"""Given a transfer's length in bytes and its SPI mode, returns the bytes that are read."""


class SimulatedPin(MockPWMPin):  # type: ignore[misc]
    """A part sets `is_grounded` to pull it low, `level` to drive it, `on_change` to follow it."""

    def __init__(self, factory: "SimulatedPins", info: Any) -> None:
        super().__init__(factory, info)
        self.bcm = int(info.name.removeprefix("GPIO"))
        self._kernel = factory.kernel
        self.is_claimed = False
        self.level: Callable[[], bool] | None = None
        self.is_grounded: Callable[[], bool] | None = None
        self.on_change: Callable[[], None] | None = None

    @property
    def drives_low(self) -> bool:
        return self._function == "output" and not self._state

    @property
    def duty(self) -> float:
        """The share of the time for which the pin drives its line high."""
        return float(self._state) if self._function == "output" else 0.0

    def claim(self) -> None:
        self._kernel.claim(self.bcm)
        self.is_claimed = True

    def _set_function(self, value: str) -> None:
        # lgpio asks the kernel again only for a change of direction, or to set a pull.
        if value != self._function:
            self.claim()
            super()._set_function(value)
        elif value == "input":
            super()._set_pull(self._pull)  # closing has left it low

    def _set_pull(self, value: str) -> None:
        self.claim()
        super()._set_pull(value)

    def _get_state(self) -> float:
        if self._function == "input":
            if self.level is not None:
                return self.level()
            if self.bcm in self._kernel.routed:  # an idle controller holds its lines low
                return False
            if self.is_grounded is not None and self.is_grounded():
                return False
        return self._state

    def _change_state(self, value: float) -> bool:
        # MockPin would also append to a list that nothing ever empties.
        if self._state == value:
            return False
        self._state: float = value
        if self.on_change is not None and self.bcm not in self._kernel.routed:
            self.on_change()
        return True


class SimulatedPins(MockFactory):  # type: ignore[misc]
    """A Pi's header, as one program has it. Its SPI works a transfer at a time.

    With `edges`, its lines can be watched, as under lgpio.
    """

    def __init__(self, kernel: SimulatedSpiKernel | None = None, *, edges: bool = False) -> None:
        super().__init__(pin_class=SimulatedPin)
        self.kernel = kernel or SimulatedSpiKernel()
        SpiPort(self.kernel).watch(self)
        self.spi_peripherals: dict[tuple[int, int], SpiPeripheral] = {}
        """What is wired to each (clock, data) pair of pins."""
        self._wires: dict[int, SimulatedPin] = {}
        self.gpio_kernel = SimulatedGpioKernel(lambda number: not self._wires[number].state)
        if edges:
            self.watch_lines = self._watch_lines

    def wire(self, number: int) -> SimulatedPin:
        """The pin with this BCM number, for a part to attach itself to."""
        pin: SimulatedPin = super().pin(number)
        return pin

    def pin(self, name: int | str) -> SimulatedPin:
        pin: SimulatedPin = super().pin(name)
        if not pin.is_claimed:
            pin.claim()
        return pin

    def _watch_lines(self, pins: Sequence[int]) -> WatchedLines:
        self._wires |= {number: self.wire(number) for number in pins}
        return WatchedLines(-1, pins, self.gpio_kernel.ioctl)

    def _get_spi_class(self, shared: bool, hardware: bool) -> Any:
        return _SimulatedSpi if hardware else super()._get_spi_class(shared, hardware)


class _SimulatedSpi(SPI):  # type: ignore[misc]
    def __init__(
        self,
        clock_pin: str,
        mosi_pin: str | None,
        miso_pin: str,
        select_pin: str,
        pin_factory: SimulatedPins,
    ) -> None:
        self._open = True
        super().__init__(pin_factory=pin_factory)
        self._mode = 0
        # As in gpiozero, a failure leaves these reserved until the object is collected.
        lines = (clock_pin, mosi_pin, miso_pin, select_pin)
        pin_factory.reserve_pins(self, *(pin for pin in lines if pin is not None))
        self._handle = pin_factory.kernel.open_device()

    @property
    def closed(self) -> bool:
        return not self._open

    def close(self) -> None:
        if self._open:
            self._open = False
            self.pin_factory.release_all(self)

    def transfer(self, data: list[int]) -> list[int]:
        self._check_open()
        self.pin_factory.kernel.check_handle(self._handle)
        peripheral: SpiPeripheral | None = self.pin_factory.spi_peripherals.get((11, 9))
        # With nothing wired to it, the Pi's pull-down holds the data line low.
        if peripheral is None or not self.pin_factory.kernel.reaches_the_header:
            return [0] * len(data)
        return peripheral(len(data), self._mode)

    def _conflicts_with(self, other: Any) -> bool:
        return True

    def _get_clock_mode(self) -> int:
        return self._mode

    def _set_clock_mode(self, value: int) -> None:
        self._mode = value
