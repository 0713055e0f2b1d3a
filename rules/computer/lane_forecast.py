"""The turns that a Żużel pawn alone on the track can expect to need, in the best lanes.

A *distance* counts fields from START over all laps. Lanes are free to change, so nothing else
matters but the start lane, in which an accident makes the pawn begin again.
"""

from collections.abc import Callable
from functools import lru_cache

from rules.actions import PIPS
from rules.place import START, Place
from rules.speedway.board import COLOUR_STEPS, FIELDS, LANES, Colour
from rules.speedway.game import Speedway

_SIDES = len(PIPS)
_MEAN_PIPS = sum(PIPS) / _SIDES
_LONGEST_RIDE = max(PIPS) + max(COLOUR_STEPS.values())
# A shade under a sixth, so that even lanes that never reach the finish have a finite cost.
_CHANCE = (1 - 1e-10) / _SIDES
# A few rounds settle any board that can be finished. On others, rounding may never let them.
_MOST_ROUNDS = 20
_TURNS = -1
"""The key of an equation's constant term, beside the distances."""


class Forecast:
    """Policy iteration, from a first guess that ignores the colours."""

    def __init__(self, game: Speedway, start_lane: int) -> None:
        self.length = game.settings.laps * FIELDS
        self._start_lane = start_lane
        self._landings = {lane: _landings(game, lane) for lane in LANES}
        self._turns = [(self.length + 1 - at) / _MEAN_PIPS for at in range(self.length + 1)]
        self._lanes = [start_lane] * (self.length + 1)
        self._rounds = 0
        self._settled = False

    def refine(self, should_stop: Callable[[], bool]) -> None:
        """Improve the forecast until it is exact or is stopped. The next call carries on."""
        while not (self._settled or should_stop()):
            lanes = self._better_lanes()
            if self._rounds == _MOST_ROUNDS or (self._rounds and lanes == self._lanes):
                self._settled = True
            elif turns := self._solve(lanes, should_stop):
                self._lanes, self._turns = lanes, turns
                self._rounds += 1

    def turns_from(self, distance: int) -> float:
        if distance < START:
            # Only a pawn whose lap was forfeited can be sent back this far.
            return self._turns[START] - distance / _MEAN_PIPS
        return self._turns[distance] if distance <= self.length else 0.0

    def turns_from_start(self, laps: int) -> float:
        """From START, with that many laps done."""
        line = laps * FIELDS
        total = 0.0
        for cost, end in self._landings[self._start_lane][line + 1 : line + 1 + _SIDES]:
            # An accident undoes the laps, but going back stops at the line.
            total += cost + self.turns_from(end if end == START else max(end, line))
        return total / _SIDES

    def _better_lanes(self) -> list[int]:
        turns = self._turns + [0.0] * _LONGEST_RIDE
        costs = {
            lane: [cost + turns[end] for cost, end in landings]
            for lane, landings in self._landings.items()
        }
        lanes = self._lanes.copy()
        for at in range(1, self.length + 1):
            reach = slice(at + 1, at + 1 + _SIDES)
            # The margin keeps rounding from swapping two equal lanes for ever.
            least = sum(costs[lanes[at]][reach]) * (1 - 1e-9)
            for lane in LANES:
                if (cost := sum(costs[lane][reach])) < least:
                    lanes[at], least = lane, cost
        return lanes

    def _solve(self, lanes: list[int], should_stop: Callable[[], bool]) -> list[float] | None:
        """The expected turns in those lanes, by elimination from the finish backwards.

        Sweeping until the values settle would take hundreds of passes where accidents are likely.
        """
        equations: list[dict[int, float]] = [{} for _ in range(self.length + 1 + _LONGEST_RIDE)]
        for at in range(self.length, -1, -1):
            if at % FIELDS == 0 and should_stop():
                return None
            terms = {_TURNS: 0.0}
            for cost, end in self._landings[lanes[at]][at + 1 : at + 1 + _SIDES]:
                terms[_TURNS] += cost * _CHANCE
                terms[end] = terms.get(end, 0.0) + _CHANCE
            for ahead in range(max(terms), at, -1):
                if weight := terms.pop(ahead, 0.0):
                    for term, share in equations[ahead].items():
                        terms[term] = terms.get(term, 0.0) + weight * share
            if returns := terms.pop(at, 0.0):
                terms = {term: share / (1 - returns) for term, share in terms.items()}
            equations[at] = terms
        turns: list[float] = []
        for terms in equations[: self.length + 1]:
            constant = terms.pop(_TURNS)
            turns.append(constant + sum([share * turns[at] for at, share in terms.items()]))
        return turns


@lru_cache(maxsize=len(LANES))
def forecast_for(game: Speedway, start_lane: int) -> Forecast:
    """Kept for each player until the board or the settings change."""
    return Forecast(game, start_lane)


def _landings(game: Speedway, lane: int) -> list[tuple[int, int]]:
    """By the distance that a throw reaches: the turns that it uses up, and where the pawn rests."""
    length = game.settings.laps * FIELDS
    lap = [game.board.colour_at(Place(field, lane)) for field in range(1, FIELDS + 1)]
    landings = [(1, at) for at in range(length + 1 + _SIDES)]
    for field, colour in enumerate(lap, 1):
        if colour is not Colour.PLAIN:
            for at in range(field, length + 1, FIELDS):
                end = START if colour is Colour.RED else at + COLOUR_STEPS.get(colour, 0)
                landings[at] = int(colour is not Colour.BLUE), max(end, START)
    return landings
