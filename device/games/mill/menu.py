"""A mill game's own entries in the game menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.box.context import Context
from device.games.mill.diagrams import mill_of, plain, proposal
from device.games.mill.labels import footer, in_two_lines, notation, player_screen
from device.games.mill.rules_in_short import rules_in_short
from device.language import Text, Words
from device.menus.game_menu import open_game_menu
from device.play.hint import hint_options
from device.play.undo import undo_options
from device.saves.match import Match
from device.screens.mill_values import MillScreen
from device.screens.values import Rows, Screen
from device.ui.menu import Option, confirm
from device.ui.slides import Slides
from rules.actions import Action, AgreeDraw, Resign
from rules.computer.advice import LEVELS, Advice
from rules.mill.state import BLACK, WHITE, MillState


def open_mill_menu(context: Context, match: Match, act: Callable[[Action], None]) -> None:
    stage = context.stage

    def slides(label: str, picture: str, screens: list[Screen]) -> Option:
        return Option(Text(label), picture, lambda: stage.push(Slides(stage, screens)))

    def ending(key: str, picture: str, action: Action) -> Option:
        who = match.seat(match.state.turn).badge
        question, note = Text(f"mill.{key}.question", who=who), Text(f"mill.{key}.note")
        ask_first = partial(confirm, stage, question, partial(act, action), note)
        return Option(Text(f"mill.{key}.label"), picture, ask_first)

    def options() -> list[Option]:
        pawns_left = slides("mill.standings.title", "podium", [standings(match)])
        if match.over:
            return [pawns_left]
        endings = [
            ending("resign", "white-flag", Resign()),
            ending("agree", "handshake", AgreeDraw()),
        ]
        return [
            *hint_options(context, match, partial(hint_screen, match)),
            pawns_left,
            slides("mill.where.label", "map-pin", _whereabouts(match)),
            # Only the player to move may give up, and nobody speaks for the computer.
            *([] if match.seat(match.state.turn).level else endings),
        ]

    rules = partial(rules_in_short, mill_of(match))
    undo = partial(undo_options, context, match, in_two_lines)
    open_game_menu(context, match, options, rules, undo, LEVELS)


def hint_screen(match: Match, advice: Advice) -> Screen:
    after, _ = match.game.apply(match.state, advice.action)
    diagram, why = proposal(after, advice.action), Text(f"hint.{advice.reason}")
    return MillScreen(diagram, "", notation(advice.action), why, footer=Text("common.next"))


def standings(match: Match) -> Rows:
    state: MillState = match.state
    rows: list[tuple[Words, Words]] = []
    for player in (WHITE, BLACK):
        on_board, in_hand = len(state.pawns_of(player)), state.in_hand(player)
        left = Text("mill.standings.left", n=on_board + in_hand)
        rows.append((match.seat(player).badge, left))
        if any(state.hand):
            rows.append((Text("mill.standings.split", board=on_board, hand=in_hand), ""))
    return Rows(Text("mill.standings.title"), tuple(rows))


def _whereabouts(match: Match) -> list[Screen]:
    state: MillState = match.state
    return [
        player_screen(
            match.seat(player),
            replace(plain(state), framed=state.pawns_of(player)),
            Text("mill.where.count", n=len(state.pawns_of(player))),
            Text("common.next"),
            footer(match),
        )
        for player in (WHITE, BLACK)
    ]
