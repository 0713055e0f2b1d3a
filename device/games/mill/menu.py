"""A mill game's own entries in the game menu."""

from dataclasses import replace
from functools import partial

from device.games.mill.diagrams import plain, proposal
from device.games.mill.labels import footer, notation, player_screen
from device.games.mill.play import MillPlay
from device.games.mill.screens import MillScreen
from device.language import Text, Words
from device.play.hint import hint_options
from device.saves.match import Match
from device.screens.common import Rows
from device.screens.screen import Screen
from device.ui.menu import confirm
from device.ui.prompt import Option
from device.ui.slides import slides_option
from rules.actions import Action, AgreeDraw, Resign
from rules.computer.advice import Advice
from rules.mill.state import BLACK, WHITE, MillState


def mill_options(play: MillPlay) -> list[Option]:
    stage, match = play.stage, play.match

    def ending(key: str, picture: str, action: Action) -> Option:
        who = match.seat(match.state.turn).badge
        question, note = Text(f"mill.{key}.question", who=who), Text(f"mill.{key}.note")
        ask_first = partial(confirm, stage, question, partial(play.act, action), note)
        return Option(Text(f"mill.{key}.label"), picture, ask_first)

    options = [
        *hint_options(play, partial(hint_screen, match)),
        slides_option(stage, Text("mill.standings.title"), "podium", [standings(match)]),
    ]
    if match.over:
        return options
    options.append(slides_option(stage, Text("mill.where.label"), "map-pin", _whereabouts(match)))
    # Only the player to move may give up, and nobody speaks for the computer.
    if not match.seat(match.state.turn).level:
        options.append(ending("resign", "white-flag", Resign()))
        options.append(ending("agree", "handshake", AgreeDraw()))
    return options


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
