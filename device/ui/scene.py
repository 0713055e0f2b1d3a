"""Scenes, which decide what a press does and what is shown, and the stack that holds them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from device.language import Words
from device.screens import Screen
from device.ui.position import Position
from device.ui.prompt import SIGNS, Offer, Option, Prompt, Wish
from device.ui.sounds import Tune
from drivers.buttons import Button

ANNOUNCEMENT_MS = 3500


class Awaited(StrEnum):
    """What the box waits for."""

    THROW = "throw"
    """ROLL would throw."""
    MOVE = "move"
    """Play stands until a pawn has been moved."""
    TURN = "turn"
    """A mill player's action."""
    ANSWER = "answer"
    """A button, in a menu or a question."""


class Scene(ABC):
    """One thing that the box is doing. No method blocks. The time is `stage.now_ms`."""

    shows_while_saving = False
    """Whether the screen is safe to show before the last action has reached the card."""

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def press(self, button: Button) -> None:
        """Take a press, or a repeat of ◀ or ▶."""

    def tick(self) -> None:  # noqa: B027
        """Act on time that has passed, or on a change of the sensors."""

    def shown(self) -> None:  # noqa: B027
        """Act on having come to the top, for the first time or again."""

    def waits_for(self) -> Awaited | None:
        """What the scene waits for, or None while it will go on by itself."""
        return Awaited.ANSWER

    def offer(self) -> Offer:
        """What a phone may do in the game now, under the same locks as the buttons."""
        return Offer()

    def obey(self, wish: Wish) -> None:  # noqa: B027
        """Carry out a wish that `offer` allows."""

    def prompt(self) -> Prompt:
        """What a phone shows and may choose from. Here, the screen and the box's four buttons."""
        buttons = (Option(sign, "", partial(self.press, button)) for button, sign in SIGNS.items())
        return Prompt(tuple(buttons), screen=self.screen())

    def answer(self, index: int) -> None:
        """Choose one of the prompt's options."""
        self.prompt().options[index].choose()

    def position(self) -> Position | None:
        """Where the pawns belong. None leaves it to the scene below."""
        return None

    def lamp_colour(self) -> str | None:
        return None


class Stage:
    """The stack of scenes, with the time, and the notices and the tune that are due."""

    def __init__(self, say: Callable[[Words], str], roll_lockout_ms: int) -> None:
        self.say = say
        """Puts words into the family's language."""
        self.roll_lockout_ms = roll_lockout_ms
        """The longest for which any scene may ignore ROLL after the last press."""
        self.now_ms = 0
        self.scenes: list[Scene] = []
        self.tune: Tune | None = None
        self.when_held: Callable[[], None] | None = None
        """Set by a press of ROLL: what to do if it is still down in that scene a while later."""
        self.announcements: deque[Screen] = deque()
        self._announced_ms = 0

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        scene.shown()

    def pop(self, levels: int = 1) -> None:
        """Go up; the bottom scene stays."""
        if len(self.scenes) > 1:
            del self.scenes[max(len(self.scenes) - levels, 1) :]
            self.top.shown()

    def pop_to(self, scene: Scene) -> None:
        self.pop(len(self.scenes) - 1 - self.scenes.index(scene))

    def reset(self, scene: Scene) -> None:
        self.scenes.clear()
        self.push(scene)

    def play(self, tune: Tune) -> None:
        self.tune = tune

    def announce(self, screen: Screen, tune: Tune = ()) -> None:
        """Show a screen over the scene for a few seconds, or until a press."""
        if not self.announcements:
            self._announced_ms = self.now_ms
        self.announcements.append(screen)
        self.tune = tune or self.tune

    def dismiss_announcement(self) -> None:
        self.announcements.popleft()
        self._announced_ms = self.now_ms

    def advance(self, now_ms: int) -> None:
        self.now_ms = now_ms
        if self.announcements and now_ms - self._announced_ms >= ANNOUNCEMENT_MS:
            self.dismiss_announcement()
