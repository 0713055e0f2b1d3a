"""Describes how each player stands, in words that are ready to show."""

from typing import Any

from device.box.page_view import PageView
from device.language import Language, Text, Words
from rules.mill.game import Mill
from rules.mill.state import MillState
from rules.place import START
from rules.race.game import Race
from rules.race.state import RaceState
from rules.speedway.game import Speedway
from rules.track.game import SingleTrack


def describe_players(view: PageView, words: Language) -> list[dict[str, Any]]:
    """In seating order. Each has lines of `facts`; a racer may have a `penalty` and `tokens`."""
    state = view.state
    described = []
    for player, seat in enumerate(view.seats, 1):
        standing = {
            "colour": seat.colour,
            "symbol": seat.symbol,
            "name": words.say(seat.title),
            "computer": words.say(_text("computer")) if seat.level else None,
            "turn": state.turn == player,
            "place": state.places.index(player) + 1 if player in state.places else None,
            "wanted": view.wanted[player - 1],
        }
        if isinstance(view.game, Race):
            standing |= _racer(view.game, state, player, words)
        elif isinstance(view.game, Mill):
            standing |= _miller(view.game, state, player, words) | {"by_hand": view.by_hand}
        described.append(standing)
    return described


def _text(key: str, **arguments: Words | int) -> Text:
    return Text(f"page.standings.{key}", **arguments)


def _racer(game: Race, state: RaceState, player: int, words: Language) -> dict[str, Any]:
    count = state.pawn(player).tokens
    facts, penalty = _race_facts(game, state, player), _penalty(game, state, player)
    return {
        "facts": [words.say(fact) for fact in facts],
        "penalty": words.say(penalty) if penalty else None,
        "tokens": {"count": count, "text": words.say(_text("tokens", n=count))} if count else None,
    }


def _race_facts(game: Race, state: RaceState, player: int) -> list[Text]:
    pawn = state.pawn(player)
    if player in state.places:
        return [_text(f"place_{state.places.index(player) + 1}")]
    if pawn.place is None:
        return [_text("retired")]
    if isinstance(game, Speedway):
        return [_text("lap", lap=pawn.score.lap, laps=game.settings.laps)]
    if pawn.in_hospital:
        return [_text("hospital")]
    if isinstance(game, SingleTrack) and pawn.place.field != START:
        return [_text("field", field=pawn.place.field, length=game.board.length)]
    return [_text("at_start")]


def _penalty(game: Race, state: RaceState, player: int) -> Text | None:
    if state.turn is None or state.throw_off:
        return None
    if state.unclaimed == player:
        return _text("unclaimed")
    if wait := state.pawn(player).wait:
        return _text("wait", n=wait)
    if isinstance(game, SingleTrack) and game.needs_entry(state, player):
        *others, last = map(str, game.settings.entry)
        throws = _text("or", first=", ".join(others), last=last) if others else last
        return _text("needs", throws=throws)
    return None


def _miller(game: Mill, state: MillState, player: int, words: Language) -> dict[str, Any]:
    hand, on_board = state.in_hand(player), len(state.pawns_of(player))
    facts = [_text("on_board", n=on_board)]
    if state.turn is None:
        ending = "draw" if not state.places else "won" if state.places[0] == player else "lost"
        facts.insert(0, _text(ending))
    elif hand:
        facts.append(_text("hand", n=hand))
    return {
        "facts": [words.say(fact) for fact in facts],
        "hand": hand,
        "lost": game.pawns_each - hand - on_board,
    }
