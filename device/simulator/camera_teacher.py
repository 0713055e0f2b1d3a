"""Lays the board that the box watches under the simulated camera, and teaches it as a parent would.

What it teaches is only lent to the box: a data folder's own views are of a real table.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from device.box.box import Box
from device.games.cardboards import Cardboard
from device.players import COLOURS
from device.saves.camera_views import write_view
from device.simulator.placing import Pawn
from device.simulator.tabletop import Tabletop
from drivers.simulated.webcam import SimulatedWebcam


class CameraTeacher:
    def __init__(self, tabletop: Tabletop) -> None:
        self._tabletop = tabletop
        self._folder: TemporaryDirectory[str] | None = None
        self._laid: tuple[str, tuple[str, ...]] | None = None
        self._spots: frozenset[str] = frozenset()

    def follow(self, box: Box) -> bool:
        """Change boards if the box has. Returns whether it had."""
        key, position = box.camera.board_key, box.position
        if box.settings.sensors != "camera" or key is None or position is None:
            return False
        if self._laid == (key, position.colours):
            return False
        board = Cardboard(position.game, position.board_key)
        if board.map_key != key:
            return False
        self._laid = key, position.colours
        self._spots = frozenset(spot.name for spot in board.map.plan(board.game).spots)
        self._tabletop.lay(board)
        self._folder = self._folder or TemporaryDirectory(prefix="boardside-")
        # A race's box of pawns holds the first four, and a mill's the other two.
        pawns = {*position.colours, *(COLOURS[:4] if COLOURS[0] in position.colours else ())}
        with suppress(ImportError):  # the box says what to install
            taught = self._tabletop.taught(sorted(pawns), SimulatedWebcam.size)
            box.data.camera_views.lend(key, write_view(Path(self._folder.name, key), taught))
        return True

    def stand(self, pawns: Iterable[Pawn]) -> None:
        """Stand these pawns, but for those on a spot of another board."""
        if self._laid:
            self._tabletop.stand(
                (at, colour) for at, colour in pawns if at in self._spots or not isinstance(at, str)
            )

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()
