"""A row of options, shown one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from device.language import Text, Words
from device.screens.values import Choice, Screen
from device.ui import sounds
from device.ui.scene import Position, Scene, Stage
from drivers.buttons import Button

STEP = {Button.PREVIOUS: -1, Button.NEXT: 1}


@dataclass(frozen=True)
class Option:
    label: Words
    picture: str
    choose: Callable[[], object]
    note: Words = ""
    screen: Screen | None = None
    """Shown in place of the picture, label and note."""
    position: Position | None = None
    """What onlookers see while this option is showing."""


class Menu(Scene):
    """Options given as a function are made afresh after each choice, so they can show a value."""

    def __init__(
        self,
        stage: Stage,
        title: Words,
        options: Sequence[Option] | Callable[[], Sequence[Option]],
        index: int = 0,
        *,
        on_back: Callable[[], object] | None = None,
    ) -> None:
        self._stage = stage
        self._title = title
        self._make_options = options if callable(options) else lambda: options
        self._on_back = on_back or stage.pop
        self.options: Sequence[Option] = ()
        self.index = index

    def shown(self) -> None:
        self.options = self._make_options()
        self.index = min(self.index, len(self.options) - 1)

    def screen(self) -> Screen:
        option = self.options[self.index]
        return option.screen or Choice(
            self._title, option.label, option.picture, option.note, self.index, len(self.options)
        )

    def position(self) -> Position | None:
        return self.options[self.index].position

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CHOOSE if button is Button.ROLL else sounds.CLICK)
        if button is Button.BACK:
            self._on_back()
        elif button is Button.ROLL:
            self.options[self.index].choose()
            if self._stage.top is self:
                self.shown()
        else:
            self.index = (self.index + STEP[button]) % len(self.options)


def ask(
    stage: Stage,
    title: Words,
    options: Sequence[Option] | Callable[[], Sequence[Option]],
    index: int = 0,
) -> None:
    stage.push(Menu(stage, title, options, index))


def confirm(stage: Stage, question: Words, then: Callable[[], object], note: Words = "") -> None:
    """No comes first, so that a second hasty ROLL loses nothing."""
    no = Option(Text("common.no"), "no", stage.pop)
    ask(stage, question, [no, Option(Text("common.yes"), "yes", then, note)])
