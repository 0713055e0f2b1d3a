"""Pins as a config file names them."""

import re

from drivers.pins import HEADER_PIN
from rules.entry import Entry


def read_pin(entry: Entry) -> int:
    named = re.fullmatch(r"(?:gpio|bcm)\s*([0-9]+)", entry.written, re.IGNORECASE)
    number = Entry(entry.name, named[1]) if named else entry
    return number.number(min(HEADER_PIN), max(HEADER_PIN), "BCM number, not a header position,")


def read_pins(entry: Entry) -> tuple[int, ...]:
    pins = tuple(read_pin(item) for item in entry.items())
    if twice := [pin for pin in HEADER_PIN if pins.count(pin) > 1]:
        entry.refuse(f"GPIO {twice[0]} is listed twice: give each wire its own pin")
    return pins
