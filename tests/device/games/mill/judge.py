"""Seats a mill family at a table, and compares the box with what they really did."""

from collections import Counter
from random import Random

from device.players import Seat
from rules.mill.board import POINTS
from rules.mill.state import BLACK, WHITE
from tests.device.games.mill.cardboard import Cardboard
from tests.device.games.mill.family import Family
from tests.device.games.mill.players import without_sensor_at
from tests.device.games.mill.readers import (
    COLOUR_OF,
    Console,
    StallError,
    key_of,
    pictured,
    purpose,
    requested,
)
from tests.device.table import SENSORS, QuickTable

FAULTS = ("false instruction", "stall", "wrong record", "swapped colours")


class FaultError(Exception):
    """Its arguments are one of FAULTS, and the particulars."""


def judge_a_game(sit_down, game, seed, *, clumsy, rival=False, blind=False):
    """Counts of what happened, and the game's first fault or None. `rival` is the computer."""
    rng = Random(seed)
    preset = rng.choice(["printed", "printed", "standard"])
    flags = ("--game", game, "--rule", f"preset={preset}", "--rule", "quiet_turns=30")
    table = sit_down(*flags, kind=QuickTable, config=SENSORS, seed=seed)
    computer = rng.choice([WHITE, BLACK]) if rival else None
    if computer:
        colours = {WHITE: "white", BLACK: "black"}
        table.match.change_seats([Seat(c, level=int(p == computer)) for p, c in colours.items()])
    if blind:
        opening = pictured(table.state)
        unwired = rng.choice([point for point in POINTS if point not in opening])
        without_sensor_at(table, unwired)
    table.box.current.show()
    judge = Judge(table)
    haste = rng.choice([0, 0.1, 0.25]) if clumsy else 0
    console = Console(lambda: table.screen, judge.press, judge.wait)
    family = Family(
        table.match.game,
        judge.cardboard,
        console,
        rng,
        clumsy=clumsy,
        haste=haste,
        computer=computer,
    )
    try:
        judge.watch(family)
    except FaultError as fault:
        return judge.counts, fault
    finally:
        table.close()
    return judge.counts, None


class Judge:
    def __init__(self, table):
        self.table = table
        self.cardboard = Cardboard(self._close_reeds)
        self.counts = Counter(games=1)
        self._screen, self._record = None, []

    def watch(self, family):
        self.family = family
        try:
            for _ in family.play():
                self._check_the_record()
        except StallError as stall:
            # They wait in vain for a screen that shows their game.
            if self.table.actions != family.meant[: len(self.table.actions)]:
                self._check_the_record()
            self._fail("stall", stall)
        finally:
            self.counts["actions"] = len(family.meant)
            self.counts["slips"] = family.slips.total()
        assert self.table.match.status == "finished"
        # Only holding ROLL, which this family never does, or a flicker makes the box drop a sensor.
        self.counts["sensors blamed"] = len(self.table.box.sensing.faults)

    def press(self, button):
        self.table.press(button)
        self._look()

    def wait(self, duration_ms):
        for waited_ms in range(0, duration_ms, self.table.step_ms):
            self.table.wait(min(self.table.step_ms, duration_ms - waited_ms))
            self._look()

    def _close_reeds(self, points):
        self.table.pawns = list(points)
        self.table.feel()

    def _look(self):
        screen, before = self.table.screen, self._screen
        if screen is before or screen == before:
            return
        self._screen, record = screen, self.table.actions
        self.counts["revised"] += record[: len(self._record)] != self._record
        self._record = record
        meaning = purpose(screen)
        self.counts["questions"] += meaning == "question" and purpose(before) != "question"
        if meaning == "fix":
            self.counts["instructions"] += 1
            if not any(self._is_true(screen, each) for each in self._positions()):
                self._fail("false instruction", screen)

    def _positions(self):
        """Where the pawns belong: now, or once the action that the box awaits has been made."""
        family, match = self.family, self.table.match
        yield family.position
        if self.table.actions[:-1] == family.meant and match.entries:
            last = match.entries[-1]
            if last.player == family.computer or family.is_unseen(last.action):
                yield last.state

    def _is_true(self, screen, position):
        diagram, real = screen.diagram, self.cardboard.pawns
        belongs, shown = pictured(position), pictured(diagram)
        colours = {belongs.get(point) for point in diagram.framed}
        if any(belongs.get(point) != shown[point] for point in diagram.framed):
            return False
        if screen.symbol and colours - {COLOUR_OF[screen.symbol]}:
            return False
        if any(point in real and real[point] == belongs.get(point) for point in diagram.crossed):
            return False
        if diagram.way and diagram.way[0] in real:
            return {real[diagram.way[0]]} == colours
        # A pawn that only leans over a point is not to be taken off it, or moved from it.
        handles_a_pawn = diagram.way or key_of(screen.message) == "mill.fix.take"
        return not (handles_a_pawn and diagram.crossed & set(self.cardboard.askew))

    def _check_the_record(self):
        table, meant = self.table, self.family.meant
        record, state = table.actions, table.state
        if purpose(table.screen) == "request":
            if str(requested(table.screen)) != record[-1]:
                self._fail("false instruction", table.screen)
            record, state = record[:-1], table.match.state_before_last
        real, believed = self.cardboard.pawns, pictured(state)
        if real.keys() == believed.keys() and real != believed:
            self._fail("swapped colours", believed)
        if record != meant or real != believed:
            self._fail("wrong record", believed)

    def _fail(self, fault, particulars):
        meant, record = " ".join(self.family.meant), " ".join(self.table.actions)
        raise FaultError(fault, f"meant {meant}; recorded {record}; {particulars}")
