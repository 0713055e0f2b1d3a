"""A mill game's own entries in the game menu, and its rules in short."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.games.mill.diagrams import mill_of, plain, proposal
from device.games.mill.labels import footer, is_example, notation, player_screen
from device.games.mill.play import MillPlay
from device.games.mill.screens import MillScreen
from device.language import Text, Words
from device.play import hint_options
from device.saves.match import Match
from device.screens import GO_ON, Rows, Screen, notice
from device.ui import Option, confirm, slides_option, sounds
from rules.actions import AgreeDraw, Resign
from rules.computer.advice import Advice
from rules.mill import BLACK, WHITE, Mill, MillState
from rules.mill.settings import VARIANTS, gait_of


def mill_options(play: MillPlay) -> list[Option]:
    stage, match = play.stage, play.match

    def offer_draw() -> None:
        # The box imports the search only when it is needed.
        from rules.computer.mill_draw import accepts_draw

        rival = match.seat(BLACK if match.state.turn == WHITE else WHITE)
        if not rival.level or accepts_draw(mill_of(match), match.state):
            play.act(AgreeDraw())
        else:
            stage.pop(2)
            stage.announce(notice("mill.declined", "computer", GO_ON), sounds.REFUSE)

    def ending(key: str, picture: str, end: Callable[[], None]) -> Option:
        who = match.seat(match.state.turn).badge
        question, note = Text(f"mill.{key}.question", who=who), Text(f"mill.{key}.note")
        ask_first = partial(confirm, stage, question, end, note)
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
        options.append(ending("resign", "white-flag", partial(play.act, Resign())))
        options.append(ending("agree", "handshake", offer_draw))
    return options


def hint_screen(match: Match, advice: Advice) -> Screen:
    after, _ = match.game.apply(match.state, advice.action)
    diagram, why = proposal(after, advice.action), Text(f"hint.{advice.reason}")
    return MillScreen(diagram, "", notation(advice.action), why, footer=GO_ON)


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
            GO_ON,
            footer(match),
        )
        for player in (WHITE, BLACK)
    ]


def mill_rules(game: Mill) -> list[Words]:
    variant, settings = VARIANTS[game.name], game.settings
    gait = gait_of(game.name, settings)
    if variant.first_mill_wins:
        keys = ["mill", gait, "first-mill", "example" if is_example(game) else None]
    else:
        keys = [
            "place-or-move" if variant.moves_with_pawns_in_hand else "place",
            gait,
            "mill",
            "capture-protected" if settings.protect_mills else "capture-any",
            "two-captures" if settings.double_capture else "one-capture",
            "flying" if settings.flying else None,
            "lose",
            "double-mill" if settings.double_mill_wins else None,
        ]
    draws = {"repetitions": settings.repetitions, "quiet": settings.quiet_turns}
    return [
        *(Text(f"mill.rules.{key}", pawns=game.pawns_each) for key in keys if key),
        *(Text(f"mill.rules.{key}", n=n) for key, n in draws.items() if n),
    ]
