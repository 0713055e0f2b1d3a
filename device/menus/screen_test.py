"""Chooses the OLED's controller by eye, as modules are often sold under the wrong name."""

from device.box.context import Context
from device.files.config import DISPLAY_DRIVERS
from device.language import Text
from device.screens.sensor_values import EdgeFrame
from device.screens.values import Screen
from device.ui import sounds
from device.ui.menu import STEP
from device.ui.scene import Scene
from drivers.buttons import Button

TRIAL_MS = 20_000


class ScreenTest(Scene):
    """◀ and ▶ try a controller, and ROLL keeps it. A child who only held BACK changes nothing."""

    def __init__(self, context: Context) -> None:
        self._stage, self._preferences = context.stage, context.data.preferences
        self._pressed_ms = self._stage.now_ms

    def screen(self) -> Screen:
        return EdgeFrame(self._preferences.display, Text("sensors.screen.hint"))

    def tick(self) -> None:
        if self._stage.now_ms - self._pressed_ms >= TRIAL_MS:
            self._leave()

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CLICK)
        if button in STEP:
            self.try_next(self._preferences.display, STEP[button])
            return
        if button is Button.ROLL:
            self._preferences.choose("display", self._preferences.display)
        self._leave()

    def try_next(self, after: str, step: int) -> None:
        controller = DISPLAY_DRIVERS[(DISPLAY_DRIVERS.index(after) + step) % len(DISPLAY_DRIVERS)]
        self._preferences.display_on_trial = self._preferences.display_last_tried = controller
        self._pressed_ms = self._stage.now_ms

    def _leave(self) -> None:
        self._preferences.display_on_trial = None
        self._stage.pop()


def try_next_controller(context: Context) -> None:
    """For a screen that can't be read. Whatever was showing stays underneath."""
    preferences, test = context.data.preferences, ScreenTest(context)
    # The press that began this hold has just ended the last trial.
    test.try_next(preferences.display_last_tried or preferences.display, 1)
    context.stage.play(sounds.CHOOSE)
    context.stage.push(test)
