"""The menu of games, which keeps up with the boards: the page can change them at any time."""

from collections.abc import Callable

from device.language import Text
from device.saves.boards import Board, Boards
from device.screens.common import Notice
from device.ui.menu import Menu
from device.ui.prompt import Option
from device.ui.scene import Stage


class GamePicker(Menu):
    def __init__(
        self, stage: Stage, boards: Boards, option: Callable[[Board], Option], index: int
    ) -> None:
        self._boards = boards
        self._keys = [board.key for board in boards.all()]
        super().__init__(stage, Text("setup.game"), lambda: list(map(option, boards.all())), index)

    @property
    def board_key(self) -> str:
        """The board on show, or the one being set up in the menus above."""
        return self._keys[self.index]

    def shown(self) -> None:
        key, self._keys = self.board_key, [board.key for board in self._boards.all()]
        if key in self._keys:
            self.index = self._keys.index(key)
        super().shown()


def notice_changed_board(stage: Stage, board_key: str) -> None:
    """Close a set-up of that board, whose answers may no longer suit it, and renew the menu."""
    for scene in stage.scenes[:-1]:
        if isinstance(scene, GamePicker) and scene.board_key == board_key:
            stage.pop_to(scene)
            heading, body = Text("setup.changed.heading"), Text("setup.changed.body")
            stage.announce(Notice(heading, "board", body))
            return
    if isinstance(stage.top, Menu):
        stage.top.shown()
