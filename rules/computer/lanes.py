"""Choosing a lane in Żużel: the next throw among the other pawns, then the forecast."""

from collections.abc import Callable
from typing import NamedTuple

from rules.actions import PIPS
from rules.computer.lane_forecast import Forecast, forecast_for
from rules.place import START, Place
from rules.race.state import Pawn, RaceState
from rules.speedway.board import COLOUR_STEPS, FIELDS, Colour
from rules.speedway.game import Speedway

_NO_DIFFERENCE_TURNS = 1e-6
_SETBACKS = (Colour.RED, Colour.VIOLET, Colour.YELLOW)


class Throw(NamedTuple):
    turns: float
    """Expected to the finish, this turn included."""
    colour: Colour
    """Of the place that the pips reach. Past the finish, all is plain."""
    crashes: bool = False


def choose_lane(
    game: Speedway, state: RaceState, player: int, should_stop: Callable[[], bool]
) -> tuple[int, str]:
    """The lane with the fewest expected turns, the present one in a tie, and the reason."""
    lanes = throws_by_lane(game, state, player, should_stop)
    turns = {lane: sum(t.turns for t in throws) / len(PIPS) for lane, throws in lanes.items()}
    present, good_enough = state.racing()[player].lane, min(turns.values()) + _NO_DIFFERENCE_TURNS
    best_lanes = [lane for lane in lanes if turns[lane] <= good_enough]
    best = min(best_lanes, key=lambda lane: abs(lane - present))
    if all(throws == lanes[best] for throws in lanes.values()):
        return best, "same-everywhere"
    # A change is explained against the lane that it leaves, and staying against the worst.
    rival = present if best != present else max(turns, key=turns.__getitem__)
    return best, _advantage(lanes[best], lanes[rival])


def throws_by_lane(
    game: Speedway, state: RaceState, player: int, should_stop: Callable[[], bool]
) -> dict[int, list[Throw]]:
    """For each open lane, what comes of each number of pips."""
    forecast = forecast_for(game, game.start_place(player).lane)
    forecast.refine(should_stop)
    places = state.racing()
    field, pawn = places.pop(player).field, state.pawn(player)
    others = set(places.values())
    return {
        lane: [_throw(game, forecast, pawn, field + pips, lane, others) for pips in PIPS]
        for lane in game.open_lanes(state, player)
    }


def _throw(
    game: Speedway, forecast: Forecast, pawn: Pawn, reach: int, lane: int, others: set[Place]
) -> Throw:
    """`reach` counts on past 47. Every token is taken to be claimed."""
    line = (pawn.laps - pawn.laps_paid_ahead) * FIELDS
    if line + reach > forecast.length:
        return Throw(1.0, Colour.PLAIN)
    landing = rest = Place(game.ahead(reach, 0), lane)
    colour, end = game.board.colour_at(landing), reach
    if landing not in others:
        if colour is Colour.RED:
            return Throw(1 + forecast.turns_from(START), colour)
        if colour in COLOUR_STEPS:
            end += COLOUR_STEPS[colour]
            rest = Place(game.ahead(end, 0), lane)
    if end < 1 and not pawn.crossed_line:
        return Throw(1 + forecast.turns_from_start(pawn.laps), colour)
    if rest in others and line + end <= forecast.length:
        earns_lap = max(reach, end) > FIELDS and not pawn.laps_paid_ahead
        return Throw(1 + forecast.turns_from_start(pawn.laps + earns_lap), colour, crashes=True)
    return Throw((colour is not Colour.BLUE) + forecast.turns_from(line + end), colour)


def _advantage(best: list[Throw], rival: list[Throw]) -> str:
    def lead(counts: Callable[[Throw], bool]) -> int:
        return sum(map(counts, best)) - sum(map(counts, rival))

    def only_rival_has(danger: Callable[[Throw], bool]) -> bool:
        return any(map(danger, rival)) and not any(map(danger, best))

    if only_rival_has(lambda throw: throw.colour is Colour.RED):
        return "no-red"
    if only_rival_has(lambda throw: throw.crashes):
        return "no-crash"
    if lead(lambda throw: throw.colour is Colour.GREEN and not throw.crashes) > 0:
        return "green-ahead"
    if lead(lambda throw: throw.colour is Colour.BLUE and not throw.crashes) > 0:
        return "blue-ahead"
    if lead(lambda throw: throw.crashes or throw.colour in _SETBACKS) < 0:
        return "fewer-setbacks"
    return "best-chances"
