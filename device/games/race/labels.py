"""Places and throws in words, and the strip of everyone's tokens and penalties."""

from device.language import Text, Words
from device.saves.match import Match
from device.screens import DIE_FACES, Cell, Strip
from rules.place import START, Place
from rules.race import RaceState
from rules.speedway import Speedway
from rules.track import SingleTrack


def race_of(match: Match) -> Speedway | SingleTrack:
    assert isinstance(match.game, Speedway | SingleTrack)
    return match.game


def field_name(place: Place | None) -> Words:
    if place is None:
        return Text("race.finish")
    return Text("race.start") if place.field == START else str(place.field)


def lane_name(place: Place | None) -> Words:
    return Text("race.lane", lane=place.lane) if place and place.lane else ""


def place_name(place: Place) -> Words:
    """A place in words, such as "field 12, lane 2"."""
    field = field_name(place) if place.field == START else Text("race.field", field=place.field)
    return Text("race.place", field=field, lane=place.lane) if place.lane else field


def pips_list(throws: tuple[int, ...]) -> Words:
    """Throws in words, such as "1 or 6"."""
    *others, last = sorted(throws)
    if len(others) > 1:
        return " ".join(map(str, (*others, last)))
    return Text("race.either", one=others[0], other=last) if others else str(last)


def strip(match: Match, state: RaceState, to_move: int | None) -> Strip:
    return tuple(
        Cell(seat.symbol, *_status(match, state, player), player == to_move)
        for player, seat in enumerate(match.seats, 1)
    )


def _status(match: Match, state: RaceState, player: int) -> tuple[str, str]:
    """A player's icon and figure in the strip."""
    game, pawn = race_of(match), state.pawn(player)
    if player in state.retired:
        return "out", ""
    if pawn.place is None:
        return "flag", str(state.places.index(player) + 1)
    if isinstance(game, Speedway):
        return ("token", str(pawn.tokens)) if pawn.tokens else ("", "")
    if state.throw_off:
        pips = state.throw_off[player - 1]
        if pips <= 0:
            return "", "–" if pips else "?"
        return "", DIE_FACES[pips - 1] if game.dice == 1 else str(pips)
    if pawn.held:
        return "padlock", ""
    if pawn.wait:
        return "hourglass", str(pawn.wait)
    if game.needs_entry(state, player):
        return "hospital" if pawn.in_hospital else "key", ""
    # A pawn only turns round on the last field, whose number may have no room here.
    return "", str(pawn.place.field) if pawn.place.field < game.board.length else ""
