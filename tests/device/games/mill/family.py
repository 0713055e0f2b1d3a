"""Two mill players who know the rules, their cardboard and the screen, and nothing else.

They obey each instruction to the letter, and answer a question by comparing its picture with the
cardboard. Clumsy hands do anything but these, which close just the reeds that a legal game would:

- make a slip that spells legal actions from start to finish: leave a pawn that was picked up by
  mistake where the rules allow it, or see `spells_a_game`;
- keep a pawn that could be taken off its point for more than 3 s, without taking it;
- pick a pawn up again within half a second of setting it down: that is a tap;
- make a slip on a point with no sensor, or while playing to one.
"""

from heapq import heappop, heappush
from itertools import count

from drivers.buttons import Button
from rules.actions import Capture, Drop, Move
from rules.mill.board import POINTS
from rules.mill.state import in_reading_order, opponent
from tests.device.games.mill.cardboard import BESIDE
from tests.device.games.mill.players import keen_action
from tests.device.games.mill.readers import (
    GIVE_UP_MS,
    GLANCE_MS,
    PUZZLED_MS,
    Readers,
    StallError,
    end_of,
    key_of,
    pictured,
    purpose,
    requested,
    shows,
)

SET_DOWN_MS = 500


def changes_of(action):
    if isinstance(action, Move):
        return f"-{action.start} +{action.end}"
    return f"{'+' if isinstance(action, Drop) else '-'}{action.point}"


class Family(Readers):
    """`haste` is from 0 to 1."""

    def __init__(self, rules, cardboard, console, rng, *, clumsy, haste=0.0, computer=None):
        super().__init__(rules, cardboard, console, rng, clumsy=clumsy, computer=computer)
        self.haste = haste
        self._agenda, self._order = [], count()
        """What another hand will do meanwhile."""
        self._no_sensor = frozenset()
        self._set_ms = {}
        self._in_another_hand = None
        self._must_say_done = False

    def play(self):
        """Yields whenever they are content that the screen shows their game."""
        self.catch_up()
        ahead = 0
        while self.position.turn:
            self.take_a_turn()
            if self.position.turn not in (None, self.computer) and self.hurries(ahead):
                ahead += 1
                self.pause(self.rng.randint(100, 900))
                continue
            ahead = 0
            self.catch_up()
            yield
            if self.position.turn and self.chance(0.02):
                self.have_an_accident()
                self.catch_up()
                yield

    def hurries(self, ahead):
        """Whether they play on without a glance at the screen."""
        return ahead < 2 and self.rng.random() < self.haste

    # Time.

    def later(self, delay_ms, deed):
        heappush(self._agenda, (self._now_ms + delay_ms, next(self._order), deed))

    def pause(self, duration_ms):
        until_ms = self._now_ms + duration_ms
        while self._agenda and self._agenda[0][0] <= until_ms:
            at_ms, _, deed = heappop(self._agenda)
            self._wait_until(at_ms)
            deed()
        self._wait_until(until_ms)

    def let_hands_finish(self):
        while self._agenda:
            self.pause(self._agenda[0][0] - self._now_ms + SET_DOWN_MS)

    # Playing.

    def take_a_turn(self):
        """One action, or two if the victim comes off before the mill is closed."""
        rng, mover = self.rng, self.position.turn
        self.let_hands_finish()
        if mover == self.computer:
            screen = self.console.look()
            action = requested(screen)
            if key_of(screen.footer) == "seats.done":
                self._no_sensor |= {end_of(action)}
        else:
            action = keen_action(self.rules, self.position, rng)
        after, _ = self.rules.apply(self.position, action)
        self.make_room_for(action)
        if self.is_unseen(action):
            self.catch_up()
            if mover == self.computer:
                self._must_say_done = key_of(screen.footer) == "seats.done"
            elif not self.chance(0.6):
                self.enter_by_buttons(action)
            self.make_plainly(action)
            self.have_played(action)
            return
        victim = None
        if mover != self.computer and after.captures_due > self.position.captures_due:
            victim = self.chance(0.2) and keen_action(self.rules, after, rng)
        if victim:
            self.slips["victim first"] += 1
            self.pause(SET_DOWN_MS)
            self.lift(victim.point)
            self.pause(rng.randint(100, 1500))
        elif self.chance(0.05):
            self.disturb_a_pawn_during(action, after)
        if isinstance(action, Capture):
            self.capture(action)
        else:
            self.carry(action, mover)
        if victim:
            self.have_played(victim)

    def have_played(self, action):
        self.position, _ = self.rules.apply(self.position, action)
        self._set_ms[end_of(action)] = self._now_ms
        self.meant.append(str(action))

    def is_unseen(self, action):
        return bool(self._no_sensor & {end_of(action), getattr(action, "start", "")})

    def make_room_for(self, action):
        if end_of(action) in self.board.askew:
            self.board.centre(end_of(action))
            self.pause(self.rng.randint(200, 600))

    def make_plainly(self, action):
        if isinstance(action, Capture):
            self.lift(action.point)
            return
        if isinstance(action, Move):
            self.lift(action.start)
            self.pause(self.rng.randint(100, 600))
        self.set(end_of(action), self.position.turn)

    def capture(self, action):
        rng = self.rng
        self.pause(rng.randint(200, 500))
        others = [point for point in self.seen_pawns() if point != action.point]
        if others and self.chance(0.1):
            self.slips["wrong victim"] += 1
            self.pick_up_and_put_back(rng.choice(others), rng.choice([200, 700, 1500, 2500]))
        self.lift(action.point)
        self.have_played(action)

    def carry(self, action, colour):
        """A placement or a move, by whatever way the hand takes."""
        rng, board, end = self.rng, self.board, end_of(action)
        if (others := self.seen_pawns()) and self.chance(0.03):
            self.slips["wrong pawn"] += 1
            self.pick_up_and_put_back(rng.choice(others), rng.choice([200, 700, 1500, 2500]))
        before, rest_ms = self.position, 0
        here = action.start if isinstance(action, Move) else None
        if here and not (end in BESIDE[here] and self.chance(0.15)):
            self.lift(here)
            here = None
            self.pause(rng.choice([100, 150, 300, 300, 600, 600, 1500, 7000]))
        if not here and (stop := self.stop_on_the_way(end)):
            here, rest_ms = stop
            self.set(here, colour)
            self.pause(rest_ms)
            if end not in BESIDE[here] or rng.random() < 0.5:
                self.lift(here)
                here = None
                self.pause(rng.randint(50, 400))
        if here:
            board.slide(here, end)
            self.have_played(action)
            if self.chance(0.1) and not (
                rest_ms > 800 and self.spells_a_game(f"+{here} +{end} -{here}", before)
            ):
                self.stay_askew(here)
            else:
                self.pause(rng.randint(30, 150))
                board.centre(here)
            return
        self.have_played(action)
        self.set(end, colour)
        if (beside := self.free_beside(end)) and self.chance(0.03):
            self.pause(rng.choice([0, 30, 100, 100, 300, 700, 1500, 2500]))
            if reeds := [point for point in beside if board.is_free(point)]:
                board.lean(end, reed := rng.choice(reeds))
                self.stay_askew(reed)

    def stop_on_the_way(self, end):
        """A free point on which the pawn is tapped or rests, and for how long."""
        rng, beside = self.rng, self.free_beside(end)
        if beside and self.chance(0.2):
            self.slips["tap"] += 1
            return rng.choice(beside), rng.randint(30, 350)
        if self.chance(0.05):
            self.slips["rest on the way"] += 1
            anywhere = [point for point in self.free_points() if point != end]
            return rng.choice(rng.choice([beside or anywhere, anywhere])), rng.randint(400, 2500)
        return None

    def stay_askew(self, reed):
        """It is centred soon, or after a while, or only once the screen gives a reason."""
        self.slips["across two reeds"] += 1
        for_ms = self.rng.choice([300, 700, 1400, 2500, 5000, None])
        if for_ms:
            self.later(for_ms, lambda: self.board.centre(reed))

    def disturb_a_pawn_during(self, action, after):
        """The player who waits straightens a pawn, or a reed loses sight of one."""
        rng, board, mover = self.rng, self.board, self.position.turn
        in_play = {end_of(action), getattr(action, "start", "")}
        pawns = [point for point in self.seen_pawns() if point not in in_play]
        changes = changes_of(action)
        pawns = [p for p in pawns if not self.spells_a_game(f"-{p} {changes} +{p}", self.position)]
        if rng.random() < 0.25:
            if pawns:
                self.slips["unseen"] += 1
                point = self._in_another_hand = rng.choice(pawns)
                board.misread(point, True)
                self.later(1200, lambda: self._give_back(lambda: board.misread(point, False)))
        elif pawns := [point for point in pawns if board.pawns[point] == opponent(mover)]:
            self.slips["straightened"] += 1
            latest = self.meant[-1][-2:] if self.meant else ""
            point = latest if latest in pawns and rng.random() < 0.4 else rng.choice(pawns)
            off_ms = rng.choice([rng.randint(200, 1000), *[rng.randint(1000, 3000)] * 8, 6000])
            if self.position.captures_due or after.captures_due:
                off_ms = min(off_ms, 3000)
            self._in_another_hand = point
            colour = self.lift(point)
            self.later(off_ms, lambda: self._give_back(lambda: board.set(point, colour)))
        self.pause(rng.randint(0, 800))

    def _give_back(self, deed):
        deed()
        self._in_another_hand = None

    def spells_a_game(self, changes, position):
        """Whether legal actions would close (+) and open (-) just these reeds, in this order.

        The last action may be only begun.
        """
        if not changes or not position.turn:
            return not changes
        return any(
            spelt.startswith(f"{changes} ")
            or (
                changes.startswith(spelt)
                and self.spells_a_game(
                    changes[len(spelt) + 1 :], self.rules.apply(position, action)[0]
                )
            )
            for action in self.rules.legal(position)
            for spelt in [changes_of(action)]
        )

    def pick_up_and_put_back(self, point, off_ms):
        colour = self.lift(point)
        self.pause(off_ms)
        self.set(point, colour)
        self.pause(self.rng.randint(100, 1500))

    def have_an_accident(self):
        """They leave the board wrong, and only the screen puts them right."""
        rng, position, luck = self.rng, self.position, self.rng.random()
        pawns = self.seen_pawns()
        if position.turn == self.computer:
            action = requested(self.console.look())
            if not isinstance(action, Capture) and not self.is_unseen(action):
                self.slips["computer's pawn astray"] += 1
                astray = rng.choice([p for p in self.free_points() if p != end_of(action)])
                if isinstance(action, Move):
                    self.lift(action.start)
                    self.pause(rng.randint(100, 600))
                self.set(astray, self.computer)
                self.have_played(action)
        elif luck < 0.15 and len(pawns) > 4:
            self.slips["sweep"] += 1
            for point in rng.sample(pawns, rng.randint(4, len(pawns))):
                self.lift(point)
                self.pause(rng.randint(0, 150))
        elif luck < 0.4 and pawns and not position.captures_due:
            self.slips["knocked off"] += 1
            self.lift(rng.choice(pawns))
        elif moves := [
            (start, end)
            for start in pawns
            for end in self.free_beside(start)
            if self._is_no_move(start, end)
        ]:
            self.slips["wrong pawn moved"] += 1
            start, end = rng.choice(moves)
            colour = self.lift(start)
            self.pause(rng.randint(100, 600))
            self.set(end, colour)
        self.pause(1000)

    def _is_no_move(self, start, end):
        """Neither a legal move, nor the last pawn sliding on, nor a capture and a placement."""
        position = self.position
        slides_on = self.meant and self.meant[-1].endswith(start)
        closes_a_mill = not self.rules.fault_of(position, Drop(end)) and (
            self.rules.apply(position, Drop(end))[0].captures_due
        )
        is_theirs = start not in position.pawns_of(position.turn)
        is_victim = is_theirs and (position.captures_due or closes_a_mill)
        return self.rules.fault_of(position, Move(start, end)) and not (slides_on or is_victim)

    def seen_pawns(self):
        just_set = {p for p, at_ms in self._set_ms.items() if self._now_ms - at_ms < SET_DOWN_MS}
        pawns = frozenset(self.board.pawns) - self._no_sensor - just_set - {self._in_another_hand}
        return in_reading_order(pawns)

    def free_points(self):
        taken = self.position.white | self.position.black | self._no_sensor
        return [point for point in POINTS if point not in taken and self.board.is_free(point)]

    def free_beside(self, point):
        return [other for other in self.free_points() if other in BESIDE[point]]

    def set(self, point, colour):
        self.board.set(point, colour)
        self._bounce(point)

    def lift(self, point):
        colour = self.board.lift(point)
        self._bounce(point)
        return colour

    def _bounce(self, point):
        if self.rng.random() < 0.15:
            for wrongly in (True, False):
                self.pause(25)
                self.board.misread(point, wrongly)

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
            # Nobody acts on a screen that they have had no time to read.
            was_read, before = screen == before, screen
            if self._agenda or not was_read:
                continue
            meaning = purpose(screen)
            if meaning == "turn":
                self._no_sensor = screen.diagram.blind or self._no_sensor
            if self.is_content_with(screen, meaning):
                return
            if meaning == "question":
                self.answer()
            elif meaning == "fix" and self.obey(screen):
                self.pause(1000)
            elif meaning == "request" and self._must_say_done:
                self.console.press(Button.ROLL)
            elif self._now_ms - puzzled_ms >= PUZZLED_MS:
                self.look_for_the_reason(screen, meaning)
            else:
                continue
            puzzled_ms, before = self._now_ms, None

    def is_content_with(self, screen, meaning):
        content = super().is_content_with(screen, meaning)
        self._must_say_done &= not content
        return content

    def look_for_the_reason(self, screen, meaning):
        for reed in list(self.board.askew):
            self.board.centre(reed)
        if meaning != "turn" or not screen.diagram.framed:
            return
        # The cursor is out, and the picture lacks what they did on a point with no sensor.
        shown, real = pictured(screen.diagram), self.board.pawns
        differing = {point for point in POINTS if shown.get(point) != real.get(point)}
        if differing and differing <= self._no_sensor:
            (point,) = differing
            self.enter_by_buttons(Drop(point) if point in real else Capture(point))

    def answer(self):
        """Leaf to the picture of their game, or else to the end, which says "None"."""
        while purpose(screen := self.console.look()) == "question":
            if key_of(screen.message) == "mill.ask.none.body" or shows(
                screen, self.position, self.meant
            ):
                self.console.press(Button.ROLL)
                return
            self.console.press(Button.NEXT)

    def obey(self, screen):
        """Clear each ×, and fill each frame. False if there was nothing to do."""
        diagram, board = screen.diagram, self.board
        before = (dict(board.pawns), dict(board.askew))
        if diagram.way and diagram.way[0] in board.pawns and diagram.way[1] not in board.pawns:
            colour = self.lift(diagram.way[0])
            self.pause(self.rng.randint(100, 600))
            self.set(diagram.way[1], colour)
        for point in in_reading_order(diagram.crossed):
            if point in board.askew:
                board.centre(point)
            elif point in board.pawns:
                self.lift(point)
            self.pause(200)
        for point in in_reading_order(diagram.framed - frozenset(board.pawns)):
            self.set(point, pictured(diagram)[point])
            self.pause(self.rng.randint(100, 600))
        return before != (board.pawns, board.askew)
