"""Pawns that stand wherever they are put, and the reeds that they close."""

from collections import Counter
from typing import Any, NamedTuple

from device.box.box import Box
from device.games.cardboards import cardboards
from device.games.catalogue import family_of, sensor_map_key
from device.menus.sensors.board_scene import BoardScene
from device.simulator.reed_layout import reed_layout
from rules import Game


class SpotError(Exception):
    """A pawn can't be set or lifted there. The message names the remedy."""


class _Board(NamedTuple):
    game: Game[Any]
    key: str

    def spots(self) -> tuple[str, ...]:
        return family_of(self.game).all_spots(self.game)


class StandingPawns:
    """The reeds lie under the board that is played or taught, whatever a menu is offering.

    A pawn on a spot that this board lacks closes no reed, and can still be lifted.
    """

    def __init__(self) -> None:
        self._pawns: Counter[str] = Counter()
        self._reed_at: dict[str, int] = {}
        self._taught_before: dict[str, dict[str, int]] = {}
        self._laid_game: Game[Any] | None = None

    @property
    def closed_reeds(self) -> set[int]:
        return {self._reed_at[spot] for spot in self._pawns if spot in self._reed_at}

    def follow(self, box: Box) -> bool:
        """Change boards if the box has. Returns whether it had."""
        board = _board_in_use(box)
        if board is None or board.game is self._laid_game:
            return False
        self._lay(board, box)
        return True

    def stand(self, spot: str, box: Box) -> None:
        """Between games, any board may be set up."""
        assert box.position is not None
        in_use, offered = _board_in_use(box), _Board(box.position.game, box.position.board_key)
        if in_use:
            boards = [in_use, offered]
        else:
            on_offer = cardboards(box.data.boards)
            boards = [offered, *(_Board(each.game, each.board_key) for each in on_offer)]
        board = next((board for board in boards if spot in board.spots()), None)
        if board is None:
            spots = boards[0].spots()
            raise SpotError(
                f"the board has no spot {spot[:40]!r}: name one such as "
                f"{spots[0]}, {spots[len(spots) // 2]} or {spots[-1]}"
            )
        if in_use is None:
            self._lay(board, box)
        self._pawns[spot] += 1

    def lift(self, spot: str) -> None:
        if spot not in self._pawns:
            remedy = f"lift one from {', '.join(self._pawns)}" if self._pawns else "set one first"
            raise SpotError(f"no pawn stands on {spot[:40]!r}: {remedy}")
        self._pawns -= Counter([spot])

    def _lay(self, board: _Board, box: Box) -> None:
        # A data folder from a real box says how its boards are wired. Teaching moves no wire.
        key = sensor_map_key(board.game, board.key)
        taught = box.data.sensor_maps.get(key).taught
        self._taught_before.setdefault(key, dict(taught or {}))
        self._reed_at = reed_layout(board.game.spots(), self._taught_before[key])
        self._laid_game = board.game


def _board_in_use(box: Box) -> _Board | None:
    match, scenes = box.current.match, box.stage.scenes
    if box.position and any(isinstance(scene, BoardScene) for scene in scenes):
        return _Board(box.position.game, box.position.board_key)
    return _Board(match.game, match.board_key) if match and not match.over else None
