"""The simulator's page under the camera: its pawns on the tabletop, and its ways to disturb them."""

from collections.abc import Sequence
from random import Random
from typing import Any

from device.box.box import Box
from device.games.cardboards import Cardboard
from device.sensing.kinds import KINDS
from device.simulator.commands import Disturbance
from device.simulator.page_pawns import Pawn
from device.simulator.tabletop import DARK, DUSK, Tabletop
from device.ui import Position

_CAMERA = "camera"


class PageCamera:
    def __init__(self, box: Box, tabletop: Tabletop) -> None:
        self._box, self._tabletop = box, tabletop
        self._chance = Random(0)
        self._other_kind = next(kind for kind in KINDS if kind != _CAMERA)
        """The sensors to go back to."""
        self._disturbances: frozenset[Disturbance] = frozenset()
        self._die_on: str | None = None
        self._printed: dict[object, Cardboard] = {}
        """Each board as it was first laid: telling the box new colours reprints no cardboard."""
        self._laid: Cardboard | None = None
        self._shown: object = None

    @property
    def is_on(self) -> bool:
        return self._box.settings.sensors == _CAMERA

    def switch(self, on: bool) -> None:
        if on != self.is_on:
            self._box.settings.sensors = _CAMERA if on else self._other_kind
            self._box.sensing.disconnect()
            self._box.sensing.faults.clear()

    def disturb(self, what: Disturbance, on: bool) -> None:
        now = self._disturbances = self._disturbances - {what} | ({what} if on else set())
        level = DARK if Disturbance.DARK in now else DUSK if Disturbance.DUSK in now else 1.0
        self._tabletop.light(level, lamp=Disturbance.LAMP in now)
        self._tabletop.block(Disturbance.BLOCKED in now)
        self._tabletop.plug(Disturbance.UNPLUGGED not in now)
        if what is Disturbance.DIE:
            self._drop_die()

    def step(self, position: Position, pawns: Sequence[Pawn], version: int) -> None:
        """`version` changes with the pawns."""
        if not self.is_on:
            self._other_kind = self._box.settings.sensors
            return
        watched = self._box.camera.board_key
        if (shown := (version, position.board_key, watched)) == self._shown:
            return
        self._shown, board = shown, Cardboard(position.game, position.board_key)
        # While a menu only offers other games, the one in hand stays on the table.
        if watched in (None, board.map_key):
            self._lay(self._printed.setdefault((board.map_key, board.spots), board))
            colours = dict(enumerate(position.colours, 1))
            self._tabletop.stand((p.spot, colours[p.player]) for p in pawns if p.lifted_by is None)
            # A pawn from beside the board is carried over the middle of it.
            middle = board.spots[len(board.spots) // 2]
            held = (pawn.spot or middle for pawn in pawns if pawn.lifted_by is not None)
            self._tabletop.cover("hand", next(held, None))

    def describe(self) -> dict[str, Any]:
        return {"on": self.is_on, "disturbances": sorted(self._disturbances), "die": self._die_on}

    def _lay(self, board: Cardboard) -> None:
        if board is not self._laid:
            self._laid = board
            self._tabletop.lay(board)
            self._drop_die()

    def _drop_die(self) -> None:
        if self._laid:
            dropped = Disturbance.DIE in self._disturbances
            self._die_on = self._chance.choice(self._laid.spots) if dropped else None
            self._tabletop.cover("die", self._die_on)
