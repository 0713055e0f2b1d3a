"""Mill positions from seeded games, under every variant and setting."""

from random import Random

from rules import new_game
from rules.computer.advice import LEVELS, advise
from rules.mill.settings import VARIANTS
from tools.matches.players import novice

HOUSE_RULES = [
    {},
    {"preset": "standard", "knight": "grid"},
    {"protect_mills": True, "flying": True},
    {"double_mill_wins": False},
]
MILL_GAMES = [new_game(name, rules=rules) for name in VARIANTS for rules in HOUSE_RULES]


def game_id(game):
    return f"{game.name}-{MILL_GAMES.index(game) % len(HOUSE_RULES)}"


def states_of(game, games):
    """Each state but the last. Chance alone closes few mills, so a novice plays half the time."""
    for seed in range(games):
        chance, state = Random(seed), game.start()
        while state.turn:
            yield state
            careful = chance.random() < 0.5
            action = (
                novice(game, state, [], chance) if careful else chance.choice(game.legal(state))
            )
            state, _ = game.apply(state, action)


def whole_turns(game, state):
    """The state after each way to play out the turn, captures included."""
    for action in game.legal(state):
        after, _ = game.apply(state, action)
        yield from whole_turns(game, after) if after.captures_due else [after]


def ask(table, level=LEVELS[-1], seed=0, depth=3):
    return advise(
        table.game, table.state, level=level, seed=seed, should_stop=lambda: False, max_depth=depth
    )
