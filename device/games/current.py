"""The game in hand: beginning one, showing it, and playing it again."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from device.computer.thinker import Thinker
from device.games.catalogue import board_is, family_of, outcome, sensor_map_key
from device.play import EndingScene, Play, TurnPart
from device.players import Seats
from device.saves.data_folder import DataFolder
from device.saves.match import Match
from device.saves.sensor_maps import SensorMap
from device.sensing.camera_orders import CameraOrders
from device.sensing.sensing import Sensing
from device.settings import Settings
from device.ui import Menu, Scene, Stage
from rules import Game, SetupError


@dataclass(frozen=True)
class GameFlags:
    """What the command line asks of the games."""

    game: str | None = None
    """Go straight to this game."""
    players: int | None = None
    board_path: Path | None = None
    board: Mapping[str, Any] | None = None
    rules: dict[str, str] = field(default_factory=dict)
    simulated: bool = False


@dataclass(eq=False)
class CurrentGame:
    """Holds the match, and makes its family's `Play` from the parts that one needs."""

    _stage: Stage
    _data: DataFolder
    _settings: Settings
    _sensing: Sensing
    _camera: CameraOrders
    _thinker: Thinker
    _chance: Random
    _flags: GameFlags
    _show_menu: Callable[[Play], None]
    match: Match | None = None
    """Unfinished, or else the last one played."""

    def begin(self, game: Game[Any], board_key: str, seats: Seats) -> None:
        game, draw_lots = self.as_played(game), family_of(game).draw_lots
        if draw_lots and self.draws_lots(game, board_key):
            game = draw_lots(game, self._chance)
        seats = self._data.preferences.seats_to_play(seats)
        self.take_up(self._data.games.begin(game, board_key, seats, self._settings.language))
        self.show()

    def take_up(self, match: Match | None) -> None:
        """Make it the game in hand, under the names that its players have now."""
        self.match = match
        if match:
            match.seats = self._data.preferences.seats_to_play(match.seats, match.number)

    def follow_names(self) -> None:
        """Show the family's names as they now are. Play stays just where it is."""
        self.take_up(self.match)
        if isinstance(self._stage.top, Menu | TurnPart | EndingScene):
            self._stage.top.shown()

    def show(self, *, reminding: bool = False) -> None:
        match = self.match
        assert match is not None
        family = family_of(match.game)
        self.watch_again()
        play = family.play(
            match=match,
            stage=self._stage,
            sensing=self._sensing,
            thinker=self._thinker,
            chance=self._chance,
            settings=self._settings,
            data=self._data,
            spots_of=family.spots_of,
            outcome_of=outcome,
            first_by_lot=self.draws_lots(match.game, match.board_key),
            reopen=self.show,
            rematch=partial(self.play_again, match),
            show_menu=self._show_menu,
        )
        self.leave_for(play.first_scene())
        if reminding and (reminder := play.reminder()):
            self._stage.announce(reminder)

    def leave_for(self, scene: Scene) -> None:
        """Close every scene. Whatever the computer was thinking about no longer stands."""
        self._thinker.cancel()
        self._stage.reset(scene)

    def play_again(self, match: Match) -> None:
        """Begin with the same players and settings, on the family's board as it is now."""
        game, board = match.game, self._data.boards.get(match.board_key)
        if match.board_key and board and board.table and board.game_name == game.name:
            # The old settings may make a changed board impossible to finish.
            settings = game.all_settings()
            for rules in (settings, {"first": settings["first"]}):
                with suppress(SetupError):
                    game = board.game(game.players, rules)
                    break
        game = self.as_played(game)
        if board_is(game, "learning") and board and not board.is_given and not self._flags.game:
            # Set-up would have asked about the board, and kept the answer.
            self._data.boards.keep(match.board_key, game)
        self.begin(game, match.board_key, match.seats)

    def as_played(self, game: Game[Any]) -> Game[Any]:
        return game if self._flags.simulated else family_of(game).for_real_board(game)

    def draws_lots(self, game: Game[Any], board_key: str) -> bool:
        """Whether it is left to chance who starts: no flag or board file says."""
        board = self._data.boards.get(board_key)
        named = {*self._flags.rules, *(board.rules if board else ())}
        return family_of(game).draw_lots is not None and "first" not in named

    def watch_board(self, game: Game[Any], board_key: str, seats: Seats = ()) -> Sensing:
        """Read the sensors as lying under this board, or the camera as hanging over it."""
        key = sensor_map_key(game, board_key)
        sensor_map = self._data.sensor_maps.get(key)
        self._sensing.use_board(game.spots(), sensor_map)
        self._camera.watch(key if sensor_map.in_use else None, [seat.colour for seat in seats])
        return self._sensing

    def watch_again(self) -> None:
        """Read the sensors for the game in hand, by its map as it now is."""
        if self.match:
            self.watch_board(self.match.game, self.match.board_key, self.match.seats)

    def look_away(self) -> None:
        """Until `watch_again`, no pawn on the table has anything to do with the game."""
        self._sensing.use_board((), SensorMap())
        self._camera.watch(None)
