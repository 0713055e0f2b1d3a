"""What teaching and the test share: they borrow the sensors from the game, and give them back."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from device.games.cardboards import Cardboard
from device.language import Text
from device.saves.sensor_maps import SensorMap, SensorMaps
from device.screens import Notice, Screen
from device.sensing.sensing import Sensing
from device.sensing.steady import Touches
from device.ui import Awaited, Button, Scene, Stage, sounds


def listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + ("…" if len(names) > most else "")


class Loan(NamedTuple):
    """The sensors, as lent by the game for one cardboard."""

    board: Cardboard
    sensing: Sensing
    maps: SensorMaps
    link: Scene
    """Stands in while no sensor answers."""
    give_back: Callable[[], None]


class BoardScene(Scene):
    """A scene that reads one board's sensors. BACK leaves."""

    def __init__(self, stage: Stage, loan: Loan) -> None:
        self._stage, self._touches = stage, Touches()
        self._board, self._sensing, self._maps, self._link, self._give_back = loan
        # The game must not see these pawns, nor name a fault by its own board's places.
        self._sensing.use_board((), SensorMap())

    @abstractmethod
    def _screen(self) -> Screen: ...

    @abstractmethod
    def _follow(self) -> None:
        """Act on the reading that `_touches` has just had."""

    @abstractmethod
    def _press(self, button: Button) -> None:
        """Take a press of any button but BACK."""

    @abstractmethod
    def _asks_for_a_press(self) -> bool:
        """Whether the screen asks for a button, and not for a pawn to be set or lifted."""

    def screen(self) -> Screen:
        return self._screen() if self._sensing.count else self._link.screen()

    def waits_for(self) -> Awaited | None:
        if self._sensing.count:
            return Awaited.ANSWER if self._asks_for_a_press() else Awaited.MOVE
        return self._link.waits_for()

    def shown(self) -> None:
        self.tick()

    def tick(self) -> None:
        if self._sensing.count:
            self._touches.read(self._sensing.steady.raw, self._stage.now_ms)
            self._follow()
        else:
            self._touches.clear_again()

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CLICK)
        if button is Button.BACK:
            self._leave()
        elif self._sensing.count:
            self._press(button)
        elif button is Button.ROLL:
            self._link.press(button)

    def _leave(self) -> None:
        self._give_back()
        self._stage.pop_to(self._stage.scenes[self._stage.scenes.index(self) - 1])

    def _warn(self, key: str, names: Sequence[str]) -> None:
        # A floating column makes faults faster than they can be read.
        if len(self._stage.announcements) > 1:
            return
        heading = Text(f"sensors.trouble.{key}.heading")
        body = Text(f"sensors.trouble.{key}.brief", names=listed(names, 2))
        self._stage.announce(Notice(heading, "warning", body), sounds.WRONG)
