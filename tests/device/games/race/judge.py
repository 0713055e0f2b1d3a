"""Watches a family race. It alone sees both the real pawns and the box's record."""

from collections import Counter
from itertools import zip_longest
from math import inf

from device.games.race.travel import Travel
from device.language import Text, language
from device.screens.screen import render
from rules.actions import Roll
from rules.place import Place
from rules.race.events import Moved
from rules.speedway.events import Crashed
from rules.track.events import AllHeld, Bumped, Freed, Swapped, TurnedBack
from tests.device.games.race.family import Family, Printed

STALLED_AFTER_MS = 240_000
BLAMING = {Text("fix.move"), Text("fix.squarely")}
# The headings that count fields, and which way.
COUNTING = {"step.go": 1, "step.on": 1, "step.again-on": 1, "step.back": -1, "step.again-back": -1}
MEETINGS = {
    "share": "fields shared",
    "bump": "crashes and bumps",
    "return": "returns",
    "swap": "swaps of places",
}
WAYS = {
    "repeat": "flights of geese",
    "bounce": "bounces",
    "opening": "openings",
    Freed: "pawns freed",
    AllHeld: "games ended with all held",
}


def play_a_race(table, chance, *, clumsy=True):
    """One whole race on a table with sensors. Fails at the first fault, or gives counts."""
    return Judge(table, chance, clumsy).watch_a_race()


class Judge:
    # The sensors need 250 ms to see a change, and the box one more tick to show it.
    SEEN_AFTER_MS = 450
    MEETINGS_A_GAME = 14
    BOUNCES_A_GAME = 3
    """After so many, whoever can finish does."""
    BEST_OF = 1
    """Other throws are the best of so many, to shorten a race."""

    def __init__(self, table, chance, clumsy):
        self.table, self.chance, self.match = table, chance, table.match
        self.game, self.colours = table.match.game, table.match.colours
        self.counts = Counter(games=1)
        self.printed = Printed(self.game, self.colours)
        self._meetings = MEETINGS[self.printed.meeting]
        self.pawns = {colour: (self.printed.start(colour),) for colour in self.colours}
        self.family = self._invite(clumsy)
        self.story = []
        self._moved_ms = self._thrown_ms = table.now_ms
        self._checked = self._shown = None
        self._entries = 0
        self._dice = []
        """What is still to come of the throw."""
        self._placed_ms = {}
        self._asked = None
        table.die.randint = self._loaded_die
        self.place(self.colours[0], *self.pawns[self.colours[0]])

    def watch_a_race(self):
        self.family.play()
        self._check_the_record()
        return self.counts

    def place(self, colour, *places):
        self.pawns[colour] = places
        self._note(f"{colour} on {' '.join(map(str, places)) or 'nothing'}")
        self.table.pawns = self._on_the_table()
        self.table.feel()
        self._moved_ms = self._placed_ms[colour] = self.table.now_ms

    def press(self, button):
        self._note(f"press {button}")
        self.table.press(button)
        self._look()

    def wait(self, duration_ms):
        for left_ms in range(duration_ms, 0, -100):
            self.table.wait(min(left_ms, 100))
            self._look()

    def _invite(self, clumsy):
        return Family(Room(self), self.chance, clumsy=clumsy)

    def _on_the_table(self):
        return [str(place) for stand in self.pawns.values() for place in stand]

    def _check_the_record(self):
        self._require(self.match.status == "finished", "the race is not over")
        recorded, before = [], self.game.start()
        for entry in self.match.entries:
            seat = self.match.seat(entry.player)
            if isinstance(entry.action, Roll) and not seat.level:
                lane = before.racing()[entry.player].lane
                recorded.append((seat.colour, lane, entry.action.dice))
            before = entry.state
        for number, (kept, meant) in enumerate(zip_longest(recorded, self.family.meant), 1):
            self._require(kept == meant, f"wrong record: throw {number} is {kept}, not {meant}")

    def _loaded_die(self, low, high):
        self._dice = self._dice or list(self._loaded_throw().dice)
        return self._dice.pop()

    def _loaded_throw(self):
        """Called at each throw, when every pawn must stand just where the record has it."""
        state, table = self.table.state, self.table
        self._check_the_board(state)
        self._thrown_ms = table.now_ms
        meetings = self._wants_a_meeting() and [
            roll for roll in self.game.rolls if self._leads_to_a_meeting(state, roll)
        ]
        if meetings:
            return self.chance.choice(meetings)
        if self.game.name == "rally" and state.racing()[state.turn].field == 0:
            return Roll(self.chance.choice([1, 6, 6, 3]))
        if self.counts["bounces"] >= self.BOUNCES_A_GAME:
            best = max(self.game.rolls, key=lambda roll: self._how_far(state, roll))
            if self._how_far(state, best) == inf:
                return best
        throws = [self._fair_throw() for _ in range(self.BEST_OF)]
        return max(throws, key=lambda roll: self._how_far(state, roll))

    def _wants_a_meeting(self):
        # Two dice nearly always reach another pawn, so all would meet in the first few fields.
        is_spread_out = self.game.dice == 1 or self.chance.random() < 0.3
        return is_spread_out and self.counts[self._meetings] < self.MEETINGS_A_GAME

    def _fair_throw(self):
        return Roll(*(self.chance.randint(1, 6) for _ in range(self.game.dice)))

    def _how_far(self, state, roll):
        place = self.game.apply(state, roll)[0].racing().get(state.turn)
        return place.field if place else inf

    def _leads_to_a_meeting(self, state, roll):
        return self._meets(*self.game.apply(state, roll), state.turn)

    def _meets(self, state, events, player):
        if self.printed.meeting != "share":
            return any(
                isinstance(event, Crashed | Bumped | TurnedBack | Swapped) for event in events
            )
        place = state.pawn(player).place
        return bool(place and place.field and state.others_at(place, player))

    def _check_the_board(self, state):
        for player, home in state.racing().items():
            stand = self.pawns[colour := self.colours[player - 1]]
            # A lane that was picked with the buttons needs no pawn moved first.
            right = stand and (stand[0] == home or (player, stand[0][0]) == (state.turn, home[0]))
            excused = self._may_pass_for_home(colour, home)
            self._require(right or excused, f"wrong board: {colour} belongs on {home}")

    def _may_pass_for_home(self, colour, home):
        return False

    def _cannot_know(self, colour):
        """Whether the box can't be expected to know where the pawn is."""
        return False

    def _look(self):
        table, screen = self.table, self.table.screen
        for entry in self.match.entries[self._entries :]:
            self.counts["throws"] += isinstance(entry.action, Roll)
            self.counts[self._meetings] += self._meets(entry.state, entry.events, entry.player)
            self.counts.update(_kinds_of_way(entry))
            self._note(f"recorded {entry.action}: {entry.state.racing()}")
        self._entries = len(self.match.entries)
        if screen != self._shown:
            self.counts["corrections"] += _blames(screen) and not _blames(self._shown)
            self.counts["doubts"] += _doubts(screen) and not _doubts(self._shown)
            self._shown = screen
            if getattr(screen, "pips", True):
                self._note(screen)
            if isinstance(screen, Travel):
                self._check_a_new_screen(screen)
        self._require(table.now_ms - self._thrown_ms < STALLED_AFTER_MS, "stall")
        self._require(not table.box.sensing.faults, "a sound sensor is blamed")
        still = table.now_ms - self._moved_ms >= self.SEEN_AFTER_MS
        if isinstance(screen, Travel) and still and (screen, self._moved_ms) != self._checked:
            self._checked = (screen, self._moved_ms)
            self._check_the_instruction(screen)

    def _check_a_new_screen(self, screen):
        order = self.family.read(screen)
        way = COUNTING.get(getattr(screen.heading, "key", ""))
        if way and order.start is not None and order.end:
            reached = self.game.ahead(order.start, way * dict(screen.heading.arguments)["n"])
            self._require(reached == order.end.field, "false instruction: a count from elsewhere")
        asked, self._asked = self._asked, (self._entries, order.colour, order.end)
        if asked != self._asked and self._is_seen_at_its_end(order.colour):
            is_left_there = (order.end,) == self.pawns[order.colour]
            self._require(is_left_there, "false instruction: a pawn is called back from its end")

    def _is_seen_at_its_end(self, colour):
        """Whether it has made its whole way, in plain sight, with every other pawn at home."""
        racing = self.table.state.racing()
        homes = {self.colours[player - 1]: (home,) for player, home in racing.items()}
        return (
            self._thrown_ms < self._placed_ms.get(colour, 0)
            and self.table.now_ms - self._moved_ms >= self.SEEN_AFTER_MS
            and colour in homes
            and not self._is_a_round_trip(colour)
            and not self._took_over_a_reed(colour, *homes[colour])
            and all(self.pawns[each] == home for each, home in homes.items())
            and not (self._hidden(colour, *homes[colour]) or self._cannot_know(colour))
        )

    def _is_a_round_trip(self, colour):
        """Whether the throw brings the pawn back to where it stood, which may leave no trace."""
        player, events = self.colours.index(colour) + 1, self.match.entries[-1:]
        moves = [e for entry in events for e in entry.events if isinstance(e, Moved)]
        own = [move for move in moves if move.player == player]
        return bool(own) and own[0].start == own[-1].end

    def _took_over_a_reed(self, colour, place):
        before = self.match.state_before_last
        return bool(before.others_at(place, self.colours.index(colour) + 1))

    def _check_the_instruction(self, screen):
        order = self.family.read(screen)
        player, stand = self.colours.index(order.colour) + 1, self.pawns[order.colour]
        events = self.match.entries[-1].events if self.match.entries else ()
        stops = [e.end for e in events if isinstance(e, Moved) and e.player == player]
        stops.append(self.table.state.pawn(player).place)
        parking = [Place(self.printed.last + 1)] * (None in stops and self.printed.is_goose)
        self._require(order.end in stops, "false instruction: the pawn has no business there")
        if self._cannot_know(order.colour):
            return
        if order.start is not None and stand and order.start not in (p.field for p in stand):
            # Where no sensor tells it from another pawn, it may have arrived unseen.
            there_unseen = stand[0] in stops + parking and self._hidden(order.colour, stand[0])
            self._require(there_unseen, "false instruction: the pawn is not on that field")
        if stand and getattr(screen.heading, "key", "") == "fix.more" and order.end:
            fields = dict(screen.heading.arguments)["n"]
            reach = {self.game.ahead(p.field, way * fields) for p in stand for way in (1, -1)}
            self._require(order.end.field in reach, "false instruction: a wrong count of fields")
        if _blames(screen):
            self._require(stand != (order.end,), "false instruction: the wrong child is blamed")

    def _hidden(self, colour, place):
        others = (stand for other, stand in self.pawns.items() if other != colour)
        return not self.printed.has_reed(place) or any(place in stand for stand in others)

    def _note(self, what):
        self.story.append((self.table.now_ms, what))

    def _require(self, holds, fault):
        if not holds:
            lines = [f"{at_ms:>9} {_in_words(what)}" for at_ms, what in self.story[-40:]]
            raise AssertionError("\n".join([fault, *lines, f"pawns: {self.pawns}"]))


class Room:
    """All that the family can reach."""

    def __init__(self, judge):
        self._screen = lambda: judge.table.screen
        self.say = language("en").say
        self.press, self.wait, self.place = judge.press, judge.wait, judge.place
        self.pawns, self.printed = judge.pawns, judge.printed
        self.computers = {seat.colour for seat in judge.match.seats if seat.level}

    @property
    def screen(self):
        return self._screen()


def _kinds_of_way(entry):
    names = (event.cause if isinstance(event, Moved) else type(event) for event in entry.events)
    return {WAYS[name] for name in names if name in WAYS}


def _blames(screen):
    return getattr(screen, "heading", None) in BLAMING


def _doubts(screen):
    return getattr(screen, "heading", None) == Text("fix.belongs")


def _in_words(what):
    if isinstance(what, str):
        return what
    words = render(what, language("en")).words
    return f"    [{getattr(what, 'picture', '')}] {' | '.join(words)}"
