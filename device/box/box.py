"""The box: takes events one at a time, and says what should be seen and heard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from device.box.context import Context
from device.box.jammed_buttons import JammedButtons
from device.box.opening import open_box, scene_for
from device.box.phone_control import PhoneControl, Request
from device.box.warnings import Warnings
from device.computer.thinker import Thinker
from device.machine.launch import Launch
from device.menus.home import home_menu
from device.menus.power import Farewell
from device.menus.screen_test import try_next_controller
from device.saves.data_folder import DataFolder
from device.screens.values import Screen
from device.sensing.sensing import Sensing
from device.ui import sounds
from device.ui.scene import Awaited, Position, Scene, Stage
from drivers.buttons import Button, ButtonEvent, Gesture
from drivers.display import Brightness
from drivers.sensors import SensorsLost

DIM_AFTER_MS = 2 * 60_000
BLANK_AFTER_MS = 10 * 60_000


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class SensorsRead:
    closed: frozenset[int]
    count: int


BoxEvent = ButtonEvent | SensorsRead | SensorsLost | Request | Tick


def idle_brightness(idle_ms: int) -> Brightness:
    if idle_ms >= BLANK_AFTER_MS:
        return Brightness.OFF
    return Brightness.DIM if idle_ms >= DIM_AFTER_MS else Brightness.FULL


class Box:
    """After each event, read `screen`, `warning`, `brightness`, `lamp_colour` and `take_tune`."""

    def __init__(
        self,
        launch: Launch,
        data: DataFolder,
        chance: Random,
        thinker: Thinker,
        now_ms: int,
        opening: Callable[[Context], None] = open_box,
    ) -> None:
        self._data = data
        self._stage = Stage()
        self._stage.advance(now_ms)
        self._sensing = Sensing(launch.config.sensors.settle_ms)
        self.context = Context(
            self._stage,
            data,
            self._sensing,
            launch,
            chance,
            thinker,
            show_home=partial(self._leave_for, home_menu),
            show_match=partial(self._leave_for, scene_for),
            switch_off=partial(self._leave_for, Farewell),
        )
        self._warnings = Warnings(self.context)
        self._jammed = JammedButtons(self._stage)
        self.phone_control = PhoneControl(self.context)
        self._active_ms = now_ms
        self._pressed_in: Scene | None = None
        self._pressed_asleep = False
        self.screen = Screen()
        self.lamp_colour: str | None = None
        self.position: Position | None = None
        opening(self.context)
        # Even while a new game is on its way to the card, onlookers need something to see.
        self._show()
        self.handle(Tick(), now_ms)

    @property
    def warning(self) -> str:
        return self._warnings.icon or ("jammed" if self._jammed.buttons else "")

    @property
    def brightness(self) -> Brightness:
        return idle_brightness(self._stage.now_ms - self._last_activity_ms())

    @property
    def waits_for(self) -> Awaited | None:
        """None while the box will go on by itself."""
        # A press only wakes a sleeping screen, or dismisses the notice.
        if self.brightness is Brightness.OFF or self._jammed.unread:
            return Awaited.ANSWER
        if self._stage.announcements or self._withholding():
            return None
        return self._stage.top.waits_for()

    @property
    def farewell(self) -> Farewell | None:
        top = self._stage.top
        return top if isinstance(top, Farewell) else None

    @property
    def switched_off(self) -> bool:
        return self.farewell is not None and self.farewell.read

    def take_tune(self) -> sounds.Tune | None:
        if self._withholding():
            return None
        tune, self._stage.tune = self._stage.tune, None
        return tune if self._data.preferences.sound else None

    def handle(self, event: BoxEvent, now_ms: int) -> None:
        self._stage.advance(now_ms)
        self._data.writer.poll(now_ms)
        match event:
            case ButtonEvent(button, Gesture.JAM):
                self._jammed.jam(button)
            case ButtonEvent(button, Gesture.FREE):
                self._active_ms = now_ms
                self._jammed.free(button)
            case ButtonEvent():
                self._take_button(event)
            case Request():
                if self.phone_control.carry_out(event):
                    self._active_ms = now_ms
            case SensorsRead(closed, count):
                self._sensing.read(closed, count, now_ms)
                self._warnings.sensors_answered()
            case SensorsLost(reason):
                self._sensing.disconnect(reason)
                self._warnings.sensors_lost(reason)
        self._sensing.tick(now_ms)
        if self._jammed.unread:
            self._jammed.tick(self._last_activity_ms())
        self._stage.top.tick()
        self._warnings.tick()
        if not self._withholding():
            self._show()

    def _last_activity_ms(self) -> int:
        return max(self._active_ms, self._sensing.changed_ms)

    def _leave_for(self, new_scene: Callable[[Context], Scene]) -> None:
        """Whatever the computer was thinking about no longer stands."""
        self.context.thinker.cancel()
        self._stage.reset(new_scene(self.context))

    def _withholding(self) -> bool:
        """Nothing of an action's result is seen or heard until it is on the card."""
        return self._data.writer.saving and not self._stage.top.shows_while_saving

    def _show(self) -> None:
        stage = self._stage
        self.screen = stage.announcements[0] if stage.announcements else stage.top.screen()
        self.lamp_colour = None if self.brightness is Brightness.OFF else stage.top.lamp_colour()
        positions = (scene.position() for scene in reversed(stage.scenes))
        if position := next(filter(None, positions), None):
            self.position = position.asking(self.screen.asks)
        self.phone_control.note_shown()

    def _take_button(self, event: ButtonEvent) -> None:
        scene, asleep = self._stage.top, self.brightness is Brightness.OFF
        self._active_ms = self._stage.now_ms
        if event.gesture is Gesture.PRESS:
            self._pressed_asleep, self._stage.when_held = asleep, None
            self._pressed_in = None if asleep else scene
            if self._stage.announcements and not asleep:
                self._stage.dismiss_announcement()
                self._pressed_in = None
        if event == ButtonEvent(Button.BACK, Gesture.HOLD):
            if not self._pressed_asleep and not isinstance(scene, Farewell):
                try_next_controller(self.context)
            return
        # A button that is held over into another scene means nothing there.
        if self._pressed_in is not scene:
            return
        if event.gesture is Gesture.HOLD:
            if self._stage.when_held:
                self._stage.when_held()
        else:
            scene.press(event.button)
