"""The family of family.py under a camera. Their hands hide what they touch, and life goes on."""

from collections import Counter
from functools import partial
from unittest.mock import ANY

from device.games.race.lane_screens import Lanes
from device.games.race.screens import Die, Turn
from device.screens.common import Notice
from device.simulator.tabletop import DUSK
from rules.place import START, Place
from tests.device.games.race.family import QUICK, SLOW, Family
from tests.device.table import NEXT, ROLL

# For how many glances the screen asks for what is so already, before they do something about it.
GLANCES_TO_STRAIGHTEN, GLANCES_TO_OVERRULE = 20, 35
THROWS_BETWEEN_OUTAGES = 15
"""At least, so that even a short race is mostly the camera's."""


class CameraFamily(Family):
    """`room` is a `CameraRoom`."""

    # Wherever a hand rests there is a picture to draw and to judge.
    PACES = (QUICK, QUICK, QUICK, SLOW)
    STYLES = ("tap", "slide", *["straight"] * 10)

    def __init__(self, room, chance, *, clumsy=True):
        super().__init__(room, chance, clumsy=clumsy)
        self._daylight, self._lamp = 1.0, False
        self._next_outage = 0
        self._moved_over = False
        """Whether this turn's lane was chosen by moving the pawn."""
        self._needless = Counter()
        """Glances at each request that was met already, since the last throw."""

    # Turns.

    def _take_turn(self, colour):
        self._meanwhile()
        super()._take_turn(colour)
        self.room.cover("hand", None)

    def _choose_a_lane(self, colour):
        before = self.pawns[colour]
        lane = super()._choose_a_lane(colour)
        self._moved_over = self.pawns[colour] != before
        return lane

    def _throw(self, colour, lane):
        """They count on the box to see the lane or to ask, unless they know that it is blind."""
        room, rattles = self.room, self.room.rattles
        if not self._moved_over:
            lane = self._lane_shown() or lane
        elif room.is_blind or isinstance(room.screen, Lanes):
            for _ in range(5):
                if isinstance(room.screen, Turn | Lanes) and self._lane_shown() != lane:
                    room.press(NEXT)
            if self._lane_shown() != lane:
                return False
        room.press(ROLL)
        if room.rattles == rattles:
            return False
        self._needless.clear()
        while self._is_announcing() or getattr(room.screen, "pips", 0) is None:
            room.wait(100)
        # A pawn that has come to light on a wrong place takes the die's place on the screen.
        is_shown = isinstance(room.screen, Die)
        self.meant.append((colour, lane, room.screen.dice if is_shown else ANY))
        return is_shown

    def _lane_shown(self):
        screen = self.room.screen
        if isinstance(screen, Lanes):
            return screen.lane
        _, has_lane, rest = self.room.say(getattr(screen, "detail", "")).partition("lane ")
        return int(rest[0]) if has_lane else None

    def _is_announcing(self):
        return isinstance(self.room.screen, Notice) and not self.room.screen.footer

    # Doing as the screen says.

    def _obey(self, order):
        room, screen = self.room, self.room.screen
        if not self._is_there(order):
            self._meanwhile()
            super()._obey(order)
        elif self._shows("Uncover", screen.heading) and room.covers and self.chance.random() < 0.7:
            self._uncover()
        elif self._shows("Side by side", screen.heading) and self.chance.random() < 0.5:
            self._straighten(order.colour)
            self._let_the_box_see()
        elif any(self._shows(offer, screen.footer) for offer in ("◉ done", "then ◉")):
            super()._obey(order)
        elif not room.is_blind:
            self._protest((order.colour, order.end), order.colour)
        room.cover("hand", None)

    def _protest(self, request, *pawns):
        """The screen is wrong. They try to make it see, then ROLL, and hold that if it says to."""
        self._needless[request] += 1
        if self._needless[request] == GLANCES_TO_STRAIGHTEN:
            self._straighten(*pawns)
            self._uncover()
        elif self._needless[request] >= GLANCES_TO_OVERRULE:
            if self._shows("Hold ◉", self.room.screen.footer):
                del self._needless[request]
                self.room.hold(ROLL)
            else:
                self.room.press(ROLL)

    def _uncover(self):
        for what in list(self.room.covers):
            self.room.cover(what, None)
        self._let_the_box_see()

    def _wrong_pawns(self, colour, end):
        """Any at all."""
        others = ((other, stand) for other, stand in self.pawns.items() if other != colour)
        wrong = [other for other, stand in others if stand and end and end not in stand]
        return [] if self.room.is_blind else wrong

    def _clear_a_place(self, words):
        room, (_, is_asked, name) = self.room, words.removesuffix(".").partition("it off field ")
        if not is_asked:
            return
        colour = room.screen.picture.removeprefix("player-")
        if room.spare and (str(room.spare[0]), room.spare[1]) == (name, colour):
            self._pause(self.pace.reacts)
            room.leave_spare(None)
            self._let_the_box_see()
        else:
            self._protest(words, *(c for c, at in self.pawns.items() if name in map(str, at)))

    # Hands.

    def _place(self, colour, *places):
        room = self.room
        for place in (places or self.pawns[colour])[:1]:
            room.cover("hand", place)
        die = room.covers.get("die")
        if die in places:
            room.cover("die", None)
        room.place(colour, *places)
        if die in places and self.chance.random() < 0.3:
            room.cover("die", die)  # only pushed aside

    def _carry(self, colour, end):
        super()._carry(colour, end)
        if self.chance.random() < 0.2:
            self.room.cover("hand", None)
            self._pause(self.pace.rests)

    def _let_the_box_see(self):
        self.room.cover("hand", None)
        self.room.keep_still()

    def _have_a_mishap(self, but=None):
        """In the dark they are careful, as nobody would tell them."""
        room, luck = self.room, self.chance.random()
        standing = [colour for colour, stand in self.pawns.items() if stand and colour != but]
        if room.is_blind:
            return
        has_spare = room.spare_colours and not room.spare
        if luck < 0.2 and len(standing) > 1:
            room.tally("swaps")
            self._swap(*self.chance.sample(standing, 2))
        elif luck < 0.3 and has_spare and not self._on(place := self._somewhere()):
            room.tally("spare pawns")
            room.leave_spare((place, self.chance.choice(room.spare_colours)))
        else:
            room.tally("other slips")
            super()._have_a_mishap(but)
        self._let_the_box_see()

    def _swap(self, one, other):
        ones, others = self.pawns[one][0], self.pawns[other][0]
        self._place(one)
        self._carry(other, ones)
        self._carry(one, others)

    # The rest of the room.

    def _meanwhile(self):
        room, chance = self.room, self.chance
        if not self._slips(0.12):
            return
        mishap = chance.choice(["heads", "dice"] * 3 + ["nudges", "lamps", "dusks", "outages"])
        if mishap in ("heads", "dice"):
            what, longest_ms = ("head", 12_000) if mishap == "heads" else ("die", 60_000)
            room.cover(what, self._somewhere())
            room.later(what, chance.randint(1000, longest_ms), partial(room.cover, what, None))
        elif mishap == "nudges":
            room.nudge()
        elif mishap == "outages":
            if len(self.meant) < self._next_outage:
                return
            self._next_outage = len(self.meant) + THROWS_BETWEEN_OUTAGES
            room.spoil(chance.choice(["dark", "blocked", "gone"]))
            room.later("outage", chance.randint(1000, 20_000), partial(room.spoil, None))
        else:
            self._lamp ^= mishap == "lamps"
            self._daylight = max(self._daylight - 0.15 * (mishap == "dusks"), DUSK)
            room.light(self._daylight, lamp=self._lamp)
        room.tally(mishap)

    def _somewhere(self):
        """A place at or just ahead of a pawn, where it matters most."""
        stands = [stand[0] for stand in self.pawns.values() if stand]
        place = self.chance.choice(stands or [self.printed.start(next(iter(self.pawns)))])
        field = min(place.field + self.chance.randint(place.field == START, 6), self.printed.last)
        return Place(field, place.lane)

    def _in_sight(self, colour):
        return len(self.pawns[colour]) == 1 and self.printed.has_reed(self.pawns[colour][0])
