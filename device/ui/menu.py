"""Menus and questions: a row of options, shown on the OLED one at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from device.language import Text, Words
from device.screens import Choice, Screen
from device.settings import SETTINGS, Settings
from device.ui import sounds
from device.ui.position import Position
from device.ui.prompt import STEP, Option, Prompt
from device.ui.scene import Scene, Stage
from drivers.buttons import Button

Options = Sequence[Option] | Callable[[], Sequence[Option]]


class Menu(Scene):
    """A menu. Options given as a function are made afresh after each choice, to show a value."""

    def __init__(
        self,
        stage: Stage,
        title: Words,
        options: Options,
        index: int = 0,
        *,
        back: Option | None = None,
    ) -> None:
        self._stage = stage
        self._title = title
        self._make_options = options if callable(options) else lambda: options
        self._back = back or back_option(stage.pop)
        self.options: Sequence[Option] = ()
        self.index = index
        self._title_is_known = False

    def shown(self) -> None:
        self._title_is_known = False
        self.options = self._make_options()
        self.index = min(self.index, len(self.options) - 1)

    def screen(self) -> Screen:
        option = self.options[self.index]
        return option.screen or Choice(
            self._title,
            option.label,
            option.picture,
            option.note,
            self.index,
            len(self.options),
            says_title=not self._title_is_known,
        )

    def position(self) -> Position | None:
        return self.options[self.index].position

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CHOOSE if button is Button.ROLL else sounds.CLICK)
        if button is Button.BACK:
            self._back.choose()
        elif button is Button.ROLL:
            self.options[self.index].choose()
            if self._stage.top is self:
                self.shown()
                self._title_is_known = True
        else:
            self._stage.hushed = self._title_is_known = True
            self.index = (self.index + STEP[button]) % len(self.options)

    def prompt(self) -> Prompt:
        leads_nowhere = self._back.choose == self._stage.pop and self._stage.scenes[0] is self
        options = (*self.options,) if leads_nowhere else (*self.options, self._back)
        return Prompt(options, self._title, showing=self.index)

    def answer(self, index: int) -> None:
        if index < len(self.options):
            self.index = index
        self.press(Button.ROLL if index < len(self.options) else Button.BACK)


def back_option(go_back: Callable[[], object]) -> Option:
    return Option(Text("page.menu.back"), "", go_back)


def setting_option(
    settings: Settings, name: str, choose: Callable[[], object] | None = None
) -> Option:
    """A setting's entry. Unless `choose` does something else, it steps to the next value."""
    setting, value = SETTINGS[name], getattr(settings, name)
    label, picture, note = setting.menu_entry(value)
    step = partial(setattr, settings, name, setting.after(value))
    return Option(label, picture, choose or step, note)


def ask(
    stage: Stage,
    title: Words,
    options: Options,
    index: int = 0,
) -> None:
    stage.push(Menu(stage, title, options, index))


def confirm(stage: Stage, question: Words, then: Callable[[], object], note: Words = "") -> None:
    """Ask for a yes. No comes first, so that a second hasty ROLL loses nothing."""
    no = Option(Text("common.no"), "no", stage.pop)
    ask(stage, question, [no, Option(Text("common.yes"), "yes", then, note)])


class Question(Menu):
    """A menu that play stops at."""

    settle_ms = 700
