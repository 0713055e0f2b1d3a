"""Contacts that close to ground: watched by the kernel where that can be had, else polled."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Protocol

from drivers.errors import claiming, describe

if TYPE_CHECKING:
    from gpiozero import Factory, Pin

log = logging.getLogger(__name__)


class Contacts(Protocol):
    """In each answer, bit i stands for contact i."""

    @property
    def fd(self) -> int | None:
        """Readable from an edge until `take_edges`. None if nothing tells of edges."""

    def grounded(self) -> int: ...

    def take_edges(self) -> int:
        """The contacts that are known to have changed since the last call, however briefly."""


class _PolledPins:
    fd = None

    def __init__(self, pins: Sequence[Pin]) -> None:
        self._pins = [(1 << index, pin) for index, pin in enumerate(pins)]

    def grounded(self) -> int:
        bits = 0
        for bit, pin in self._pins:
            if not pin.state:
                bits |= bit
        return bits

    def take_edges(self) -> int:
        return 0


def open_contacts(pins: Mapping[str, int], factory: Factory, claimed: ExitStack) -> Contacts:
    """The contacts on these pins, by their names in an error. They are released with `claimed`."""
    from gpiozero import InputDevice

    inputs = []
    for name, pin in pins.items():
        with claiming(f"{name} on GPIO {pin}", claimed):
            inputs.append(
                claimed.enter_context(InputDevice(pin, pull_up=True, pin_factory=factory))
            )
    if watch_lines := getattr(factory, "watch_lines", None):
        try:
            lines: Contacts = claimed.enter_context(closing(watch_lines(list(pins.values()))))
        except OSError as error:
            log.warning("The buttons are polled, which costs more CPU: %s", describe(error))
        else:
            return lines
    return _PolledPins([each.pin for each in inputs])
