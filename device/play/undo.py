"""Undo, as the game's menu offers it."""

from functools import partial

from device.language import Text
from device.play.play import Play
from device.saves.match import BoardChange, Entry
from device.ui import Option, confirm
from rules.actions import AgreeDraw, ClaimToken, Put, Resign, Retire

# A lane, a throw and a token: the most that one player's turn usually holds.
_ACTIONS_A_TURN = 3


def undo_options(play: Play) -> list[Option]:
    """One option, or none while nothing has been done. It asks before going back over a round."""
    match = play.match
    if not match.history:
        return []
    steps = match.history[-_reach(play) :]
    count = sum(isinstance(step, Entry) for step in steps)

    def undo() -> None:
        undone_game, undone_state = match.game, match.state
        for _ in steps:
            match.undo_last()
        play.reopen()
        play.after_undo(undone_game, undone_state)

    ask_first = partial(confirm, play.stage, Text("menu.undo-many", n=count), undo)
    choose = ask_first if count > _ACTIONS_A_TURN * match.game.players else undo
    return [Option(Text("menu.undo"), "undo", choose, play.describe(steps[0]))]


def _reach(play: Play) -> int:
    """How many steps lead back to the last that a person took: the computer would redo its own."""
    by_anyone = None
    for count, step in enumerate(reversed(play.match.history), 1):
        if isinstance(step, BoardChange):
            if not step.with_throw:
                return count
        elif _is_a_persons(play, step):
            return count
        elif step.action != ClaimToken():  # a claim alone would be made again at once
            by_anyone = by_anyone or count
    return by_anyone or 1


def _is_a_persons(play: Play, entry: Entry) -> bool:
    from_the_menu = isinstance(entry.action, Put | Retire | Resign | AgreeDraw)
    return from_the_menu or not play.match.seat(play.author(entry)).level
