"""The menu behind BACK during a game, as far as every game shares it."""

from collections.abc import Callable, Sequence
from functools import partial

from device.box.context import Context
from device.language import Text, Words
from device.menus.power import switch_off_option
from device.menus.settings import settings_option
from device.play.seats import Seats, seats_option
from device.saves.match import Match
from device.ui.menu import Option, ask, confirm
from device.ui.slides import Reading


def open_game_menu(
    context: Context,
    match: Match,
    own_options: Callable[[], Sequence[Option]],
    rules: Callable[[], Sequence[Words]],
    undo: Callable[[], Sequence[Option]],
    levels: tuple[int, ...],
) -> None:
    stage = context.stage

    def reseat(seats: Seats) -> None:
        if seats != match.seats:
            match.change_seats(seats)
            context.show_match()

    def end_game() -> None:
        match.stop()
        context.show_home()

    def options() -> list[Option]:
        title = Text("menu.rules")
        ask_to_end = partial(
            confirm, stage, Text("menu.end.question"), end_game, Text("menu.end.note")
        )
        return [
            Option(Text("menu.resume"), "play", stage.pop),
            *undo(),
            *own_options(),
            *[seats_option(context, lambda: match.seats, levels, reseat)] * (not match.over),
            Option(title, "book", lambda: stage.push(Reading(context, title, *rules()))),
            settings_option(context),
            Option(Text("menu.other-game"), "plus", context.show_home)
            if match.over
            else Option(Text("menu.end.label"), "stop", ask_to_end),
            switch_off_option(context),
        ]

    ask(stage, Text("menu.title"), options)
