"""A match of mill games, refereed by the rules."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

from rules.actions import Action
from rules.computer.mill_search import DECIDED, Search
from rules.mill.game import Mill
from rules.mill.state import BLACK, WHITE, MillState
from tools.matches.players import Player

MOST_TURNS = 200
"""Then the game is drawn, as in OpenSpiel."""
_PROOF_TURNS = 16


class Result(NamedTuple):
    """One game, from the side of the first player of the match."""

    number: int
    colour: int
    points: float
    ending: str
    played: list[Action]

    def __str__(self) -> str:
        colour, actions = ("white", "black")[self.colour == BLACK], " ".join(map(str, self.played))
        return f"game {self.number + 1}, {colour}, {self.points:g} ({self.ending}): {actions}"


class Score(NamedTuple):
    won: int
    drawn: int
    lost: int

    @property
    def share(self) -> float:
        return (self.won + self.drawn / 2) / sum(self)

    @property
    def margin(self) -> float:
        """Half the share's 95% interval. A win and a loss are added, so a clean sweep has one."""
        won, drawn, lost = padded = Score(self.won + 1, self.drawn, self.lost + 1)
        spread = (won + drawn / 4) / (won + drawn + lost) - padded.share**2
        return 1.96 * sqrt(spread / sum(padded))

    def __str__(self) -> str:
        counts = f"won {self.won}, drew {self.drawn}, lost {self.lost}"
        return f"{counts}: {self.share:.1%} ± {self.margin * 100:.0f}"


def play_match(
    game: Mill,
    player: Player,
    rival: Player,
    games: int,
    *,
    random_actions: int = 4,
    seed: int = 0,
    jobs: int = 1,
    on_result: Callable[[Result], object] = lambda result: None,
) -> Score:
    """Each random opening is played twice, with the colours swapped."""

    def score(results: Iterable[Result]) -> Score:
        points = []
        for result in results:
            on_result(result)
            points.append(result.points)
        return Score(*map(points.count, (1, 0.5, 0)))

    play = partial(_play, game, player, rival, random_actions, seed)
    if jobs == 1:
        return score(map(play, range(games)))
    with ProcessPoolExecutor(jobs) as pool:
        return score(pool.map(play, range(games)))


def random_opening(game: Mill, actions: int, chance: Random) -> tuple[MillState, list[Action]]:
    """That many random actions, drawn again if they end the game."""
    state, played = game.start(), []
    while len(played) < actions:
        played.append(chance.choice(game.legal(state)))
        state, _ = game.apply(state, played[-1])
        if state.turn is None:
            state, played = game.start(), []
    return state, played


def _is_forced_win(game: Mill, state: MillState) -> bool:
    _turn, score = Search(game, state, lambda: False).best_turn(_PROOF_TURNS)
    return abs(score) > DECIDED


def _play(
    game: Mill, player: Player, rival: Player, random_actions: int, seed: int, number: int
) -> Result:
    chance = Random(f"{seed}/{number // 2}")
    state, played = random_opening(game, random_actions, chance)
    # Only a game that starts with its pawns on the board can be decided so soon.
    while game.opening and _is_forced_win(game, state):
        state, played = random_opening(game, random_actions, chance)
    colour, turns = BLACK if number % 2 else WHITE, random_actions
    while state.turn is not None and turns < MOST_TURNS:
        played.append((player if state.turn == colour else rival)(game, state, played, chance))
        state, _ = game.apply(state, played[-1])
        turns += not state.captures_due
    points = float(state.places[0] == colour) if state.places else 0.5
    return Result(number, colour, points, state.ending or "too-long", played)
