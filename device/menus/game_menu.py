"""The menu behind BACK during a game, as far as every game shares it."""

from collections.abc import Callable
from functools import partial

from device.games.catalogue import family_of
from device.language import Text
from device.play.play import Play
from device.play.seats import seats_option
from device.play.undo import undo_options
from device.players import Seats
from device.saves.match import Match
from device.ui.menu import ask, confirm
from device.ui.prompt import Option
from device.ui.scene import Stage
from device.ui.slides import Reading


def open_game_menu(
    play: Play, show_home: Callable[[], None], settings: Option, switch_off: Option
) -> None:
    stage, match = play.stage, play.match

    def reseat(seats: Seats) -> None:
        if seats != match.seats:
            match.change_seats(seats)
            play.reopen()

    def options() -> list[Option]:
        title, levels = Text("menu.rules"), family_of(match.game).levels
        rules = Option(
            title, "book", lambda: stage.push(Reading(stage, title, *play.rules_in_short()))
        )
        first = [
            Option(Text("menu.resume"), "play", stage.pop),
            *undo_options(play),
            *play.menu_options(),
        ]
        if match.over:
            another = Option(Text("menu.other-game"), "plus", show_home)
            return [*first, rules, settings, another, switch_off]
        seats = seats_option(stage, play.data.preferences, lambda: match.seats, levels, reseat)
        return [*first, seats, rules, settings, end_option(stage, match, show_home), switch_off]

    ask(stage, Text("menu.title"), options)


def end_option(stage: Stage, match: Match, show_home: Callable[[], None]) -> Option:
    def end_game() -> None:
        match.stop()
        show_home()

    ask_first = partial(confirm, stage, Text("menu.end.question"), end_game, Text("menu.end.note"))
    return Option(Text("menu.end.label"), "stop", ask_first)
