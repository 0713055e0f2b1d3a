"""Pawns that stand wherever they are put, and the reeds that they close."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from device.box.box import Box
from device.games.cardboards import Cardboard, cardboards
from device.games.catalogue import family_of
from device.menus.sensors.board_scene import BoardScene
from device.ui import Position
from rules import Game


def reed_layout(spots: Sequence[str], taught: Mapping[str, int] | None = None) -> dict[str, int]:
    """Each spot's own reed: in natural order, except where the box was taught otherwise."""
    taught = taught or {}
    taken = set(taught.values())
    layout = {spot: reed for reed, spot in enumerate(spots) if reed not in taken} | dict(taught)
    taken = set(layout.values())
    free = (reed for reed in count() if reed not in taken)
    return {spot: layout[spot] if spot in layout else next(free) for spot in spots}


class SpotError(Exception):
    """Raised where a pawn can't be set or lifted. The message names the remedy."""


class StandingPawns:
    """Pawns over the reeds of the board that is played or taught, whatever a menu is offering.

    A pawn on a spot that this board lacks closes no reed, and can still be lifted.
    """

    def __init__(self) -> None:
        self.pawns: list[tuple[str, str]] = []
        """Each one's spot and colour."""
        self._lifted: list[str] = []
        self._lifted_in: object = None
        self._reed_at: dict[str, int] = {}
        self._taught_before: dict[str, dict[str, int]] = {}
        self._laid_game: Game[Any] | None = None

    @property
    def closed_reeds(self) -> set[int]:
        return {self._reed_at[spot] for spot, _ in self.pawns if spot in self._reed_at}

    def follow(self, box: Box) -> bool:
        """Change boards if the box has. Returns whether it had."""
        board = _board_in_use(box)
        if board is None or board.game is self._laid_game:
            return False
        self._lay(board, box)
        return True

    def stand(self, spot: str, colour: str, box: Box) -> None:
        """Set a pawn on the spot. Between games, it may be a spot of any board.

        With no colour, it is one just lifted, else one that belongs there, else the mover's.
        """
        assert box.position is not None
        in_use, offered = _board_in_use(box), Cardboard(box.position.game, box.position.board_key)
        boards = [in_use, offered] if in_use else [offered, *cardboards(box.data.boards)]
        spots_of = [family_of(board.game).all_spots(board.game) for board in boards]
        board = next((b for b, spots in zip(boards, spots_of, strict=True) if spot in spots), None)
        if board is None:
            spots = spots_of[0]
            raise SpotError(
                f"the board has no spot {spot[:40]!r}: name one such as "
                f"{spots[0]}, {spots[len(spots) // 2]} or {spots[-1]}"
            )
        if in_use is None:
            self._lay(board, box)
        in_hand = self._in_hand(box)
        colour = colour or self._likeliest(spot, in_hand, box.position)
        if colour in in_hand:
            in_hand.remove(colour)
        self.pawns.append((spot, colour))

    def lift(self, spot: str, colour: str, box: Box) -> None:
        """Take a pawn off the spot: with no colour, one that should leave, else the mover's."""
        assert box.position is not None
        there = [each for at, each in reversed(self.pawns) if at == spot]
        if not there:
            spots = ", ".join(dict(self.pawns))
            remedy = f"lift one from {spots}" if spots else "set one first"
            raise SpotError(f"no pawn stands on {spot[:40]!r}: {remedy}")
        if colour and colour not in there:
            raise SpotError(f"no {colour} pawn stands on {spot!r}: lift the {there[0]} one")
        wanted, mover = _wanted_on(spot, box.position), _on_turn(box.position)
        colour = colour or min(there, key=lambda each: (each in wanted, each != mover))
        self._in_hand(box).append(colour)
        self.pawns.remove((spot, colour))

    def _in_hand(self, box: Box) -> list[str]:
        """The colours lifted since the last action. A captured pawn has been put away."""
        if (state := box.current.match and box.current.match.state) is not self._lifted_in:
            self._lifted_in, self._lifted = state, []
        return self._lifted

    def _likeliest(self, spot: str, in_hand: list[str], position: Position) -> str:
        missing = [each for each in _wanted_on(spot, position) if (spot, each) not in self.pawns]
        if in_hand:
            return next((each for each in missing if each in in_hand), in_hand[-1])
        standing = [each for _, each in self.pawns]
        fewest = min(position.colours, key=standing.count)
        return missing[0] if missing else _on_turn(position) or fewest

    def _lay(self, board: Cardboard, box: Box) -> None:
        # A data folder from a real box says how its boards are wired. Teaching moves no wire.
        key = board.map_key
        taught = box.data.sensor_maps.get(key).taught
        self._taught_before.setdefault(key, dict(taught or {}))
        self._reed_at = reed_layout(board.game.spots(), self._taught_before[key])
        self._laid_game = board.game


def _board_in_use(box: Box) -> Cardboard | None:
    match, scenes = box.current.match, box.stage.scenes
    if box.position and any(isinstance(scene, BoardScene) for scene in scenes):
        return Cardboard(box.position.game, box.position.board_key)
    return Cardboard(match.game, match.board_key) if match and not match.over else None


def _wanted_on(spot: str, position: Position) -> list[str]:
    pairs = zip(position.colours, position.wanted, strict=True)
    return [colour for colour, spots in pairs if spot in spots]


def _on_turn(position: Position) -> str:
    return position.colours[position.turn - 1] if position.turn else ""
