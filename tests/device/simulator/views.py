"""Views such as the box gives, of a game after some actions."""

from device.box.page_view import PageView
from device.games.mill.diagrams import MILL_COLOURS
from device.players import COLOURS, seated
from device.ui.position import Position
from device.ui.scene import Awaited
from rules.actions import parse_action
from rules.mill.game import Mill


def view_of(game, *actions, language="pl"):
    state = game.start()
    for action in actions:
        state, _ = game.apply(state, parse_action(action))
    if isinstance(game, Mill):
        colours, wanted = MILL_COLOURS, (tuple(state.white), tuple(state.black))
    else:
        colours = COLOURS[: game.players]
        wanted = tuple((str(pawn.place),) if pawn.place else () for pawn in state.pawns)
    waits_for = Awaited.TURN if isinstance(game, Mill) else Awaited.THROW
    seats = seated(colours)
    position = Position(game, "", state, seats, wanted, turn=state.turn)
    return PageView(language, "caption", "title", position, waits_for=waits_for)
