"""Short, crowded single tracks, with every setting and every effect."""

from random import Random

from rules import SetupError, new_game
from rules.track.board import EFFECTS

FLAGS = ("throw_off", "entry_six_repeats", "six_repeats", "extra_throws_stack", "chain")
KINDS = (*EFFECTS, "goto", "repeat", "text", "picture")


def random_board(chance):
    """A parsed board file that names every setting. It may have a trap or an endless chain."""
    length, crowding = chance.choice([3, 6, 12, 16, 20, 30]), chance.choice([0.2, 0.5, 0.8])
    # Chains and traps come of many fields of a few kinds, so half the boards have only those.
    kinds = chance.choices(KINDS, k=3) if chance.random() < 0.5 else KINDS
    fields = {
        field: _random_field(chance, chance.choice(kinds), field, length)
        for field in range(1, length)
        if chance.random() < crowding
    }
    dice, finish = chance.randint(1, 2), chance.choice(["any", "exact", "bounce"])
    throws = [sorted(chance.choices("123456", k=dice)) for _ in range(chance.randint(0, 3))]
    rules = {flag: chance.random() < 0.5 for flag in FLAGS} | {
        "first": chance.randint(1, 2),
        "entry": chance.sample(range(1, 7), chance.choice([0, 0, 1, 3])),
        "exact_finish": finish == "exact",
        "bounce": finish == "bounce",
        "dice": dice,
        "meeting": chance.choice(["share", "bump", "return", "swap"]),
        "openings": {" ".join(throw): chance.randint(1, length) for throw in throws},
    }
    return {"length": length, "fields": fields, "rules": rules}


def _random_field(chance, kind, field, length):
    values = {
        "wait": chance.randint(1, 3),
        "move": chance.choice([-1, 1]) * chance.randint(1, length),
        "goto": chance.choice([end for end in range(length + 1) if end != field]),
        "hospital": chance.randint(1, length - 1),
        "text": "A pond.",
        "picture": "goose",
    }
    return {kind: values.get(kind, True)}


def random_track(seed):
    """The seed's first board that is accepted, and a game on it."""
    chance = Random(seed)
    while True:
        board, name = random_board(chance), chance.choice(["dakar", "rally", "goose"])
        try:
            return board, new_game(name, players=chance.randint(2, 4), board=board)
        except SetupError as error:
            if "never reach the finish" not in str(error) and "for ever" not in str(error):
                raise
