"""The Pi's 40-pin header, and the choice of the library that drives it."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from drivers.errors import Cause, HardwareError, Reason, describe
from drivers.lines import WatchedLines
from drivers.spi import SpiPort, SystemFiles

if TYPE_CHECKING:
    from gpiozero import Factory

HEADER_PIN: Mapping[int, int] = MappingProxyType({
    0: 27, 1: 28, 2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21,
    10: 19, 11: 23, 12: 32, 13: 33, 14: 8, 15: 10, 16: 36, 17: 11, 18: 12, 19: 35,
    20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22, 26: 37, 27: 13,
})  # fmt: skip
"""The header position of each BCM number."""

# The header's chip on a Pi 5, a Pi 4 and all older models. Its number moves between kernels.
_HEADER_CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIP_NUMBERS = range(64)
_LIBRARIES = {"RPiGPIOFactory": "RPi.GPIO", "MockFactory": "gpiozero's mock pins"}


class NoGpioError(HardwareError):
    """No pin library works on this machine."""


def check_pins(uses: Iterable[tuple[str, int]]) -> None:
    """Raise HardwareError if two (name, BCM number) uses share a pin or one is off the header."""
    users: dict[int, str] = {}
    for name, pin in uses:
        if pin not in HEADER_PIN:
            raise HardwareError(
                f"{name} is set to GPIO {pin}, which is not on the header. "
                "Give its BCM number, 0 to 27, not its header position."
            )
        if pin in users:
            clash = {"first": users[pin], "second": name, "pin": pin, "position": HEADER_PIN[pin]}
            raise HardwareError(Reason.of(Cause.PIN_CLASH, **clash))
        users[pin] = name


def open_pin_factory() -> Factory:
    """The process's pin factory: the one GPIOZERO_PIN_FACTORY names, else lgpio, else RPi.GPIO.

    The first success becomes `Device.pin_factory`, and later calls return it. Raises NoGpioError,
    saying why each library failed.
    """
    from gpiozero import Device

    if Device.pin_factory is None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            Device.pin_factory = factory = _first_working_factory()
        if type(factory).__name__ != "MockFactory":
            SpiPort(SystemFiles()).watch(factory)
    return Device.pin_factory


def describe_factory(factory: Factory) -> str:
    """The pin library behind a factory, and its chip where it chose one."""
    name = type(factory).__name__
    return getattr(factory, "description", None) or _LIBRARIES.get(name, name)


def _first_working_factory() -> Factory:
    openers: dict[str, Callable[[], Factory]]
    if named := os.environ.get("GPIOZERO_PIN_FACTORY"):
        openers = {f"GPIOZERO_PIN_FACTORY={named}": partial(_open_named, named.lower())}
        remedy = "Set that variable to lgpio, rpigpio or mock, or unset it."
    else:
        openers = {"lgpio": _open_lgpio, "RPi.GPIO": _open_rpi_gpio}
        remedy = "On a Raspberry Pi, install python3-lgpio and add this user to the gpio group."
    failures = []
    for name, opener in openers.items():
        try:
            return opener()
        except Exception as error:  # RPi.GPIO raises RuntimeError on import, lgpio its own class
            failures.append(f"{name}: {describe(error)}")
    raise NoGpioError(f"No GPIO pins are available ({'; '.join(failures)}). {remedy}")


def _open_named(name: str) -> Factory:
    from gpiozero import Device

    if name == "lgpio":
        return _open_lgpio()
    if name == "mock":
        from gpiozero.pins.mock import MockFactory, MockPWMPin

        return MockFactory(pin_class=os.environ.get("GPIOZERO_MOCK_PIN_CLASS") or MockPWMPin)
    Device.ensure_pin_factory()
    return Device.pin_factory


def _open_rpi_gpio() -> Factory:
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()


def _open_lgpio() -> Factory:
    import tempfile

    # Importing lgpio makes a FIFO in the working directory, and fails if that is read-only.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    from gpiozero.pins.local import LocalPiFactory

    class LabelledChipFactory(LGPIOFactory):  # type: ignore[misc]
        # gpiozero 2.0.1 ignores its `chip` argument and guesses, so its constructor is skipped.
        def __init__(self, chip: int, handle: int, label: str) -> None:
            LocalPiFactory.__init__(self)
            self._chip = chip
            self._handle = handle
            self.pin_class = LGPIOPin
            self.description = f"lgpio on /dev/gpiochip{chip} ({label})"

        def watch_lines(self, pins: Sequence[int]) -> WatchedLines:
            return _take_from_lgpio(self._chip, self._handle, pins)

    return LabelledChipFactory(*_open_header_chip())


def _take_from_lgpio(chip: int, handle: int, pins: Sequence[int]) -> WatchedLines:
    """Have the kernel watch inputs that lgpio holds. If it will not, lgpio gets them back."""
    from fcntl import ioctl

    import lgpio

    for pin in pins:
        lgpio.gpio_free(handle, pin)
    try:
        with Path(f"/dev/gpiochip{chip}").open("rb", buffering=0) as device:
            return WatchedLines(device.fileno(), pins, ioctl)
    except OSError:
        for pin in pins:
            lgpio.gpio_claim_input(handle, pin, lgpio.SET_PULL_UP)
        raise


def _open_header_chip() -> tuple[int, int, str]:
    """The number of the chip behind the header, an open lgpio handle to it, and its label."""
    import lgpio

    other_labels = []
    for chip in _CHIP_NUMBERS:
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        if label in _HEADER_CHIP_LABELS:
            return chip, handle, label
        lgpio.gpiochip_close(handle)
        other_labels.append(label)
    if other_labels:
        raise HardwareError(f"no chip is a Raspberry Pi's header, only {', '.join(other_labels)}")
    raise HardwareError("no /dev/gpiochip device can be opened")
