"""Scenes that are only looked at."""

from collections.abc import Sequence

from device.language import Words
from device.screens import Screen
from device.screens.common import Page
from device.screens.layout import pages
from device.ui import sounds
from device.ui.prompt import STEP, Option
from device.ui.scene import Scene, Stage
from drivers.buttons import Button


class Slides(Scene):
    """Screens that ◀ and ▶ leaf through. ROLL goes on, and leaves after the last."""

    def __init__(self, stage: Stage, screens: Sequence[Screen]) -> None:
        self._stage = stage
        self.screens = screens
        self._index = 0

    def screen(self) -> Screen:
        return self.screens[self._index]

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CLICK)
        last = len(self.screens) - 1
        if button is Button.BACK or (button is Button.ROLL and self._index == last):
            self._stage.pop()
        else:
            self._stage.hushed = button in STEP
            self._index = min(max(self._index + STEP.get(button, 1), 0), last)


class Reading(Slides):
    """Slides of a long text."""

    def __init__(self, stage: Stage, title: Words, *passages: Words) -> None:
        texts = pages("\n\n".join(map(stage.say, passages)))
        screens = [Page(title, text, index, len(texts)) for index, text in enumerate(texts)]
        super().__init__(stage, screens)


def slides_option(stage: Stage, label: Words, picture: str, screens: Sequence[Screen]) -> Option:
    return Option(label, picture, lambda: stage.push(Slides(stage, screens)))
