"""The whole simulator but its page, under a virtual clock."""

from device.simulator.commands import Drop, Lift, Push
from device.simulator.simulator import Simulator
from drivers.buttons import Button

ROLL, PREVIOUS, NEXT, BACK = Button
STEP_MS = 5


class Player:
    def __init__(self, machine, bench, die):
        self.machine, self.bench, self.die = machine, bench, die
        self._simulator = Simulator(bench, machine.box)
        self.topics = {}
        """The latest that the page was told."""
        self.now_ms = 0
        self.spots = {}
        self.moves = []
        """Each pawn and the spot that it came to, whoever moved it."""
        self.captions = set()
        self.wait(500)
        self.moves.clear()

    @property
    def view(self):
        return self.machine.view

    @property
    def actions(self):
        return [str(entry.action) for entry in self.machine.box.current.match.entries]

    def wait(self, duration_ms, *commands):
        commands = [(1, command) for command in commands]
        for _ in range(duration_ms // STEP_MS):
            self.now_ms += STEP_MS
            self.machine.step(self.now_ms)
            news, commands = self._simulator.step(self.view, commands, self.now_ms), []
            self.topics |= news
            self.captions.add(self.view.caption)
            if "table" in news:
                spots = {pawn["id"]: pawn["spot"] for pawn in news["table"]["pawns"]}
                self.moves += [move for move in spots.items() if move[1] != self.spots.get(move[0])]
                self.spots = spots

    def reads(self, words):
        until_ms = self.now_ms + 60_000
        while words not in self.view.caption:
            assert self.now_ms < until_ms, f"{words!r} never came: {self.view.caption}"
            self.wait(25)

    def press(self, *buttons):
        for button in buttons:
            self.wait(200, Push(button, down=True), Push(button, down=False))

    def choose(self, *labels):
        for label in labels:
            for _ in range(20):
                if label in self.view.caption:
                    break
                self.press(NEXT)
            assert label in self.view.caption
            self.wait(400)
            self.press(ROLL)

    def throw(self, *dice):
        self.die.next.extend(dice)
        self.press(ROLL)

    def drag(self, pawn, spot, rest_ms, carry_ms=400):
        self.wait(carry_ms, Lift(pawn))
        self.wait(rest_ms, Drop(pawn, spot))
