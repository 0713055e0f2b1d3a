"""The simulator's page under the camera: its pawns on the tabletop, and the disturbances."""

from collections.abc import Sequence
from random import Random
from typing import Any

from device.box.box import Box
from device.games.cardboards import Cardboard
from device.language import language
from device.language.mistakes import explain
from device.menus.sensors.camera_teaching import open_teaching
from device.simulator.commands import Disturbance
from device.simulator.page_pawns import Pawn
from device.simulator.tabletop import DARK, DUSK, Tabletop
from device.ui import Position
from drivers.errors import Cause, Reason

_CAMERA = "camera"
_OVER_A_SPOT = (Disturbance.GLARE, Disturbance.DIE, Disturbance.HEAD)


class PageCamera:
    """It only sets the table. What the box knows of a board, the user has taught it."""

    def __init__(self, box: Box, tabletop: Tabletop) -> None:
        self._box, self._tabletop = box, tabletop
        self._chance = Random(0)
        configured = box.launch.config.settings["sensors"]
        self._other_kind = "none" if configured == _CAMERA else configured
        """The sensors to go back to."""
        self._disturbances: dict[Disturbance, str | None] = {}
        """Those in force, and the spot of each that has one. A change makes a new dict."""
        self._printed: dict[object, Cardboard] = {}
        """Each board as it was first laid: telling the box new colours reprints no cardboard."""
        self._laid: Cardboard | None = None
        self._shown: object = None

    @property
    def is_on(self) -> bool:
        return self._box.settings.sensors == _CAMERA

    @property
    def state(self) -> object:
        """Changes when `describe` would, and is cheaper."""
        box = self._box
        return self.is_on, self._disturbances, box.sensing.link_fault, box.settings.language

    def describe(self) -> dict[str, Any]:
        fault = self._box.sensing.link_fault if self.is_on else ""
        return {
            "on": self.is_on,
            "disturbances": sorted(self._disturbances),
            "covers": {what: spot for what, spot in self._disturbances.items() if spot},
            "fault": fault and explain(fault, language(self._box.settings.language)),
            "no_opencv": isinstance(fault, Reason) and fault.cause is Cause.NO_OPENCV,
        }

    def switch(self, on: bool) -> None:
        if on == self.is_on:
            return
        if teaching := open_teaching(self._box.stage):
            teaching.end()
        self._box.settings.sensors = _CAMERA if on else self._other_kind
        self._box.sensing.start_afresh()

    def disturb(self, what: Disturbance, on: bool) -> None:
        now = {each: spot for each, spot in self._disturbances.items() if each is not what}
        if on:
            now[what] = self._spot_for(what)
        self._set_disturbances(now)

    def step(self, position: Position, pawns: Sequence[Pawn], version: int) -> None:
        """`version` changes with the pawns."""
        if not self.is_on:
            self._other_kind = self._box.settings.sensors
            return
        watched, unseated = self._box.camera.board_key, self._unseated_samples(position)
        if (shown := (version, position.board_key, watched, unseated)) == self._shown:
            return
        self._shown, board = shown, Cardboard(position.game, position.board_key)
        # While a menu only offers other games, the one in hand stays on the table.
        if watched in (None, board.map_key):
            self._lay(self._printed.setdefault((board.map_key, board.spots), board))
            colours = dict(enumerate(position.colours, 1))
            standing = [(p.spot, colours[p.player]) for p in pawns if p.lifted_by is None]
            self._tabletop.stand([*standing, *unseated])
            # A pawn from beside the board is carried over the middle of it.
            middle = board.spots[len(board.spots) // 2]
            held = (pawn.spot or middle for pawn in pawns if pawn.lifted_by is not None)
            self._tabletop.cover("hand", next(held, None))

    def _unseated_samples(self, position: Position) -> list[tuple[str, str]]:
        """A teaching may ask for more colours than a game has players, and so the page pawns."""
        teaching = open_teaching(self._box.stage)
        if teaching is None or teaching.position() != position:
            return []
        return [(spot, c) for c, spot in teaching.asked.items() if c not in position.colours]

    def _lay(self, board: Cardboard) -> None:
        if board is not self._laid:
            self._laid = board
            self._tabletop.lay(board)
            self._set_disturbances({what: self._spot_for(what) for what in self._disturbances})

    def _spot_for(self, what: Disturbance) -> str | None:
        board = self._laid
        return self._chance.choice(board.spots) if board and what in _OVER_A_SPOT else None

    def _set_disturbances(self, now: dict[Disturbance, str | None]) -> None:
        self._disturbances, tabletop = now, self._tabletop
        level = DARK if Disturbance.DARK in now else DUSK if Disturbance.DUSK in now else 1.0
        tabletop.light(level, lamp=Disturbance.LAMP in now or Disturbance.GLARE in now)
        tabletop.glare(now.get(Disturbance.GLARE))
        tabletop.cover("die", now.get(Disturbance.DIE))
        tabletop.cover("head", now.get(Disturbance.HEAD))
        tabletop.block(Disturbance.BLOCKED in now)
        tabletop.plug(Disturbance.UNPLUGGED not in now)
