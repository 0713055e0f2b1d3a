"""The house rules that each kind of race offers."""

from functools import partial

from device.games.race.first_play import ask_about_board
from device.games.race.labels import pips_list
from device.language import Text, Words
from device.play.house_rules import HouseRule, HouseRules
from device.play.setup import Draft, Setup
from device.ui.menu import setting_option
from device.ui.prompt import Option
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


def ask_house_rules(setup: Setup, draft: Draft) -> None:
    house = HouseRules(setup, draft)
    is_speedway = isinstance(draft.game(), Speedway)

    def options() -> list[Option]:
        rules = [house.option(rule) for rule in (_SPEEDWAY if is_speedway else _SINGLE_TRACK)]
        board = partial(ask_about_board, setup, house.draft, lambda: None)
        if is_speedway:
            rules.append(Option(Text("colour.title"), "palette", board))
        elif draft.board_key == "rally":
            rules.append(Option(Text("setup.length.label"), "flag", board))
        return [setting_option(setup.settings, "real_die"), *rules]

    house.ask(options)
