"""Undo, as the game's menu offers it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from device.box.context import Context
from device.language import Text, Words
from device.saves.match import BoardChange, Entry, Match
from device.ui.menu import Option, confirm
from rules import Game
from rules.actions import AgreeDraw, ClaimToken, Put, Resign, Retire
from rules.speedway.events import TokenAwarded

# A lane, a throw and a token: the most that one player's turn usually holds.
_ACTIONS_A_TURN = 3


def undo_options(
    context: Context,
    match: Match,
    describe: Callable[[Match, Entry], Words],
    after: Callable[[Game[Any], Any], None] = lambda undone_game, undone_state: None,
    describe_change: Callable[[BoardChange], Words] = lambda change: "",
) -> list[Option]:
    """One option, or none while nothing has been done. It asks before going back over a round."""
    if not match.history:
        return []
    steps = match.history[-_reach(match) :]
    count = sum(isinstance(step, Entry) for step in steps)

    def undo() -> None:
        undone_game, undone_state = match.game, match.state
        for _ in steps:
            match.undo_last()
        context.show_match()
        after(undone_game, undone_state)

    ask_first = partial(confirm, context.stage, Text("menu.undo-many", n=count), undo)
    choose = ask_first if count > _ACTIONS_A_TURN * match.game.players else undo
    first = steps[0]
    note = describe(match, first) if isinstance(first, Entry) else describe_change(first)
    return [Option(Text("menu.undo"), "undo", choose, note)]


def _reach(match: Match) -> int:
    """Back to the last thing a person did, since the computer would only play its own again."""
    latest_first = [
        (count, step)
        for count, step in enumerate(reversed(match.history), 1)
        if isinstance(step, Entry) or not step.with_throw
    ]
    by_people = (
        count
        for count, step in latest_first
        if isinstance(step, BoardChange) or _is_a_persons(match, step)
    )
    # A claim alone would be made again at once.
    by_anyone = (
        count
        for count, step in latest_first
        if isinstance(step, Entry) and step.action != ClaimToken()
    )
    return next(by_people, None) or next(by_anyone, 1)


def _is_a_persons(match: Match, entry: Entry) -> bool:
    match entry.action, entry.events:
        case Put() | Retire() | Resign() | AgreeDraw(), _:
            return True
        case ClaimToken(), [TokenAwarded(earner)]:
            return not match.seat(earner).level
    return not match.seat(entry.player).level
