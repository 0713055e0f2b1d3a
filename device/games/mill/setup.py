"""Setting up a mill game: the rival, the cross mill's opening on first play, the house rules."""

from dataclasses import replace
from functools import partial

from device.games.mill.first_play import ask_opening
from device.games.mill.labels import is_example
from device.language import Text, Words
from device.play import Draft, HouseRule, HouseRules, Setup
from device.players import Seats
from device.ui import Option, ask
from rules.computer.advice import LEVELS
from rules.mill import Mill
from rules.mill.settings import KNIGHT_READINGS, PRESETS, STANDARD, VARIANTS, MillSettings


def _draw_after(name: str, count: int) -> Words:
    return Text(f"house.{name}.after", n=count) if count else Text(f"house.{name}.never")


_KNIGHT = HouseRule("knight", "mill-knight", KNIGHT_READINGS)
_PRESET_RULES = (
    HouseRule("double_capture", "capture"),
    HouseRule("protect_mills", "three-in-a-row"),
    HouseRule("flying", "rocket"),
    HouseRule("double_mill_wins", "trophy"),
)
_DRAWS = (
    HouseRule("repetitions", "again", (3, 5, 0, 2), partial(_draw_after, "repetitions")),
    HouseRule(
        "quiet_turns", "hourglass", (100, 200, 0, 20, 50), partial(_draw_after, "quiet_turns")
    ),
)


def set_up_mill(setup: Setup, draft: Draft) -> None:
    """Ask who the rival is. The computer takes Black. Later it can be reseated."""
    (white, black), seating = draft.seats, setup.seating

    def against(level: int) -> None:
        seats = (replace(white, level=0), replace(black, level=level))
        seating.ask_name(seats, 0, lambda named: seating.ask_name(named, 1, go_on))

    def go_on(seats: Seats) -> None:
        _ask_the_rest(setup, replace(draft, seats=seats))

    options = [Option(Text("seats.two-people"), "pawns", partial(against, 0))]
    options += [seating.computer_option(level, partial(against, level)) for level in LEVELS]
    ask(setup.stage, Text("seats.rival"), options, (0, *LEVELS).index(black.level or white.level))


def _ask_the_rest(setup: Setup, draft: Draft) -> None:
    game = draft.game()
    assert isinstance(game, Mill)
    house = HouseRules(setup, draft)
    variant = VARIANTS[game.name]

    def options() -> list[Option]:
        draws = [house.option(rule) for rule in _DRAWS]
        if game.opening:
            return [_opening_option(setup, house.draft), *draws]
        rules = (_KNIGHT, *_PRESET_RULES) if variant.gait == "knight" else _PRESET_RULES
        return [_preset_option(house), *map(house.option, rules), *draws]

    if is_example(game):
        ask_opening(setup, draft, partial(house.ask, options))
    else:
        house.ask(options)


def _opening_option(setup: Setup, draft: Draft) -> Option:
    game = draft.game()
    assert isinstance(game, Mill)
    note = Text("mill.opening.invented" if is_example(game) else "mill.opening.ours")
    change = partial(ask_opening, setup, draft, lambda: None)
    return Option(Text("mill.opening.label"), "mill-cross", change, note)


def _preset_option(house: HouseRules) -> Option:
    def differences(preset: str) -> dict[str, bool]:
        wanted = vars(MillSettings(**PRESETS[preset]))
        setting = house.draft.setting
        return {name: wanted[name] for name in STANDARD if wanted[name] != setting(name)}

    def switch_to(preset: str) -> None:
        others = {name: value for name, value in house.draft.rules.items() if name not in STANDARD}
        house.draft = replace(house.draft, rules=others | {"preset": preset})
        # A setting named in the board file would win over the preset.
        house.draft = house.draft.with_rules(**differences(preset))

    present = next((preset for preset in PRESETS if not differences(preset)), "own")
    switch = partial(switch_to, "standard" if present == "printed" else "printed")
    return Option(Text("house.preset.label"), "book", switch, Text(f"house.preset.{present}"))
