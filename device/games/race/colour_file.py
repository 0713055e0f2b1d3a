"""Carries a game's changed colours to the family's board file, place by place.

The file may have changed since the game began, so the game's board is never written over it.
"""

from enum import StrEnum

from device.language import Text
from device.saves.boards import Boards
from device.screens import Notice
from rules import SetupError, new_game
from rules.catalogue import board_table
from rules.speedway import Speedway, SpeedwayBoard


class Unsaved(StrEnum):
    """Why a colour is not in the family's file."""

    EXAMPLE = "example"
    NO_FILE = "no-file"
    DIFFERENT = "different"

    @property
    def notice(self) -> Notice:
        return Notice(Text("colour.unsaved.heading"), "sd-card", Text(f"colour.unsaved.{self}"))


def can_be_finished(board: SpeedwayBoard) -> bool:
    try:
        new_game("speedway", board=board_table(Speedway(players=2, board=board)))
    except SetupError:
        return False
    return True


def keep_colours(
    boards: Boards, key: str, before: SpeedwayBoard, after: SpeedwayBoard
) -> Unsaved | None:
    """Save the changed places of which the file says nothing, or says what `before` does."""
    if after.example:
        return Unsaved.EXAMPLE
    saved = boards.get(key)
    if saved is None or saved.game_name != "speedway":
        return Unsaved.NO_FILE
    theirs = changed = _given_board(boards, key) or before
    places = after.differences(before)
    for place in places:
        if theirs.known_colour(place) in (None, before.known_colour(place)):
            changed = changed.with_colour(place, after.known_colour(place))
        elif theirs.known_colour(place) != after.known_colour(place):
            return Unsaved.DIFFERENT
    if not can_be_finished(changed):
        return Unsaved.DIFFERENT
    boards.keep(key, Speedway(players=2, board=changed))
    return None if saved.path else Unsaved.NO_FILE


def take_back_colours(
    boards: Boards, key: str, undone: SpeedwayBoard, restored: SpeedwayBoard
) -> None:
    """Change back the places of which the file still says what `undone` does."""
    theirs = _given_board(boards, key)
    if theirs is None or undone.example:
        return
    changed = theirs
    for place in restored.differences(undone):
        colour = restored.known_colour(place)
        # A finished board has no unknown places: its colours were given in some other way.
        if theirs.known_colour(place) == undone.known_colour(place) and (colour or theirs.learning):
            changed = changed.with_colour(place, colour)
    if changed != theirs and can_be_finished(changed):
        boards.keep(key, Speedway(players=2, board=changed))


def _given_board(boards: Boards, key: str) -> SpeedwayBoard | None:
    saved = boards.get(key)
    if saved is None or not saved.is_given:
        return None
    game = saved.smallest_game()
    return game.board if isinstance(game, Speedway) and not game.board.example else None
