"""The end of a mill game: who won and why, the last position, and a rematch."""

from collections.abc import Callable

from device.box.context import Context
from device.games.mill.diagrams import after_last_turn, mill_of
from device.games.mill.labels import footer, player_screen
from device.language import Text
from device.play.ending import EndingScene
from device.saves.match import Match
from device.screens.mill_values import MillScreen
from device.screens.values import Notice
from device.ui import sounds
from device.ui.scene import Position
from rules.mill.state import MillState


def mill_ending(
    context: Context, match: Match, position: Position, open_menu: Callable[[], None]
) -> EndingScene:
    state: MillState = match.state
    settings, diagram = mill_of(match).settings, after_last_turn(match)
    count = settings.quiet_turns if state.ending == "quiet" else settings.repetitions
    why, rematch = Text(f"mill.ending.{state.ending}", n=count), Text("menu.rematch")
    again, colour = Text("mill.rematch"), None
    if state.places:
        winner = match.seat(state.places[0])
        colour = winner.colour
        verdict = Notice(winner.badge, "trophy", why, rematch)
        last = player_screen(winner, diagram, Text("mill.wins"), again, footer(match))
    else:
        verdict = Notice(Text("mill.draw"), "handshake", why, rematch)
        last = MillScreen(diagram, "", Text("mill.draw"), "", again, footer(match))
    context.stage.play(sounds.FANFARE if colour else sounds.GOOD)
    return EndingScene(context, match, [verdict, last], colour, position, open_menu)
