"""Scenes, which decide what a press does and what is shown, and the stack that holds them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache, partial

from device.language import language
from device.screens import Screen, render
from device.settings import Settings
from device.ui.pace import PACES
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
    is_a_turn = False
    """Whether it is part of a player's turn, and no menu."""
    arrows_may_run = True
    """Whether quick taps on ◀ and ▶ are all meant, as they are in a list."""
    settle_ms = 0
    """For a scene that comes up by itself: ROLL this soon was meant for the one before."""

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
    """The stack of scenes, with the time, the pace, and the notices and the tune that are due."""

    def __init__(self, settings: Settings, roll_lockout_ms: int) -> None:
        self._settings = settings
        self.say = settings.say
        """Puts words into the family's language."""
        self.roll_lockout_ms = roll_lockout_ms
        """The least time from a throw to the next player's."""
        self.now_ms = 0
        self.scenes: list[Scene] = []
        self.tune: Tune | None = None
        self.when_held: Callable[[], None] | None = None
        """Set by a press of ROLL: what to do if it is still down in that scene a while later."""
        self.announcements: deque[Screen] = deque()
        self._announced_ms = 0
        self.speaking = False
        self.spoke_ms = 0
        """When the voice was last heard."""
        self.hushed = False
        """Set by leafing on: the voice may break off for the next screen."""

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
        """Show a screen over the scene until it has been told, or until a press."""
        if not self.announcements:
            self._announced_ms = self.now_ms
        self.announcements.append(screen)
        self.tune = tune or self.tune

    def dismiss_announcement(self) -> None:
        self.announcements.popleft()
        self._announced_ms = self.now_ms

    def advance(self, now_ms: int) -> None:
        self.now_ms = now_ms
        notices = self.announcements
        if notices and self.has_told(notices[0], self._announced_ms, ANNOUNCEMENT_MS):
            self.dismiss_announcement()

    def has_lasted(self, since_ms: int, least_ms: float) -> bool:
        """Whether that time has passed, at the family's pace, and the voice has finished."""
        stretch = PACES[self._settings.pace].stretch
        return not self.speaking and self.now_ms - since_ms >= least_ms * stretch

    def has_told(self, screen: Screen, since_ms: int, least_ms: int, fields: int = 0) -> bool:
        """Whether a screen has been read and heard, and a pawn counted on by its `fields`."""
        if not self.has_lasted(since_ms, least_ms):
            return False
        words = _word_count(screen, self._settings.language)
        pace, spoken_ms = PACES[self._settings.pace], self.spoke_ms - since_ms
        return self.now_ms - since_ms >= pace.shows_ms(least_ms, words, spoken_ms, fields)


@lru_cache(maxsize=2)
def _word_count(screen: Screen, code: str) -> int:
    return len(" ".join(render(screen, language(code)).words).split())
