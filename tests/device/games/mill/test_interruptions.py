"""Undo and a pulled plug never leave a pawn of the wrong colour, for players who do as told."""

from collections import Counter
from random import Random

import pytest

from rules.actions import Capture, Move
from tests.device.games.mill.cardboard import Cardboard
from tests.device.games.mill.players import MILLS, keen_action, seated
from tests.device.games.mill.readers import end_of, pictured, purpose
from tests.device.table import SENSORS, QuickTable
from tests.device.undoing import undo

ACTIONS = 60


class Players:
    """They play carefully, and put the board back by the screen alone. Only checks see more."""

    def __init__(self, table, chance):
        self.table, self.chance, self.counts = table, chance, Counter()
        self.board, self.rules = Cardboard(self._close_reeds), table.match.game
        self.positions = [self.rules.start()]
        """The game as they have played it."""

    def play(self):
        while self.counts["actions"] < ACTIONS and self.positions[-1].turn:
            self._follow_the_screen()
            assert self.board.pawns == pictured(self.table.state), "wrong board"
            assert self.table.state == self.positions[-1], "wrong record"
            self._act(keen_action(self.rules, self.positions[-1], self.chance))
            if self.chance.random() < 0.2:
                self._interrupt()

    def _act(self, action):
        colour = self.positions[-1].turn
        self.positions.append(self.rules.apply(self.positions[-1], action)[0])
        if isinstance(action, Move | Capture):
            self._lift(action.start if isinstance(action, Move) else action.point)
        if not isinstance(action, Capture):
            self.board.set(end_of(action), colour)
        self.table.wait(4000)
        assert self.table.actions[-1] == str(action), "wrong record"
        self.counts["actions"] += 1

    def _follow_the_screen(self):
        for _ in range(100):
            self.table.wait(1500)
            screen = self.table.screen
            if purpose(screen) == "turn":
                return
            if purpose(screen) == "fix":
                self._do_one_thing(screen.diagram)
                if self.chance.random() < 0.15:
                    self._interrupt()
        raise AssertionError(f"stall: {self.table.says}")

    def _do_one_thing(self, diagram):
        if diagram.way:
            start, end = diagram.way
            colour = self._lift(start)
            assert colour == pictured(diagram)[end], f"false instruction: {self.table.says}"
            self.board.set(end, colour)
        elif diagram.crossed:
            self._lift(min(diagram.crossed))
        else:
            point = min(diagram.framed)
            self.board.set(point, pictured(diagram)[point])
        self.table.wait(600)

    def _interrupt(self):
        table = self.table
        for _ in range(undo(table, self.chance.randrange(5))):
            self.positions.pop()
            self.counts["undos"] += 1
        if self.positions[-1].turn and self.chance.random() < 0.4:
            table.restart(*table.flags)
            self.counts["restarts"] += 1

    def _lift(self, point):
        colour = self.board.lift(point)
        self.table.wait(500)
        return colour

    def _close_reeds(self, points):
        self.table.pawns = list(points)
        self.table.feel()


def interrupted_game(sit_down, game, seed):
    table = seated(sit_down, game, kind=QuickTable, config=SENSORS, seed=seed)
    players = Players(table, Random(seed))
    players.play()
    table.close()
    return players.counts


@pytest.mark.parametrize("game", MILLS)
def test_every_point_gets_its_own_colour_back(sit_down, request, report, game):
    seeds = range(30 if request.config.getoption("--long") else 3)
    totals = sum((interrupted_game(sit_down, game, seed) for seed in seeds), Counter())
    report(f"{game}, interrupted: " + ", ".join(f"{n} {what}" for what, n in totals.items()))
    assert min(totals["undos"], totals["restarts"]) >= len(seeds)
