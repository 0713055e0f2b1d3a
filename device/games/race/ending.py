"""The end of a race: who won and why, the places, and a rematch."""

from collections.abc import Callable
from dataclasses import replace

from device.box.context import Context
from device.games.race.standings import ranking, standings
from device.language import Text
from device.play.ending import EndingScene
from device.saves.match import Match
from device.screens.values import Notice
from device.ui import sounds
from device.ui.scene import Position
from rules.speedway.game import Speedway


def race_ending(
    context: Context, match: Match, position: Position, open_menu: Callable[[], None]
) -> EndingScene:
    winner = ranking(match.state)[0]
    seat = match.seat(winner)
    if match.state.pawn(winner).place is not None:
        why = Text("race.won.alone")
    elif isinstance(match.game, Speedway):
        why = Text("race.won.laps", n=match.game.settings.laps)
    else:
        why = Text("race.won.finish")
    context.stage.play(sounds.FANFARE)
    verdict = Notice(seat.badge, "trophy", why, Text("menu.rematch"))
    places = replace(standings(match), title=Text("race.results-rematch"))
    return EndingScene(context, match, [verdict, places], seat.colour, position, open_menu)
