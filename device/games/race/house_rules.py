"""The house rules that each kind of race offers."""

from functools import partial

from device.box.context import Context
from device.games.race.first_play import ask_about_board
from device.games.race.labels import pips_list
from device.language import Text, Words
from device.menus.settings import die_option
from device.play.draft import Draft
from device.play.house_rules import HouseRule, HouseRules
from device.play.seats import RACE_LEVELS
from device.ui.menu import Option
from rules.speedway.game import TOKEN_MODES, Speedway


def _describe_entry(throws: tuple[int, ...]) -> Words:
    return Text("house.entry.some", throws=pips_list(throws)) if throws else Text("house.entry.any")


_SPEEDWAY = (HouseRule("tokens", "token", TOKEN_MODES),)
_SINGLE_TRACK = (
    HouseRule("throw_off", "coin"),
    HouseRule("entry", "key", ((), (1, 6), (6,)), _describe_entry),
    HouseRule("six_repeats", "die"),
    HouseRule("entry_six_repeats", "key"),
    HouseRule("extra_throws_stack", "again"),
    HouseRule("exact_finish", "flag"),
    HouseRule("bump", "bump"),
)


def ask_house_rules(context: Context, draft: Draft) -> None:
    house = HouseRules(context, draft)
    is_speedway = isinstance(draft.game(context), Speedway)

    def options() -> list[Option]:
        rules = [house.option(rule) for rule in (_SPEEDWAY if is_speedway else _SINGLE_TRACK)]
        board = partial(ask_about_board, context, house.draft, lambda: None)
        if is_speedway:
            rules.append(Option(Text("colour.title"), "palette", board))
        elif draft.board_key == "rally":
            rules.append(Option(Text("setup.length.label"), "flag", board))
        return [die_option(context), *rules]

    house.ask(options, RACE_LEVELS)
