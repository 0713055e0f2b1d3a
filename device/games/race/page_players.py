"""How a racer stands, in words for the page."""

from typing import Any

from device.language import Language, Text
from device.play.page_words import standing
from rules.place import START
from rules.race.game import Race
from rules.race.state import RaceState
from rules.speedway.game import Speedway
from rules.track.game import SingleTrack


def describe_racer(game: Race, state: RaceState, player: int, words: Language) -> dict[str, Any]:
    count = state.pawn(player).tokens
    facts, penalty = _race_facts(game, state, player), _penalty(game, state, player)
    return {
        "facts": [words.say(fact) for fact in facts],
        "penalty": words.say(penalty) if penalty else None,
        "tokens": {"count": count, "text": words.say(standing("tokens", n=count))}
        if count
        else None,
    }


def _race_facts(game: Race, state: RaceState, player: int) -> list[Text]:
    pawn = state.pawn(player)
    if player in state.places:
        return [standing(f"place_{state.places.index(player) + 1}")]
    if pawn.place is None:
        return [standing("retired")]
    if isinstance(game, Speedway):
        return [standing("lap", lap=pawn.score.lap, laps=game.settings.laps)]
    if pawn.in_hospital:
        return [standing("hospital")]
    if isinstance(game, SingleTrack) and pawn.place.field != START:
        return [standing("field", field=pawn.place.field, length=game.board.length)]
    return [standing("at_start")]


def _penalty(game: Race, state: RaceState, player: int) -> Text | None:
    if state.turn is None or state.throw_off:
        return None
    if state.unclaimed == player:
        return standing("unclaimed")
    if wait := state.pawn(player).wait:
        return standing("wait", n=wait)
    if isinstance(game, SingleTrack) and game.needs_entry(state, player):
        *others, last = map(str, game.settings.entry)
        throws = standing("or", first=", ".join(others), last=last) if others else last
        return standing("needs", throws=throws)
    return None
