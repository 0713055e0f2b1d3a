"""What scenes work with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from device.computer.thinker import Thinker
from device.language import Words, language
from device.machine.launch import Launch
from device.menus.phones.status import Phones
from device.players import Seat
from device.saves.data_folder import DataFolder
from device.saves.match import Match
from device.sensing.sensing import Sensing
from device.ui.scene import Stage
from rules import Game
from rules.mill.game import Mill
from rules.speedway.board import SpeedwayBoard
from rules.speedway.game import Speedway


@dataclass
class Context:
    stage: Stage
    data: DataFolder
    sensing: Sensing
    launch: Launch
    chance: Random
    """The die and the lots."""
    thinker: Thinker
    show_home: Callable[[], None]
    show_match: Callable[[], None]
    """Go to wherever `match` now stands, closing every menu."""
    switch_off: Callable[[], None]
    match: Match | None = None
    """The game in hand: unfinished, or else the last one played."""
    phones: Phones = field(default_factory=Phones)

    def say(self, words: Words) -> str:
        return language(self.data.preferences.language).say(words)

    def begin(self, game: Game[Any], board_key: str, seats: Sequence[Seat]) -> None:
        game = self.without_example_colours(game)
        if isinstance(game, Mill) and self.draws_lots(board_key):
            game = replace(game, settings=replace(game.settings, first=self.chance.randint(1, 2)))
        self.match = self.data.games.begin(game, board_key, seats)
        self.show_match()

    def without_example_colours(self, game: Game[Any]) -> Game[Any]:
        """The example's colours are for the simulator. On a real board they are unknown."""
        if isinstance(game, Speedway) and game.board.example and not self.launch.simulated:
            return replace(game, board=SpeedwayBoard(learning=True))
        return game

    def draws_lots(self, board_key: str) -> bool:
        """Whether it is left to chance who starts a mill game: no flag or board file says."""
        board = self.data.boards.get(board_key)
        in_file = (board.table or {}).get("rules", {}) if board else {}
        return "first" not in {*self.launch.rules, *in_file}

    def watch_board(self, game: Game[Any], board_key: str) -> None:
        """Read the sensors as lying under this board."""
        sensor_map = self.data.sensor_maps.get(sensor_map_key(game, board_key))
        self.sensing.use_board(game.spots(), sensor_map)


def sensor_map_key(game: Game[Any], board_key: str) -> str:
    """The mill games share one cardboard."""
    return "mill" if isinstance(game, Mill) else board_key or game.name
