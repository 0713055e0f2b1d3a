"""Chooses the OLED's controller by eye, as modules are often sold under the wrong name."""

from dataclasses import dataclass

from device.art.font import BOLD
from device.language import Text, Words
from device.screens import Canvas, Screen
from device.screens.layout import HEIGHT, WIDTH
from device.settings import SETTINGS, Settings
from device.ui import STEP, Button, Scene, Stage, sounds

TRIAL_MS = 20_000


@dataclass(frozen=True)
class EdgeFrame(Screen):
    """A line along each edge of the glass. With the wrong controller, one side's is lost."""

    controller: str
    hint: Words

    def draw(self, canvas: Canvas) -> None:
        canvas.frame(0, 0, WIDTH, HEIGHT)
        inside = WIDTH - 8
        canvas.line(self.controller.upper(), 4, 4, inside, (BOLD,), "centre")
        canvas.line(Text("sensors.screen.question"), 4, 23, inside, align="centre")
        canvas.line(self.hint, 4, 40, inside, align="centre")


class ScreenTest(Scene):
    """The trial of controllers, by ◀ and ▶. Only ROLL keeps one, so a child's hold does no harm."""

    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self._last_tried: str | None = None

    def shown(self) -> None:
        self._pressed_ms = self._stage.now_ms

    def screen(self) -> Screen:
        return EdgeFrame(self._settings.display, Text("sensors.screen.hint"))

    def tick(self) -> None:
        if self._stage.now_ms - self._pressed_ms >= TRIAL_MS:
            self._leave()

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CLICK)
        if button in STEP:
            self._try_next(self._settings.display, STEP[button])
            return
        if button is Button.ROLL:
            tried = self._settings.display
            self._settings.display = tried
        self._leave()

    def open_on_the_next(self) -> None:
        """Try another controller, for a screen that can't be read. What was showing stays below."""
        # The press that began this hold has just ended the last trial.
        self._try_next(self._last_tried or self._settings.display, 1)
        self._stage.play(sounds.CHOOSE)
        self._stage.push(self)

    def _try_next(self, after: str, step: int) -> None:
        self._last_tried = SETTINGS["display"].after(after, step)
        self._settings.on_trial["display"] = self._last_tried
        self._pressed_ms = self._stage.now_ms

    def _leave(self) -> None:
        self._settings.on_trial.pop("display", None)
        self._stage.pop()
