"""Where the box begins, and which scene a game stands at."""

from typing import Any

from device.box.context import Context
from device.box.file_notices import tell_file_faults
from device.games.mill.play import mill_scene
from device.games.race.play import race_scene
from device.players import COLOURS, MILL_COLOURS, seated
from device.saves.boards import Board
from device.saves.match import Match
from device.ui.scene import Scene
from rules import Game
from rules.race.game import Race


def scene_for(context: Context) -> Scene:
    match = context.match
    assert match is not None
    context.watch_board(match.game, match.board_key)
    return (race_scene if isinstance(match.game, Race) else mill_scene)(context, match)


def open_box(context: Context) -> None:
    launch, data = context.launch, context.data
    board = data.boards.get(launch.game or "")
    if launch.board_path and launch.board:
        board = data.boards.borrow(launch.board_path, launch.board)
    if launch.game and board:
        _go_straight_to(context, board)
    else:
        context.match = data.games.unfinished() or data.games.latest()
        context.show_home()
    tell_file_faults(context)


def _go_straight_to(context: Context, board: Board) -> None:
    launch = context.launch
    game = context.without_example_colours(board.game(launch.players or 2, launch.rules))
    lots = not isinstance(game, Race) and context.draws_lots(board.key)

    def fits(match: Match) -> bool:
        same_board = match.board_key == board.key and (
            bool(board.key) or _board_of(match.game_at_start) == _board_of(game)
        )
        return same_board and _terms(match.game, lots) == _terms(game, lots)

    context.match = context.data.games.unfinished(fits)
    if context.match:
        context.show_match()
    else:
        colours = COLOURS[: game.players] if isinstance(game, Race) else MILL_COLOURS
        context.begin(game, board.key, seated(colours))


def _board_of(game: Game[Any]) -> dict[str, Any]:
    return game.to_data() | {"settings": None}


def _terms(game: Game[Any], lots: bool) -> tuple[str, int, dict[str, Any]]:
    settings = dict(game.to_data()["settings"])
    if lots:
        del settings["first"]
    if "lanes" in settings:
        settings["lanes"] = tuple(settings["lanes"][: game.players])
    return game.name, game.players, settings
