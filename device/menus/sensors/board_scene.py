"""What teaching and the test share: they borrow the sensors from the game, and give them back."""

from abc import abstractmethod
from collections.abc import Sequence

from device.box.context import Context
from device.games.cardboards import Cardboard
from device.language import Text
from device.menus.sensors.link import explain_silence, silence_screen
from device.saves.sensor_maps import SensorMap
from device.screens.values import Notice, Screen
from device.sensing.touches import Touches
from device.ui import sounds
from device.ui.scene import Awaited, Scene
from drivers.buttons import Button


def watch_game_again(context: Context) -> None:
    """Read the sensors for the game in hand, by its map as it now is."""
    if context.match:
        context.watch_board(context.match.game, context.match.board_key)


def listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + "…" * (len(names) > most)


class BoardScene(Scene):
    """BACK leaves. While no sensor answers, the scene says so and waits."""

    def __init__(self, context: Context, board: Cardboard) -> None:
        self._context, self._stage, self._board = context, context.stage, board
        self._touches = Touches()
        # The game must not see these pawns, nor name a fault by its own board's places.
        context.sensing.use_board((), SensorMap())

    @abstractmethod
    def _screen(self) -> Screen: ...

    @abstractmethod
    def _follow(self) -> None:
        """`_touches` has had a reading."""

    @abstractmethod
    def _press(self, button: Button) -> None:
        """Any button but BACK."""

    @abstractmethod
    def _asks_for_a_press(self) -> bool:
        """Whether the screen asks for a button, and not for a pawn to be set or lifted."""

    def screen(self) -> Screen:
        return self._screen() if self._context.sensing.count else silence_screen(self._context)

    def waits_for(self) -> Awaited | None:
        sensing = self._context.sensing
        if sensing.count:
            return Awaited.ANSWER if self._asks_for_a_press() else Awaited.MOVE
        return Awaited.ANSWER if sensing.link_fault else None

    def shown(self) -> None:
        self.tick()

    def tick(self) -> None:
        sensing = self._context.sensing
        if sensing.count:
            self._touches.read(sensing.steady.raw, self._stage.now_ms)
            self._follow()
        else:
            self._touches.clear_again()

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CLICK)
        if button is Button.BACK:
            self._leave()
        elif self._context.sensing.count:
            self._press(button)
        elif button is Button.ROLL:
            explain_silence(self._context)

    def _leave(self) -> None:
        watch_game_again(self._context)
        self._stage.pop_to(self._stage.scenes[self._stage.scenes.index(self) - 1])

    def _warn(self, key: str, names: Sequence[str]) -> None:
        # A floating column makes faults faster than they can be read.
        if len(self._stage.announcements) > 1:
            return
        heading = Text(f"sensors.trouble.{key}.heading")
        body = Text(f"sensors.trouble.{key}.brief", names=listed(names, 2))
        self._stage.announce(Notice(heading, "warning", body))
        self._stage.play(sounds.WRONG)
