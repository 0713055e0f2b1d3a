"""Scenes that are only looked at."""

from collections.abc import Sequence

from device.box.context import Context
from device.language import Words
from device.screens.layout import pages
from device.screens.values import Page, Screen
from device.ui import sounds
from device.ui.menu import STEP
from device.ui.scene import Scene, Stage
from drivers.buttons import Button


class Slides(Scene):
    """◀ and ▶ leaf through. ROLL goes on, and leaves after the last."""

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
            self._index = min(max(self._index + STEP.get(button, 1), 0), last)


class Reading(Slides):
    def __init__(self, context: Context, title: Words, *passages: Words) -> None:
        texts = pages("\n\n".join(map(context.say, passages)))
        screens = [Page(title, text, index, len(texts)) for index, text in enumerate(texts)]
        super().__init__(context.stage, screens)
