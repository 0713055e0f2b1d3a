"""Races of two in Żużel, in which only the choice of lanes differs."""

from collections.abc import Callable
from random import Random

from rules.actions import Action, ChangeLane
from rules.computer.advice import LEVELS, advise
from rules.race.state import RaceState
from rules.speedway.board import LANES
from rules.speedway.game import Speedway, SpeedwaySettings

Rider = Callable[[Speedway, RaceState, int, Random], Action | None]
"""What the player does before a throw."""


def advised(game: Speedway, state: RaceState, player: int, chance: Random) -> Action | None:
    action = advise(game, state, level=LEVELS[-1], seed=0, should_stop=lambda: False).action
    return action if isinstance(action, ChangeLane) else None


def stays_in_lane(game: Speedway, state: RaceState, player: int, chance: Random) -> None:
    return None


def random_lanes(game: Speedway, state: RaceState, player: int, chance: Random) -> Action:
    return ChangeLane(chance.choice(game.open_lanes(state, player)))


def races_won(rider: Rider, rival: Rider, races: int) -> int:
    """On the example board, over three laps. Each seat has each pair of start lanes alike."""
    pairs = [(one, other) for one in LANES for other in LANES if one != other]
    won = 0
    for number in range(races):
        lanes = pairs[number * len(pairs) // races]
        game = Speedway(players=2, settings=SpeedwaySettings(lanes=lanes))
        seat, chance, state = 1 + number % 2, Random(number), game.start()
        while state.turn is not None:
            if action := (rider if state.turn == seat else rival)(game, state, state.turn, chance):
                state, _ = game.apply(state, action)
            state, _ = game.apply(state, chance.choice(game.rolls))
        won += state.places[0] == seat
    return won
