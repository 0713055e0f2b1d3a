"""The judge of judge.py under a camera. The box answers for whatever it has had a look at.

A misreading excuses a wrong request, but never a wrong board. Misreadings are counted, and so are
the throws that the camera vouched for: a race that was played in spite of the camera fails.
"""

from device.games.race.lane_screens import Lanes
from device.games.race.screens import Turn
from device.games.race.travel import OutOfView, Recalled, Says, Travel
from device.players import COLOURS
from tests.device.games.race.camera_family import CameraFamily
from tests.device.games.race.judge import Judge, Room
from tests.device.table import NEXT

SEEN_AFTER_MS = 1000
BACK_AFTER_MS = 10_000
FEWEST_VOUCHED_FOR = 0.6
"""Of a race's throws. Outages take the rest."""
MOST_OVERRULED = 0.1
"""For each throw."""
MOST_MISREAD = 0.1
"""Of the still scenes."""


class CameraJudge(Judge):
    MEETINGS_A_GAME = 8
    BEST_OF = 3

    def __init__(self, table, chance, clumsy):
        self.spare = None
        """The place and colour of a pawn that is nobody's."""
        self.rattles = 0
        self.stirred_ms = self._spoilt_ms = table.now_ms
        self.timers = {}
        self._trails = {colour: set() for colour in table.match.colours}
        """For each pawn that has moved since the camera had a look, where it has been."""
        self._doubted = set()
        """The pawns that have not been in view since the last misreading."""
        self._picked_a_lane = self._is_misread = False
        self._scenes = []
        """Since when the table has been so, its pawns, and whether anything covers it."""
        self._compared = self._compared_ms = None
        super().__init__(table, chance, clumsy)

    def watch_a_race(self):
        counts = super().watch_a_race()
        throws, scenes = counts["throws"], counts["still scenes"]
        vouched, overruled = counts["throws vouched for"], counts["overrulings"]
        self._require(overruled <= MOST_OVERRULED * throws, f"the camera is overruled: {counts}")
        self._require(vouched >= FEWEST_VOUCHED_FOR * throws, f"played by buttons: {counts}")
        self._require(counts["misread"] <= MOST_MISREAD * scenes, f"much is misread: {counts}")
        return counts

    def place(self, colour, *places):
        self._trails.setdefault(colour, set()).update(self.pawns[colour], places)
        super().place(colour, *places)
        self._note_the_scene()

    def press(self, button):
        self._picked_a_lane |= button is NEXT or self._is_any_lane_hidden()
        super().press(button)

    def hold(self, button):
        self._note(f"hold {button}")
        self.counts["overrulings"] += 1
        self.table.hold(button)
        self._look()

    def stir(self, what):
        self._note(what)
        self.table.pawns = self._on_the_table()
        self.table.feel()
        self._note_the_scene()

    def _note_the_scene(self):
        self.stirred_ms = now_ms = self.table.now_ms
        spare = [(self.spare[1], self.spare[:1])] if self.spare else []
        self._scenes.append((now_ms, [*self.pawns.items(), *spare], bool(self.table.covers)))

    def _invite(self, clumsy):
        return CameraFamily(CameraRoom(self), self.chance, clumsy=clumsy)

    def _on_the_table(self):
        """A pawn across two places is filmed between them. The ideal camera sees it on both."""
        pawns = [(str(self.spare[0]), self.spare[1])] if self.spare else []
        for colour, stand in self.pawns.items():
            spots = tuple(map(str, stand))
            is_between = len(spots) > 1 and hasattr(self.table, "tabletop")
            pawns += [(spot, colour) for spot in ([spots] if is_between else spots)]
        return pawns

    def _loaded_throw(self):
        self.rattles += 1
        self._picked_a_lane = False
        self.counts["throws vouched for"] += bool(self._sight.watched) and all(
            any(colour in self._seen_on(place) for place in stand)
            for colour, stand in self.pawns.items()
            if any(map(self.printed.has_reed, stand))
        )
        if self.spare and self._has_looked():
            self._require(not self._in_view(self.spare[0]), "a spare pawn is overlooked")
        return super()._loaded_throw()

    # What the camera can see.

    @property
    def _sight(self):
        return self.table.box.sensing.sight

    def _seen_on(self, place):
        return self._sight.colours.get(str(place), ())

    def _has_looked(self):
        return not self.table.trouble and self.table.now_ms - self.stirred_ms >= SEEN_AFTER_MS

    def _in_view(self, place):
        return str(place) in self._sight.watched and str(place) not in self._sight.hidden

    def _is_any_lane_hidden(self):
        return self.printed.has_lanes and bool(self._sight.hidden)

    def _cannot_know(self, colour):
        return colour in self._trails or colour in self._doubted or len(self.pawns[colour]) > 1

    def _may_pass_for_home(self, colour, home):
        is_taken = any(home in stand for stand in self.pawns.values())
        is_missed = self._has_looked() and self._in_view(home) and not is_taken
        return home in self.pawns[colour] or (colour in self._trails and not is_missed)

    def _took_over_a_reed(self, colour, place):
        return False

    def _note_what_is_seen(self):
        for colour, trail in list(self._trails.items()):
            stand = self.pawns[colour]
            is_plain = stand and not self._hidden(colour, stand[0])
            places = filter(self.printed.has_reed, stand if is_plain else trail)
            if all(map(self._in_view, places)):
                del self._trails[colour]
        if self._sight.hidden:
            self._doubted -= {c for c, at in self.pawns.items() if any(map(self._in_view, at))}
        else:
            self._doubted.clear()

    def _misreadings(self, pawns, is_covered):
        """Where the camera differs from a scene. A pawn across two places may be on either."""
        sight, faults = self._sight, []
        for colour, stand in pawns:
            places = [place for place in stand if str(place) in sight.watched]
            if not all(map(self._in_view, places)):
                faults += [] if is_covered else [f"{colour} is hidden by nothing"]
            elif places == [*stand] != [] and not any(colour in self._seen_on(p) for p in places):
                faults.append(f"{colour} is missed on {stand[0]}")
        true = {(str(place), colour) for colour, stand in pawns for place in stand}
        seen = {(at, c) for at, on in sight.colours.items() if at not in sight.hidden for c in on}
        return faults + [f"{colour} is imagined on {at}" for at, colour in sorted(seen - true)]

    # Checks.

    def _look(self):
        table, now_ms = self.table, self.table.now_ms
        for name, (due_ms, action) in list(self.timers.items()):
            if now_ms >= due_ms:
                del self.timers[name]
                action()
        if table.trouble:
            self._spoilt_ms = now_ms
        if not (self._sight.watched or self.match.over):
            self._require(now_ms - self._spoilt_ms < BACK_AFTER_MS, "blind in good light")
        if table.trouble or not self._sight.watched:
            # The record goes on without the camera.
            for colour, stand in self.pawns.items():
                self._trails.setdefault(colour, set()).update(stand)
        else:
            self._compare_with_the_table()
            if self._has_looked() and not self._is_misread:
                self._note_what_is_seen()
                self._check_that_it_keeps_up(table.screen)
        if isinstance(table.screen, OutOfView) and not isinstance(self._shown, OutOfView):
            self.counts["requests to see a pawn"] += 1
        super()._look()

    def _compare_with_the_table(self):
        """A new reading, and any once the table is still, must fit a scene of the last second."""
        is_newly_still = self._has_looked() and self._compared_ms != self.stirred_ms
        if self._sight is self._compared and not is_newly_still:
            return
        self._compared = self._sight
        while self._scenes[1:] and self.table.now_ms - self._scenes[1][0] >= SEEN_AFTER_MS:
            del self._scenes[0]
        faults = min((self._misreadings(*scene) for _, *scene in self._scenes), key=len)
        self._is_misread = bool(faults)
        if faults:
            self._doubted.update(self.pawns)
            self._note(f"misread: {', '.join(faults)}")
        if is_newly_still:
            self._compared_ms = self.stirred_ms
            self.counts["still scenes"] += 1
            self.counts["misread"] += bool(faults)

    def _check_that_it_keeps_up(self, screen):
        if isinstance(screen, Turn | Lanes) and not self._picked_a_lane:
            self._check_the_lane(screen)
        if isinstance(screen, Travel) and not isinstance(screen, Recalled):
            colour, end = screen.move.colour, screen.move.end
            is_there = self.pawns[colour] == (end,) and colour in self._seen_on(end)
            if is_there and self._in_view(end) and not self._is_a_round_trip(colour):
                self._require(screen.says is Says.NOTHING, "a move is not confirmed in 1 s")

    def _check_the_lane(self, screen):
        state, seat = self.table.state, self.match.seat(self.table.state.turn)
        homes = {self.colours[player - 1]: home for player, home in state.racing().items()}
        home, stand = homes.pop(seat.colour), self.pawns[seat.colour]
        is_on_its_field = stand and all(place.field == home.field for place in stand)
        is_the_rest_right = not self.spare and all(self.pawns[c] == (homes[c],) for c in homes)
        is_known = not (seat.level or self._cannot_know(seat.colour))
        if is_on_its_field and is_the_rest_right and is_known:
            lane = screen.lane if isinstance(screen, Lanes) else home.lane
            self._require(lane == stand[0].lane, "a wrong lane is shown")


class CameraRoom(Room):
    """All that the family can reach, with what may get in a camera's way."""

    def __init__(self, judge):
        super().__init__(judge)
        self._judge, self._table = judge, judge.table
        self._tabletop = getattr(judge.table, "tabletop", None)
        self._light = (1.0, False)
        self.hold = judge.hold
        self.covers = {}
        self.spare_colours = [colour for colour in COLOURS[:4] if colour not in judge.colours]

    @property
    def rattles(self):
        """How often the box's die has been heard."""
        return self._judge.rattles

    @property
    def is_blind(self):
        """Whether it is dark, or the screen has the sign that the camera is out."""
        return bool(self._table.trouble or self._table.box.warning)

    @property
    def spare(self):
        return self._judge.spare

    def leave_spare(self, spare):
        self._judge.spare = spare
        self._judge.stir(f"spare pawn: {spare}")

    def cover(self, what, place):
        place = place if place and self.printed.has_reed(place) else None
        if self.covers.get(what) != place:
            self.covers = {k: at for k, at in (self.covers | {what: place}).items() if at}
            self._table.cover(what, place and str(place))
            self._judge.stir(f"{what} over {place}")

    def spoil(self, trouble):
        self._table.spoil(trouble)
        self._judge.stir(f"the picture is {trouble or 'good'}")
        self.light(*self._light)

    def nudge(self):
        if self._tabletop:
            self._tabletop.nudge()
        self._judge.stir("the board is nudged")

    def light(self, level, lamp):
        self._light = level, lamp
        if self._tabletop and self._table.trouble != "dark":
            self._tabletop.light(level, lamp=lamp)
        self._judge.stir(f"light {level:.2f}, lamp {lamp}")

    def later(self, name, delay_ms, action):
        self._judge.timers[name] = (self._table.now_ms + delay_ms, action)

    def keep_still(self):
        while self._table.now_ms - self._judge.stirred_ms <= SEEN_AFTER_MS:
            self.wait(100)

    def tally(self, mishap):
        self._judge.counts[mishap] += 1
