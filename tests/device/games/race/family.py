"""A family plays a race, knowing only the screen, the printed cardboard and its own pawns.

They move a pawn when the screen pictures it, or count the pips out for themselves. They never
mend a mistake that they have left standing until the screen tells them to.
"""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from device.games.race.lane_screens import Lanes
from device.games.race.screens import Die, Turn
from device.games.race.travel import Travel
from device.players import LOOKS
from device.screens.common import Choice, Notice
from rules.place import START, Place
from rules.speedway.board import COLOUR_STEPS, FIELDS, LANES, Colour
from tests.device.table import NEXT, ROLL


@dataclass(frozen=True)
class Pace:
    """Each is a range of milliseconds."""

    reacts: tuple[int, int]
    carries: tuple[int, int]
    rests: tuple[int, int]


QUICK = Pace(reacts=(0, 400), carries=(50, 300), rests=(100, 600))
SLOW = Pace(reacts=(800, 2500), carries=(200, 1500), rests=(400, 2500))
GLANCE_MS = 300


@dataclass(frozen=True)
class Order:
    """A pawn's way, as read off the screen."""

    colour: str
    start: int | None
    end: Place | None


class Family:
    """`room` has `screen`, `say`, `press`, `wait` and `place`, the `pawns`, the `printed` board
    and the colours of the `computers`.

    A pawn stands on a tuple of places: none in a hand, and two when it is across two reeds.
    """

    PACES = (QUICK, SLOW)
    STYLES = ("tap", "tap", "slide", "straight", "straight")

    def __init__(self, room, chance, *, clumsy=True):
        self.room, self.chance, self.clumsy = room, chance, clumsy
        self.pawns, self.printed = room.pawns, room.printed
        self.pace = chance.choice(self.PACES)
        self.meant = []
        """The throws that they made, each with its lane."""
        self._took_a_wrong_pawn = False
        """Since the last throw. It makes them look twice."""
        self._vacated = set()
        """Where pawns stood that have been swept off or wrongly taken, since the last throw."""
        self._lanes_seen = {}
        self._parks = self.printed.is_goose and chance.random() < 0.5
        """Whether they leave a pawn that has finished on the last field."""

    def play(self):
        room = self.room
        while not self._shows("rematch", getattr(room.screen, "footer", "")):
            screen = room.screen
            if isinstance(screen, Travel):
                self._obey(self._as_they_take_it(screen))
            elif isinstance(screen, Turn | Lanes):
                if (colour := self._whose_turn(screen)) not in room.computers:
                    self._take_turn(colour)
            elif isinstance(screen, Choice):
                room.wait(1000)
                room.press(ROLL)
            elif isinstance(screen, Notice):
                self._clear_a_place(room.say(screen.body))
            room.wait(GLANCE_MS)

    def read(self, screen):
        """A screen that names no lane means the one last named for that pawn."""
        colour = screen.picture.removeprefix("player-")
        start, end, note = map(self.room.say, (screen.start, screen.end, screen.note))
        if note[-1:].isdigit():
            self._lanes_seen[colour] = int(note[-1])
        fields = [START if f == "START" else int(f) if f.isdigit() else None for f in (start, end)]
        place = None if fields[1] is None else Place(fields[1], self._lanes_seen.get(colour, 0))
        return Order(colour, fields[0], place)

    def _as_they_take_it(self, screen):
        order = self.read(screen)
        parks = self._parks and self.pawns[order.colour] and self._shows("FINISH", screen.end)
        return replace(order, end=Place(self.printed.last + 1)) if parks else order

    # Turns.

    def _whose_turn(self, screen):
        if isinstance(screen, Turn):
            return screen.portrait.removeprefix("player-")
        return next(c for c in self.pawns if LOOKS[c].symbol == screen.symbols[screen.lane - 1])

    def _take_turn(self, colour):
        room = self.room
        detail = getattr(room.screen, "detail", "")
        if self._slips(0.15):
            self._have_a_mishap()
        lane = self._choose_a_lane(colour)
        self._pause(self.pace.reacts)
        if not isinstance(room.screen, Turn | Lanes):
            return
        if not self._throw(colour, lane):
            return
        (_, lane, dice), here = self.meant[-1], self.pawns[colour]
        self._took_a_wrong_pawn, self._vacated = False, set()
        free_to_go = not self._shows("needs", detail) and not self._shows("highest", detail)
        if free_to_go and here and self.chance.random() < 0.4:
            self._count_it_out(colour, Place(here[0].field, lane), dice)

    def _throw(self, colour, lane):
        """Press ROLL. Says whether they saw the pips."""
        room = self.room
        room.press(ROLL)
        while isinstance(room.screen, Die) and room.screen.pips is None:
            room.wait(100)
        if isinstance(room.screen, Die):
            self.meant.append((colour, lane, room.screen.dice))
        return isinstance(room.screen, Die)

    def _choose_a_lane(self, colour):
        """By moving the pawn over, or with the buttons. Gives the lane that they mean."""
        room, stand = self.room, self.pawns[colour]
        if not stand:
            return None
        here, luck = stand[0], self.chance.random()
        if self.printed.has_lanes and here.field != START:
            beside = [Place(here.field, lane) for lane in LANES]
            free = [place for place in beside if not self._on(place)]
            if free and luck < 0.25:
                self._carry(colour, self.chance.choice(free))
                self._let_the_box_see()
                return self.pawns[colour][0].lane
            if luck < 0.3 and isinstance(room.screen, Turn):
                room.press(NEXT)
        return room.screen.lane if isinstance(room.screen, Lanes) else here.lane

    def _count_it_out(self, colour, here, dice):
        """Without waiting to be told. What ends in the finish they leave to the box."""
        stops = self.printed.stops(here, dice, self._on_besides(colour), colour)
        if not stops:
            return
        chance, victims = self.chance, self.printed.met(here, stops[-1], self._on_besides(colour))
        if victims and self.printed.meeting == "return":
            stops, victims = [*stops, here], []
        sent_to = {
            v: here if self.printed.meeting == "swap" else self.printed.start(v) for v in victims
        }
        victim_goes = chance.choice(["before", "after", "lifted", "when told"])
        for victim in victims if victim_goes in ("before", "lifted") else ():
            self._place(victim)
            self._pause(self.pace.carries)
            if victim_goes == "before":
                self._place(victim, sent_to[victim])
        if victims and self.printed.has_lanes:
            stops.append(self.printed.start(colour))
        route = chance.choice(["every stop", "straight", "first stop"])
        if route == "first stop" and not (victims and victim_goes in ("after", "lifted")):
            del stops[1:]
        for stop in stops[-1:] if route == "straight" else stops:
            # In the Goose, nobody lifts a pawn only to set it down where it is.
            if not (self.printed.is_goose and self.pawns[colour] == (stop,)):
                self._move(colour, stop)
        for victim in victims if victim_goes in ("after", "lifted") else ():
            self._carry(victim, sent_to[victim])

    # Doing as the screen says.

    def _is_there(self, order):
        return self.pawns[order.colour] == ((order.end,) if order.end else ())

    def _obey(self, order):
        room, colour, end = self.room, order.colour, order.end
        if self._is_there(order):
            asks_for_a_press = self._shows("then ◉", room.screen.footer)
            offers_one = self._shows("◉ done", room.screen.footer)
            if asks_for_a_press or (offers_one and self.chance.random() < 0.2):
                room.press(ROLL)
            return
        self._pause(self.pace.reacts)
        wrong = [] if self._took_a_wrong_pawn else self._wrong_pawns(colour, end)
        if wrong and self._slips(0.06):
            self._took_a_wrong_pawn = True
            taken = self.chance.choice(wrong)
            self._vacated.add(self.pawns[taken][0])
            self._carry(taken, end)
            return
        if self._slips(0.05):
            self._have_a_mishap(but=colour)
        self._move(colour, end)

    def _wrong_pawns(self, colour, end):
        """Only those that a sensor could tell from the right one."""
        if end is None or not self.pawns[colour]:
            return []
        here = self.pawns[colour][0]
        lands_in_sight = (
            self._in_sight(colour)
            and self.printed.has_reed(end)
            and not self._on(end)
            and end not in self.printed.beside(here)
        )
        return [
            other
            for other, stand in self.pawns.items()
            if other != colour and stand and end not in stand
            if not self.printed.may_swap(here, end, stand[0])
            # A pawn that has finished may leave the last field at any time.
            if stand[0].field <= self.printed.last
            if self._in_sight(other) or lands_in_sight
        ]

    def _clear_a_place(self, words):
        """Some take the pawn off when the screen names its place. Others wait to hear more."""
        named = [word for word in words.replace(":", " ").split() if word[0].isdigit()]
        if "should be empty" in words and named and self.chance.random() < 0.1:
            for colour in self._on(Place.parse(named[0]))[:1]:
                self._place(colour)

    # Hands.

    def _place(self, colour, *places):
        self.room.place(colour, *places)

    def _let_the_box_see(self):
        self.room.wait(500)

    def _move(self, colour, end):
        chance, stand = self.chance, self.pawns[colour]
        style = chance.choice(self.STYLES)
        way = self.printed.between(stand[0], end) if stand and end and style != "straight" else []
        for place in way:
            if style == "tap" and place.lane and self._slips(0.2):
                place = Place(place.field, chance.choice(LANES))
            if self._on(place):
                continue
            if style == "slide":
                self._slide(colour, place)
            else:
                self._carry(colour, place)
                self.room.wait(7000 * self._slips(0.02))
        if end and self._slips(0.05):
            self._carry(colour, *self._free_beside(end, along=True) or [end])
        if end and self._slips(0.08):
            self._rest_across(colour, end)
        else:
            self._carry(colour, end)

    def _carry(self, colour, end):
        self._place(colour)
        self._pause(self.pace.carries)
        if end and self._slips(0.03):
            other = self.chance.choice(list(self.pawns))
            # Put back while the mover is in the air, it would pass for the mover.
            makes_way = self.printed.meeting in ("bump", "swap") and other in self._on(end)
            if not (makes_way and self.printed.is_goose):
                self._straighten(other)
        if end and self._slips(0.1):
            for bounce in ((end,), ()):
                self._place(colour, *bounce)
                self.room.wait(25)
        self._place(colour, *[end] if end else [])
        self._pause(self.pace.rests)

    def _slide(self, colour, place):
        """The magnet closes the next reed before it leaves the last."""
        here = self.pawns[colour][0]
        if place in self.printed.beside(here):
            self._place(colour, place, here)
            self._pause((30, self.pace.carries[1] // 3))
        self._place(colour, place)
        self._pause(self.pace.carries)

    def _rest_across(self, colour, place):
        self._place(colour)
        self._pause(self.pace.carries)
        self._place(colour, place, *self._free_beside(place))
        self._pause(self.pace.rests)
        if self.chance.random() < 0.3:
            self._place(colour, place)

    def _straighten(self, *colours):
        stands = {colour: self.pawns[colour] for colour in colours if self.pawns[colour]}
        for colour in stands:
            self._place(colour)
        self._pause((100, 3000))
        for colour, stand in stands.items():
            self._place(colour, stand[0])
            self._pause(self.pace.carries)

    def _have_a_mishap(self, but=None):
        chance, luck = self.chance, self.chance.random()
        standing = [colour for colour, stand in self.pawns.items() if stand and colour != but]
        in_sight = [colour for colour in standing if self._in_sight(colour)]
        if not standing:
            return
        colour = chance.choice(standing)
        place = self.pawns[colour][0]
        if luck < 0.4:
            self._straighten(colour)
        elif luck < 0.55:
            self._straighten(*standing[:2])
        elif luck < 0.7:
            self._rest_across(colour, place)
        elif luck < 0.8:
            self._place(colour, place, *self._free_beside(place))
        elif luck < 0.97 and colour in in_sight:
            self._carry(colour, *self._free_beside(place, along=True) or [place])
        elif luck >= 0.97:
            for colour in in_sight:
                self._vacated.add(self.pawns[colour][0])
                self._place(colour)
        self._let_the_box_see()

    # Looking at the cardboard.

    def _on(self, place):
        return [colour for colour, stand in self.pawns.items() if place in stand]

    def _on_besides(self, colour):
        return lambda place: [other for other in self._on(place) if other != colour]

    def _in_sight(self, colour):
        """Whether the pawn is alone on a reed."""
        stand = self.pawns[colour]
        return len(stand) == 1 and self.printed.has_reed(stand[0]) and len(self._on(stand[0])) == 1

    def _free_beside(self, place, *, along=False):
        """One free place next to this one, in a list, or none."""
        # A pawn half on the place of one that is away looks just like the two of them at home.
        free = [near for near in self.printed.beside(place) if near not in self._vacated]
        free = [near for near in free if not self._on(near)]
        free = [near for near in free if near.field != place.field or not along]
        return self.chance.sample(free, min(len(free), 1))

    def _shows(self, words, text):
        return not isinstance(text, tuple) and words in self.room.say(text)

    def _slips(self, odds):
        return self.clumsy and self.chance.random() < odds

    def _pause(self, range_ms):
        self.room.wait(self.chance.randint(*range_ms))


class Printed:
    """What anyone can read off the cardboard and its rule sheet."""

    def __init__(self, game, colours):
        self._board, self.has_lanes = game.board, game.name == "speedway"
        self._sheet = None if self.has_lanes else game.settings
        self.is_goose = game.name == "goose"
        self.meeting = "bump" if self.has_lanes else game.settings.meeting
        self._longest_count = 12 if self.is_goose else 7
        self.last = FIELDS if self.has_lanes else game.board.length - 1
        self._starts = {c: game.start_place(player) for player, c in enumerate(colours, 1)}

    def start(self, colour):
        return self._starts[colour]

    def has_reed(self, place):
        return self.has_lanes or place.field != START

    def beside(self, place):
        if not self.has_reed(place):
            return []
        along = [Place(place.field + step, place.lane) for step in (-1, 1)]
        across = [Place(place.field, lane) for lane in LANES if abs(lane - place.lane) == 1]
        return [near for near in along if 1 <= near.field <= self.last] + across * self.has_lanes

    def between(self, start, end):
        """The places that a counting hand taps, if the way is short enough to count."""
        steps = end.field - start.field
        if self.has_lanes and START not in (start.field, end.field):
            steps = (steps + FIELDS // 2) % FIELDS - FIELDS // 2
        if end.field == START or not 1 < abs(steps) <= self._longest_count:
            return []
        way = 1 if steps > 0 else -1
        fields = (start.field + step for step in range(way, steps, way))
        return [Place((field - 1) % self.last + 1, end.lane) for field in fields]

    def stops(self, here, dice, others_on, colour):
        """Where the pips lead, and then the field there. Empty if either crosses the line."""
        if self.is_goose:
            return [Place(field) for field in self._goose_stops(here.field, dice)]
        stops = [Place(here.field + sum(dice), here.lane)]
        if stops[0].field > self.last:
            return []
        if not self.has_lanes:
            stops.append(Place(self._board.sends_to(stops[0].field)))
        elif not others_on(stops[0]):
            effect = self._board.colour_at(stops[0])
            if effect is Colour.RED:
                return [*stops, self.start(colour)]
            stops.append(Place(stops[0].field + COLOUR_STEPS.get(effect, 0), here.lane))
        lowest = 1 if self.has_lanes else START
        return list(dict.fromkeys(stops)) if lowest <= stops[-1].field <= self.last else []

    def _goose_stops(self, field, dice):
        """Counted on the fingers, field by field. Empty if the pawn finishes."""
        finish, stops, way = self.last + 1, [], 1
        opening = field == START and self._sheet.openings.get(" ".join(map(str, sorted(dice))))
        to_count, field = (0, opening) if opening else (sum(dice), field)
        while True:
            for _ in range(to_count):
                if field == finish:
                    stops.append(finish)
                    way = -1
                field = max(field + way, START)
            if field == finish:
                return []
            stops.append(field)
            match self._board.effect_at(field):
                case "repeat":
                    to_count = sum(dice)
                case "goto":
                    to_count, field = 0, self._board.fields[field].value
                case _:
                    return stops

    def may_swap(self, here, stop, place):
        """Whether some throw by way of that stop swaps with a pawn on the place."""
        throws = combinations_with_replacement(range(1, 7), 2) if self.meeting == "swap" else ()
        ways = (self._goose_stops(here.field, dice) for dice in throws)
        return any(stop.field in way and place.field == way[-1] for way in ways)

    def met(self, began, place, others_on):
        """The pawns that one which comes to rest here can't share the place with."""
        is_shared = self.meeting == "share" or place.field == START
        if self.is_goose:
            is_shared |= place == began or self._board.effect_at(place.field) == "hold"
        return [] if is_shared else others_on(place)
