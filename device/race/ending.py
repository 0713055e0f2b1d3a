"""The end of a race: who won and why, the places, and a rematch."""

from collections.abc import Callable
from dataclasses import replace

from device.box import sounds
from device.box.context import Context
from device.box.scene import Tableau
from device.language import Text
from device.menus.ending import EndingScene
from device.race.standings import ranking, standings
from device.saves.match import Match
from device.screens.values import Notice
from rules.speedway.game import Speedway


def race_ending(
    context: Context, match: Match, tableau: Tableau, open_menu: Callable[[], None]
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
    return EndingScene(context, match, [verdict, places], seat.colour, tableau, open_menu)
