"""A scene's options as values, the buttons' signs, and what a phone may do in a game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from device.language import Text, Words
from device.screens import Screen
from device.ui.position import Position
from drivers.buttons import Button
from rules.actions import PIPS, Action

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
    edits: str = ""
    """The key of a board whose editor is the answer."""

    def asks_the_same(self, other: "Prompt") -> bool:
        return (self.options, self.title, self.screen) == (other.options, other.title, other.screen)


def option_for(
    key: str, picture: str, choose: Callable[[], object], /, **values: Words | int
) -> Option:
    """The option whose texts are `label` and `note` under that key."""
    return Option(Text(f"{key}.label"), picture, choose, Text(f"{key}.note", **values))


class Wish(NamedTuple):
    """What a phone asks for. "confirm" says that the computer's pawn has been moved for it."""

    do: Literal["throw", "token", "confirm", "move", "choose"]
    lane: int | None = None
    """For a throw. None keeps the lane that the box shows."""
    dice: tuple[int, ...] = ()
    """The pips of each real die that was thrown."""
    action: Action | None = None
    """For a move."""
    option: int = 0
    """Which of the scene's prompt to choose."""


@dataclass(frozen=True)
class Offer:
    """The wishes that a scene would grant now. On its own, none."""

    throw: bool = False
    real_die: bool = False
    dice: int = 1
    """How many make a throw."""
    lanes: tuple[int, ...] = ()
    lane: int | None = None
    """The one among `lanes` that the box shows."""
    token: bool = False
    confirm: bool = False
    moves: tuple[Action, ...] = ()

    def allows(self, wish: Wish) -> bool:
        is_whole = len(wish.dice) == (self.dice if self.real_die else 0)
        pips_fit = is_whole and all(pips in PIPS for pips in wish.dice)
        return {
            "throw": self.throw and pips_fit and wish.lane in (None, *self.lanes),
            "token": self.token,
            "confirm": self.confirm,
            "move": wish.action in self.moves,
        }[wish.do]
