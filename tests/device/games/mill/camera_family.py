"""Two mill players under a camera, who know the rules, their table and the screen, and no more.

They obey an instruction that brings the board nearer to their game. Against any other they press
and hold ROLL. They do anything but these, of which no picture could tell:

- make a mistake that leaves a board which legal play could have left;
- change a point and change it back, with a hand over the board all the while;
- reply to a pawn that has been moved on, before the screen shows where it stopped.
"""

from collections.abc import Callable
from dataclasses import dataclass

from device.language import Text
from drivers.buttons import Button
from rules.actions import Capture, Move
from rules.mill.board import POINTS
from rules.mill.state import in_reading_order, opponent
from tests.device.games.mill.players import keen_action
from tests.device.games.mill.readers import (
    GLANCE_MS,
    PUZZLED_MS,
    Console,
    Readers,
    StallError,
    end_of,
    key_of,
    pictured,
    purpose,
    requested,
    shows,
)

GIVE_UP_MS = 90_000
"""Time enough to set a swept board up again, pawn by pawn."""


@dataclass(frozen=True)
class WholeConsole(Console):
    hold: Callable[[Button], None]
    restart: Callable[[], None]


def points_of(action):
    return {end_of(action), getattr(action, "start", end_of(action))}


def differing(one, other):
    return {point for point in POINTS if one.get(point) != other.get(point)}


class CameraFamily(Readers):
    """`board` is a `Room`. With a `blot`, one spot comes to be misread for good."""

    def __init__(self, rules, room, console, rng, *, clumsy, computer=None, blot=False):
        super().__init__(rules, room, console, rng, clumsy=clumsy, computer=computer)
        self.past = []
        """Each position that they have left, with the action that they took in it."""
        self.wavered = set()
        """Records that were true for a moment: a pawn rested on its way, or a victim was spared."""
        self._haste = rng.choice([0, 0.1, 0.3]) if clumsy else 0
        self._blot_after = rng.randint(4, 16) if blot else None
        self._asked_for = None
        """The computer's action, while they have yet to make it."""
        self._turns_left = {}
        """For how many more actions the "die" lies on the board, and the "outage" lasts."""

    def play(self):
        """Yields whenever they are content that the screen shows their game."""
        self.catch_up()
        while self.position.turn:
            self.let_things_happen()
            self.take_a_turn()
            self.catch_up()
            yield
            if self.position.turn and not self.board.trouble and (deed := self.choose_a_deed()):
                deed()
                self.catch_up()
                yield

    def pause(self, *choices_ms):
        self._wait_until(self._now_ms + self.rng.choice(choices_ms))

    # The room.

    def let_things_happen(self):
        rng, room = self.rng, self.board
        self._turns_left = {what: left - 1 for what, left in self._turns_left.items() if left}
        if "die" not in self._turns_left:
            room.cover("die", None)
        if room.trouble and "outage" not in self._turns_left:
            room.spoil(None)
            self.pause(0, 1000, 3000)
            self.catch_up()
        if self._blot_after is not None and len(self.meant) >= self._blot_after:
            self._blot_after = None
            self.blot_a_point()
        if self.chance(0.02):
            self.slips["nudge"] += 1
            room.nudge()
        if self.chance(0.015):
            self.slips["light"] += 1
            room.light(rng.choice([1, 0.6, 0.3]), lamp=rng.random() < 0.5)
        if self.chance(0.025):
            self.slips["die"] += 1
            room.cover("die", rng.choice(POINTS))
            self._turns_left["die"] = rng.randint(0, 3)
        if self.chance(0.04):
            self.slips["head"] += 1
            room.cover("head", rng.choice(POINTS))
            self.pause(500, 1500, 4000, 8000)
            if rng.random() < 0.5:
                room.cover("head", None)
            self.catch_up()
        if len(self.meant) > 5 and not room.trouble and self.chance(0.015):
            self.slips["outage"] += 1
            room.spoil(rng.choice(["dark", "blocked", "gone"]))
            self._turns_left["outage"] = rng.randint(0, 2)
            if rng.random() < 0.5:
                self.pause(4000)
                self.catch_up()

    def blot_a_point(self):
        """From now on the camera sees no pawn there."""
        self.slips["blot"] += 1
        self.board.blot(self.rng.choice(self.free_points()))

    # Playing.

    def take_a_turn(self):
        """One action, or a few in one breath: the hand never leaves the board between them."""
        room, screen = self.board, self.console.look()
        if self.position.turn == self.computer:
            self.make(requested(screen))
        elif screen.diagram.framed and self.rng.random() < (0.5 if room.trouble else 0.1):
            action = keen_action(self.rules, self.position, self.rng)
            self.wavered.add((*self.meant, str(action)))
            self.enter_by_buttons(action)
            self.make(action)
        else:
            began = len(self.past)
            self.act_by_hand()
            while len(self.past) - began < 3 and self.goes_straight_on():
                action = keen_action(self.rules, self.position, self.rng)
                if any(self.would_hide(action, *earlier) for earlier in self.past[began:]):
                    break
                self.slips["in one breath"] += 1
                self.make(action)
        room.cover("hand", None)
        if room.trouble and self.rng.random() < 0.2:
            self.pause(500, 5000)
            room.spoil(None)
        if self.rng.random() < 0.8:
            room.cover("head", None)

    def goes_straight_on(self):
        wavered = any(self.meant[:-1] == list(record[:-1]) for record in self.wavered)
        if wavered or self.position.turn in (None, self.computer):
            return False
        if not self.position.captures_due:
            return self.rng.random() < self._haste
        # Two victims that leave together are recorded in either order, to the same effect.
        return not isinstance(self.past[-1][1], Capture) and self.rng.random() < 0.5

    def would_hide(self, action, before, earlier):
        """Whether it leaves a point as it was before an earlier action."""
        refills = before.turn == self.position.turn and end_of(action) in points_of(earlier)
        return refills or end_of(earlier) in points_of(action)

    def act_by_hand(self):
        rules, position, rng = self.rules, self.position, self.rng
        action = keen_action(rules, position, rng)
        after, _ = rules.apply(position, action)
        if after.captures_due > position.captures_due and self.chance(0.15):
            self.slips["victim first"] += 1
            victim = keen_action(rules, after, rng)
            self.lift(victim.point)
            self.make(action)
            self.have_played(victim)
        elif self.chance(0.04) and (others := self.second_thoughts(action)):
            self.slips["second thought"] += 1
            self.waver(rng.choice(others), action)
        else:
            if isinstance(action, Move) and self.chance(0.08):
                self.slips["thinking, pawn in hand"] += 1
                self.lift(action.start)
                self.stand_back(1000, 3000, 7000)
            self.make(action)

    def second_thoughts(self, action):
        """The same pawn set down elsewhere, or another victim."""
        return [
            other
            for other in self.rules.legal(self.position)
            if other != action
            and points_of(other) - {end_of(other)} == points_of(action) - {end_of(action)}
        ]

    def waver(self, first, action):
        colour, point = self.position.turn, end_of(first)
        self.wavered.add((*self.meant, str(first)))
        if isinstance(first, Capture):
            self.lift(point)
            self.stand_back(200, 700)
            self.set(point, opponent(colour))
        else:
            if isinstance(first, Move):
                self.lift(first.start)
            self.set(point, colour)
            self.stand_back(200, 700)
            self.lift(point)
        self.make(action)

    def make(self, action):
        colour = self.position.turn
        if isinstance(action, Move) and action.start in self.board.pawns:
            self.lift(action.start)
        self.reach_for(end_of(action))
        self.have_played(action)
        self.board.put(end_of(action), None if isinstance(action, Capture) else colour)

    def have_played(self, action):
        self.past.append((self.position, action))
        self.position, _ = self.rules.apply(self.position, action)
        self.meant.append(str(action))
        self._asked_for = None

    # Hands.

    def reach_for(self, point):
        self.board.cover("hand", point)
        if self.board.covers.get("die") == point:
            self.board.cover("die", None)
        self.pause(200, 200, 200, 300, 500, 900)

    def lift(self, point):
        self.reach_for(point)
        colour = self.board.pawns[point]
        self.board.put(point, None)
        return colour

    def set(self, point, colour):
        self.reach_for(point)
        self.board.put(point, colour)

    def stand_back(self, *choices_ms):
        self.board.cover("hand", None)
        self.pause(*choices_ms)

    def rearrange(self, pawns):
        """Take off what must go, and then set down what must come."""
        points = in_reading_order(differing(self.board.pawns, pawns))
        for point in self.rng.sample(points, len(points)):
            if point in self.board.pawns:
                self.lift(point)
        for point in self.rng.sample(points, len(points)):
            if point in pawns:
                self.set(point, pawns[point])
        self.board.cover("hand", None)

    def free_points(self):
        return [point for point in POINTS if point not in self.board.pawns]

    # Between turns.

    def choose_a_deed(self):
        if self._asked_for and not self.rules.apply(self.position, self._asked_for)[0].turn:
            return None  # the computer's action has ended the game
        deeds = ((self.make_a_mistake, 0.06), (self.undo, 0.012), (self.restart, 0.01))
        return next((deed for deed, odds in deeds if self.chance(odds)), None)

    def make_a_mistake(self):
        """They leave the board wrong, and only the screen puts them right."""
        kind, pawns = self.rng.choice(list(self.mistakes()))
        wrong = differing(pawns, self.board.pawns)
        last = [position for position, _ in self.past[-2:]]
        if not wrong or wrong & self.board.blots:
            return
        if any(self.could_lead_to(pawns, each) for each in (self.position, *last)):
            return
        self.slips[kind] += 1
        self.slips["mistakes"] += 1
        if kind == "sweep":
            self.reach_for(min(wrong))
            for point in wrong:
                self.board.put(point, None)
        else:
            self.wavered |= {(*self.meant, str(each)) for each in self.on_the_way_to(pawns)}
        self.rearrange(pawns)

    def mistakes(self):
        """Each kind that is possible now, with the board that it would leave."""
        rng, pawns, mover = self.rng, self.board.pawns, self.position.turn
        free = rng.choice(self.free_points())
        standing = in_reading_order(pawns)
        rng.shuffle(standing)

        def without(*points):
            return {point: colour for point, colour in pawns.items() if point not in points}

        yield "wrong colour", pawns | {free: opponent(mover)}
        yield "extra pawn", pawns | {free: mover}
        if len(standing) > 5:
            yield "sweep", without(*standing[: rng.randint(4, len(standing))])
        own, theirs = ([p for p in standing if pawns[p] == c] for c in (mover, opponent(mover)))
        if own:
            yield "wrong move", without(own[0]) | {free: mover}
            yield "colour changed", pawns | {own[0]: opponent(mover)}
        if theirs:
            yield "out of turn", without(theirs[0]) | {free: opponent(mover)}
            yield "knocked off", without(theirs[0])
        if own and theirs:
            yield "swap", pawns | {own[0]: opponent(mover), theirs[0]: mover}

    def could_lead_to(self, pawns, position, depth=4):
        wrong = differing(pawns, pictured(position))
        if not wrong or not depth or not position.turn:
            return not wrong
        return any(
            self.could_lead_to(pawns, self.rules.apply(position, action)[0], depth - 1)
            for action in self.rules.legal(position)
            if points_of(action) & wrong
        )

    def on_the_way_to(self, pawns):
        """A pawn that could be taken is as good as taken while it is in a hand."""
        lifted = differing(pawns, self.board.pawns)
        legal = self.rules.legal(self.position)
        return [each for each in legal if isinstance(each, Capture) and each.point in lifted]

    def undo(self):
        """It goes back to the last action of a person's."""
        people = [at for at, (before, _) in enumerate(self.past) if before.turn != self.computer]
        if not people:
            return
        self.slips["undo"] += 1
        self.console.press(Button.BACK)
        while self.console.look().label != Text("menu.undo"):
            self.console.press(Button.NEXT)
        self.position, self._asked_for = self.past[people[-1]][0], None
        self.wavered.add(tuple(self.meant))
        del self.past[people[-1] :], self.meant[people[-1] :]
        self.console.press(Button.ROLL)

    def restart(self):
        self.slips["restart"] += 1
        self.console.restart()
        self.pause(1000)

    # Reading the screen.

    def catch_up(self):
        """Do as the screen says, until it shows their game and awaits the next action."""
        began_ms = puzzled_ms = self._now_ms
        before = None
        while True:
            self.pause(GLANCE_MS)
            screen = self.console.look()
            if self._now_ms - began_ms > GIVE_UP_MS:
                raise StallError(screen)
            was_read, before = screen == before, screen
            if not was_read:
                continue
            meaning = purpose(screen)
            if self.is_content_with(screen, meaning):
                self._asked_for = requested(screen) if meaning == "request" else None
                return
            if meaning == "question":
                self.answer()
            elif meaning == "covered":
                self.uncover()
            elif meaning == "fix" and self.obey(screen):
                self.pause(700)
            elif self._now_ms - puzzled_ms >= PUZZLED_MS:
                self.look_for_the_reason(screen, meaning, self._now_ms - began_ms)
            else:
                continue
            puzzled_ms, before = self._now_ms, None

    def answer(self):
        """Choose the picture of their game, or else the one that is least behind it, or "None"."""
        offered = []
        while purpose(screen := self.console.look()) == "question" and screen not in offered:
            offered.append(screen)
            self.console.press(Button.NEXT)
        positions = [self.position, *(position for position, _ in reversed(self.past[-2:]))]
        fitting = [
            screen
            for behind, position in enumerate(positions)
            for screen in offered[:-1]
            if shows(screen, position, self.meant[: len(self.meant) - behind])
        ]
        while purpose(screen := self.console.look()) == "question":
            if screen == (*fitting, offered[-1])[0]:
                self.console.press(Button.ROLL)
                return
            self.console.press(Button.NEXT)

    def uncover(self):
        if not self.board.covers:
            self.slips["played on unseen"] += 1
            self.console.press(Button.ROLL)
        for what in list(self.board.covers):
            self.board.cover(what, None)
        self.pause(1000)

    def obey(self, screen):
        """Clear each ×, and give each frame its pawn. False if that would be no help."""
        diagram, pawns = screen.diagram, self.board.pawns
        asked = dict.fromkeys(diagram.crossed) | {p: pictured(diagram)[p] for p in diagram.framed}
        if any(pawns.get(point) == colour for point, colour in asked.items()):
            return False
        if not self.is_nearer(asked):
            if not self._asked_for:
                return False
            # Putting it right makes the computer's action too.
            self.have_played(self._asked_for)
        self.rearrange({point: colour for point, colour in (pawns | asked).items() if colour})
        return True

    def is_nearer(self, asked):
        belong = pictured(self.position)
        return all(self.board.pawns.get(point) != belong.get(point) for point in asked)

    def look_for_the_reason(self, screen, meaning, for_ms):
        """The board is as they mean it to be, so the screen must be told."""
        if self.board.pawns != pictured(self.position):
            self.look_at_the_board(screen, meaning)
            return
        missed = self.missed_by(screen)
        if meaning == "fix" and key_of(screen.footer) == "mill.fix.hold":
            self.console.hold(Button.ROLL)
        elif missed and meaning == "turn" and (screen.diagram.framed or for_ms > 12_000):
            self.enter_by_buttons(missed)
        elif meaning == "fix" or (missed and key_of(screen.footer) == "seats.done"):
            self.console.press(Button.ROLL)
        elif missed and meaning == "request" and for_ms > 12_000:
            self.console.hold(Button.ROLL)

    def look_at_the_board(self, screen, meaning):
        """It is not as in their game, and the screen has no word for that."""
        pawns, position = self.board.pawns, self.position
        after = self._asked_for and self.rules.apply(position, self._asked_for)[0]
        if self.board.covers:
            self.uncover()
        elif after and meaning != "request" and pawns == pictured(after):
            self.have_played(self._asked_for)
        elif meaning == "turn" and differing(pawns, pictured(position)) <= screen.diagram.blind:
            self.rearrange(pictured(position))

    def missed_by(self, screen):
        """The action of theirs that the screen still awaits."""
        for position, action in reversed(self.past[-4:]):
            if self.awaits_the_action_after(position, screen):
                return action
        return None
