"""A menu or a question as a value, so that a phone can show and answer any of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from device.language import Words
from device.screens.screen import Screen
from device.ui.position import Position
from drivers.buttons import Button

STEP = {Button.PREVIOUS: -1, Button.NEXT: 1}
SIGNS = {Button.PREVIOUS: "◀", Button.ROLL: "◉", Button.NEXT: "▶", Button.BACK: "↩"}


@dataclass(frozen=True)
class Option:
    """One thing to choose. Two that look alike are equal."""

    label: Words
    picture: str
    choose: Callable[[], object] = field(compare=False)
    note: Words = ""
    screen: Screen | None = None
    """Shown in place of the picture, label and note."""
    position: Position | None = field(default=None, compare=False)
    """What the page shows while this option is on the OLED."""


class Prompt(NamedTuple):
    """Everything that a scene can be answered with."""

    options: tuple[Option, ...] = ()
    title: Words = ""
    screen: Screen | None = None
    """Shown above the options."""
    showing: int | None = None
    """The option that is on the OLED."""
    locked: bool = False
    """Whether it is too soon to answer."""

    def asks_the_same(self, other: "Prompt") -> bool:
        return (self.options, self.title, self.screen) == (other.options, other.title, other.screen)
