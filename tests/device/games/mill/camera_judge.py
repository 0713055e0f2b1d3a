"""Seats a mill family under a camera, and compares the box with what they really did."""

from collections import Counter, deque
from random import Random
from time import process_time

from device.players import Seat
from rules.mill.state import BLACK, WHITE
from tests.device.camera_tables import Filmed
from tests.device.games.mill.camera_family import CameraFamily, WholeConsole
from tests.device.games.mill.judge import FaultError
from tests.device.games.mill.readers import StallError, key_of, pictured, purpose, requested

COLOURS = {WHITE: "white", BLACK: "black"}
CONFIRMED_MS = 1000
"""From the hand leaving until the record has the move. So long a screen may be out of date, too."""
MOST_BY_BUTTONS = 1 / 2
"""Of a game's actions, those of its outages included."""
MOST_OVERRULED = 2


def judge_a_game(sit_down, kind, game, seed, *, clumsy=True, rival=False, blot=False):
    """Counts of what happened, and the game's first fault or None. `rival` is the computer."""
    rng, began_s = Random(seed), process_time()
    preset = rng.choice(["printed", "printed", "standard"])
    flags = ("--game", game, "--rule", f"preset={preset}", "--rule", "quiet_turns=16")
    table = sit_down(*flags, kind=kind, seed=seed)
    computer = rng.choice([WHITE, BLACK]) if rival else None
    if computer:
        table.match.change_seats([Seat(c, level=int(p == computer)) for p, c in COLOURS.items()])
        table.box.current.show()
    judge = Judge(table)
    console = WholeConsole(lambda: table.screen, judge.press, judge.wait, judge.hold, judge.restart)
    family = CameraFamily(
        table.match.game, judge.room, console, rng, clumsy=clumsy, computer=computer, blot=blot
    )
    try:
        judge.watch(family)
    except FaultError as fault:
        return judge.counts, fault
    finally:
        table.close()
        judge.counts["CPU ms"] = round(1000 * (process_time() - began_s))
    return judge.counts, None


class Room:
    """The table as the family sees it, and what they can do to it."""

    def __init__(self, table):
        self._table = table
        self.pawns = {}
        """Point to colour."""
        self.blots = set()
        """Points on which the camera sees no pawn, whatever stands there."""
        self.stirred_ms = 0

    covers = property(lambda self: self._table.covers)
    trouble = property(lambda self: self._table.trouble)

    def put(self, point, colour):
        assert (point in self.pawns) != bool(colour), f"{point} has {self.pawns.get(point)}"
        self.pawns = {p: c for p, c in (self.pawns | {point: colour}).items() if c}
        self._table.pawns = [(p, COLOURS[c]) for p, c in self.pawns.items() if p not in self.blots]
        self._stir(self._table.feel)

    def blot(self, point):
        self.blots.add(point)

    def cover(self, what, point):
        if self.covers.get(what) != point:
            self._stir(self._table.cover, what, point)

    def spoil(self, trouble):
        self._stir(self._table.spoil, trouble)

    def nudge(self):
        if isinstance(self._table, Filmed):
            self._stir(self._table.tabletop.nudge)

    def light(self, level, lamp):
        if isinstance(self._table, Filmed) and not self.trouble:
            self._stir(self._table.tabletop.light, level, lamp)

    def _stir(self, deed, *arguments):
        deed(*arguments)
        self.stirred_ms = self._table.now_ms


class Judge:
    def __init__(self, table):
        self.table, self.room = table, Room(table)
        self.counts = Counter(games=1)
        self._screen, self._record, self._sight = None, [], None
        self._records_seen = table.match.record_count
        self._lately = deque()
        """The time, the pawns and the position, at each look of the last second."""
        self._misread = set()
        """The points that the recogniser got wrong when it last saw them."""
        self._was_helped = False
        """Whether a button has been pressed, or the picture was bad, since they were content."""

    def watch(self, family):
        self.family, counts = family, self.counts
        for point, colour in pictured(family.position).items():
            self.room.put(point, colour)
        try:
            for _ in family.play():
                self._check_the_record()
                self._was_helped = False
        except StallError as stall:
            self._fail("stall", stall)
        finally:
            counts["actions"] = len(family.meant)
            counts.update(family.slips)
        assert self.table.match.status == "finished"
        # A blot has to be overruled again after an undo or a restart.
        excused = counts["blot"] * (1 + counts["undo"] + counts["restart"])
        if counts["overruled"] + counts["played on unseen"] > MOST_OVERRULED + excused:
            self._fail("played by overruling", counts)
        if counts["by buttons"] + counts["in an outage"] > MOST_BY_BUTTONS * counts["actions"]:
            self._fail("played by buttons", counts)

    def press(self, button):
        self._use(self.table.press, button)

    def hold(self, button):
        self.counts["overruled"] += 1
        self._use(self.table.hold, button)

    def restart(self):
        self.table.restart(*self.table.flags)
        self._lately.clear()
        self.room.stirred_ms, self._was_helped = 0, True

    def wait(self, duration_ms):
        for waited_ms in range(0, duration_ms, self.table.step_ms):
            self.table.wait(min(self.table.step_ms, duration_ms - waited_ms))
            self._look()

    def _use(self, deed, button):
        self._was_helped, recorded = True, len(self._record)
        is_an_answer = purpose(self.table.screen) == "question"
        deed(button)
        gained = max(len(self.table.match.entries) - recorded, 0)
        how = (
            "by answers" if is_an_answer else "in an outage" if self.room.trouble else "by buttons"
        )
        self.counts[how] += gained
        self._look()

    def _look(self):
        table, room = self.table, self.room
        self._was_helped |= bool(room.trouble)
        self._lately.append((table.now_ms, room.pawns, self.family.position))
        is_new = table.box.sensing.sight is not self._sight
        # A hand that keeps moving leaves the box with its last still picture.
        if is_new or "hand" not in room.covers:
            while self._lately[0][0] < table.now_ms - CONFIRMED_MS:
                self._lately.popleft()
        if is_new:
            self._sight, misread = table.box.sensing.sight, self._misread_now()
            self._misread = (self._misread & self._sight.hidden) | misread
            self.counts["spots misread"] += len(misread)
        if table.match.record_count != self._records_seen:
            self._records_seen = table.match.record_count
            self._check_what_is_new(table.actions)
        screen, before = table.screen, self._screen
        if screen is before or screen == before:
            return
        self._screen, meaning = screen, purpose(screen)
        if meaning in ("question", "covered") and meaning != purpose(before):
            self.counts["questions" if meaning == "question" else "asked to uncover"] += 1
            self._was_helped = True
        if meaning == "fix":
            self.counts["instructions"] += 1
            if not (room.blots or self._was_true_lately(screen)):
                if not (self._misread or self._misread_now()):
                    self._fail("false instruction", screen)
                self.counts["instructions after a misreading"] += 1

    def _misread_now(self):
        sight = self.table.box.sensing.sight
        return {
            point
            for point in sight.watched - sight.hidden - self.room.blots
            if " ".join(sight.colours.get(point, ()))
            not in {COLOURS.get(pawns.get(point), "") for _, pawns, _ in self._lately}
        }

    def _check_what_is_new(self, record):
        """The record is never ahead of the table, but for the action that the computer asks for."""
        family, room, before = self.family, self.room, self._record
        self._record = record
        if record and self.table.match.entries[-1].player == family.computer:
            made = record[:-1]
        else:
            made = record
            is_plain = not (self._was_helped or room.covers or room.blots)
            if record == family.meant and is_plain:
                is_late = self.table.now_ms - room.stirred_ms > CONFIRMED_MS
                self.counts["confirmed late" if is_late else "confirmed in 1 s"] += 1
        if not any(made == list(true[: len(made)]) for true in (family.meant, *family.wavered)):
            self._fail("wrong record", "for a while")
        self.counts["revised"] += record[: len(before)] != before

    def _was_true_lately(self, screen):
        if any(_is_true(screen, pawns, position) for _, pawns, position in self._lately):
            return True
        # The action that it awaits is the computer's, or was entered by the buttons.
        is_ahead = self.table.actions[:-1] == self.family.meant
        return is_ahead and _is_true(screen, self.room.pawns, self.table.state)

    def _check_the_record(self):
        table = self.table
        record, state = table.actions, table.state
        if purpose(table.screen) == "request":
            if str(requested(table.screen)) != record[-1]:
                self._fail("false instruction", table.screen)
            record, state = record[:-1], table.match.state_before_last
        if record != self.family.meant or self.room.pawns != pictured(state):
            self._fail("wrong record", pictured(state))

    def _fail(self, fault, particulars):
        meant, record = " ".join(self.family.meant), " ".join(self.table.actions)
        raise FaultError(fault, f"meant {meant}; recorded {record}; {particulars}")


def _is_true(screen, pawns, position):
    """Whether each point that it names is wrong, and would be right once that is done."""
    diagram, belong = screen.diagram, pictured(position)
    if any(pawns.get(point) in (None, belong.get(point)) for point in diagram.crossed):
        return False
    if any(not pawns.get(p) != belong.get(p) == pictured(diagram)[p] for p in diagram.framed):
        return False
    if key_of(screen.message) == "mill.fix.swap":
        return diagram.framed <= pawns.keys()
    return not diagram.way or pawns[diagram.way[0]] == belong[diagram.way[1]]
