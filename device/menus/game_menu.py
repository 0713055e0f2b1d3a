"""The menu behind BACK during a game, as far as every game shares it."""

from collections.abc import Callable
from functools import partial

from device.games.catalogue import family_of
from device.language import Text
from device.play import Play, Seating, undo_options
from device.players import Seats
from device.saves.match import Match
from device.ui import Option, Reading, Stage, ask, confirm


def open_game_menu(
    play: Play, show_home: Callable[[], object], settings: Option, switch_off: Option
) -> None:
    stage, match = play.stage, play.match
    seating = Seating(stage, play.data.preferences, family_of(match.game).levels)

    def reseat(seats: Seats) -> None:
        if seats != match.seats:
            match.change_seats(seats)
            play.reopen()

    def show_rules() -> None:
        stage.push(Reading(stage, Text("menu.rules"), *play.rules_in_short()))

    def say_again() -> None:
        stage.pop()
        for screen in play.last_told():
            stage.announce(screen)

    def options() -> list[Option]:
        first = [Option(Text("menu.resume"), "play", stage.pop), *undo_options(play)]
        if play.settings.speaks:
            # It comes first, so a child needs only BACK and ROLL, and hears what it is.
            first.insert(0, Option(Text("voice.again.label"), "say-again", say_again))
        first += play.menu_options()
        rules = Option(Text("menu.rules"), "book", show_rules)
        if match.over:
            another = Option(Text("menu.other-game"), "plus", show_home)
            return [*first, rules, settings, another, switch_off]
        seats = seating.option(lambda: match.seats, reseat)
        return [*first, seats, rules, settings, end_option(stage, match, show_home), switch_off]

    ask(stage, Text("menu.title"), options)


def end_option(stage: Stage, match: Match, show_home: Callable[[], object]) -> Option:
    def end_game() -> None:
        match.stop()
        show_home()

    ask_first = partial(confirm, stage, Text("menu.end.question"), end_game, Text("menu.end.note"))
    return Option(Text("menu.end.label"), "stop", ask_first)
