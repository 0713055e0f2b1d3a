"""A game on a table, played in notation."""

import pytest

from rules import IllegalActionError, new_game, parse_action
from rules.mill.state import MillState
from rules.race.events import Moved


class Table:
    def __init__(self, name, players=2, board=None, **rules):
        self.game = new_game(name, players=players, board=board, rules=rules)
        self.state = self.game.start()
        self.events = ()

    def play(self, actions):
        """Take the comma-separated actions. `events` keeps those of the last one."""
        for action in actions.split(","):
            self.state, self.events = self.game.apply(self.state, parse_action(action))
        return self

    def refusal(self, action):
        with pytest.raises(IllegalActionError) as refused:
            self.play(action)
        return str(refused.value)

    @property
    def turn(self):
        return self.state.turn

    @property
    def legal(self):
        return set(self.game.describe(self.state)["legal"])

    @property
    def pawns(self):
        """Each race pawn's place, as it is written; None once it has left the track."""
        return [pawn.place and str(pawn.place) for pawn in self.state.pawns]

    def each(self, what):
        """Each race pawn's laps, tokens or wait."""
        return [pawn[what] for pawn in self.game.describe(self.state)["pawns"]]

    @property
    def happened(self):
        return [event.kind for event in self.events]

    @property
    def way(self):
        """The fields at which the last action's moves ended, in order; None is the finish."""
        moves = (event for event in self.events if isinstance(event, Moved))
        return [move.end and move.end.field for move in moves]

    @property
    def held(self):
        return [player for player, pawn in enumerate(self.state.pawns, 1) if pawn.held]


def track(fields, players=2, length=30, **rules):
    """A family's own board, under Dakar's settings but for those named."""
    return Table("dakar", players, {"length": length, "fields": fields}, **rules)


def mill_table(white, black, name="mill", hand=(0, 0), turn=1, **rules):
    table = Table(name, **rules)
    table.state = MillState(turn, frozenset(white.split()), frozenset(black.split()), hand)
    return table
