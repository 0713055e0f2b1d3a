"""Who is ahead, why the race ended, and where every pawn belongs."""

from device.games.race.labels import field_name
from device.games.race.travel import Says, Travel, pawn_move
from device.language import Text, Words
from device.saves.match import Match
from device.screens import Rows, Screen
from rules.place import START
from rules.race import RaceState
from rules.speedway import Speedway


def ranking(state: RaceState) -> list[int]:
    """The players in order: finishers, racers by how far they have come, then those who left."""

    def progress(player: int) -> tuple[int, int]:
        pawn = state.pawn(player)
        return pawn.laps - pawn.laps_paid_ahead, state.racing()[player].field

    racing = sorted(state.racing(), key=progress, reverse=True)
    return list(dict.fromkeys([*state.places, *racing, *reversed(state.retired)]))


def standings(match: Match) -> Rows:
    def row(rank: int, player: int) -> tuple[Words, Words]:
        who = match.seat(player).badge
        # A race that was stopped gives no place that was not raced for.
        is_ranked = not match.over or player in match.state.places
        label = Text("race.ranked", rank=rank, who=who) if is_ranked else who
        return label, _how_far(match, player)

    rows = tuple(row(*each) for each in enumerate(ranking(match.state), 1))
    if match.state.turn is None and not match.state.places:
        return Rows(Text("common.draw"), rows)
    return Rows(Text("race.results" if match.over else "race.standings"), rows)


def why_ended(match: Match) -> Words:
    if not match.state.places:
        return Text("race.drawn")
    if match.state.places[0] in match.state.racing():
        return Text("race.won.alone")
    if isinstance(match.game, Speedway):
        return Text("race.won.laps", n=match.game.settings.laps)
    return Text("race.won.finish")


def whereabouts(match: Match) -> list[Screen]:
    state: RaceState = match.state
    racing = state.racing()
    return [
        Travel(
            match.seat(player).title,
            pawn_move(match, player, None, place),
            Text("race.leaf", number=number, count=len(racing)),
            Says.PLACE,
        )
        for number, (player, place) in enumerate(racing.items(), 1)
    ]


def _how_far(match: Match, player: int) -> Words:
    state: RaceState = match.state
    pawn = state.pawn(player)
    if player in state.retired:
        return Text("race.left")
    if isinstance(match.game, Speedway) and pawn.place and pawn.place.field != START:
        return Text("race.lap-and-field", lap=pawn.score.lap, field=pawn.place.field)
    return field_name(pawn.place)
