"""Follows a race's pawns: how far each has come along the last throw's legs."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto

from device.games.race.tracking.arrangements import MOST_SLIPS, Arrangements
from device.games.race.tracking.courses import (
    NOWHERE,
    Arrangement,
    Course,
    Stand,
    on,
    other_lanes,
    parking,
    within_a_throw,
)
from device.games.race.tracking.legs import Leg, legs_of
from device.games.race.tracking.past import arrangement_of, fitting
from device.games.race.tracking.readings import Picture, Reading, places_of
from device.sensing.sensing import Sight
from rules.events import Event
from rules.place import Place
from rules.race import Moved, Race, RaceState


class Progress(Enum):
    """What the sensors say of a move."""

    DUE = auto()
    """It has not been made."""
    UNSEEN = auto()
    """It may have been made or not."""
    LEFT = auto()
    """It needs no more, unless a hand is still at work. The pawn has gone where no sensor can tell
    it from another pawn or none, or stands where a later move would bring it back to."""
    DONE = auto()


class Hiding(Enum):
    """What may keep a camera from seeing a pawn where it is wanted."""

    COVER = auto()
    """A hand, a head or a die."""
    PAWN = auto()
    """The pawn that stands there already."""


class RaceTracker:
    """Follows the pawns. A leg stays open until it is seen done, or if unseen, taken on trust.

    `earlier` is how the board may have stood lately, as before an undo.
    """

    def __init__(
        self, game: Race, state: RaceState, colours: tuple[str, ...], earlier: Sequence[Arrangement]
    ) -> None:
        self._game, self._colours = game, colours
        self.players = range(1, game.players + 1)
        self.has_seen_parking = False
        """Whether reeds have felt a pawn that has left the race stay on the board."""
        self.now = Arrangements({arrangement_of(state): 0}, Reading())
        self.expect(game, state, ())
        self._earlier = earlier

    def expect(self, game: Race, state: RaceState, events: Iterable[Event]) -> None:
        """Expect the moves of these events, which have led to this state."""
        self._game, self.state, self._earlier = game, state, ()
        self.legs = legs_of(game, events)
        throws = (leg.move for leg in self.legs if leg.move.cause in ("throw", "opening"))
        self._thrower = next((move.player for move in throws), None)
        self._taps = {
            player: frozenset[int]().union(*(leg.ahead for leg in self._legs_of(player)))
            for player in self.players
        }
        is_a_swap = any(leg.move.cause == "swap" for leg in self.legs)
        moves = (leg.move for leg in reversed(self.legs) if is_a_swap)
        self._before_a_swap = {move.player: on(move.start) for move in moves}
        self.told: set[Moved] = set()
        """The moves that the telling of the throw has passed."""
        self._trusted: set[Moved] = set()
        self._strayed: set[int] = set()
        self._trails: dict[Moved, list[Place | None]] = {}
        """Where each move's pawn has been in sight while that was its next; None if it was not."""
        self._ahead_of_the_die: frozenset[Stand] = frozenset()
        self._take(self.now.without_slips())

    def await_throw(self, *, real_die: bool) -> None:
        """Get ready for a throw. With a real die, a hand often moves before the pips are given."""
        self._ahead_of_the_die = within_a_throw(self._game, self.state) if real_die else frozenset()
        for leg in list(self.legs):
            self.pass_by(leg.move)
        self._take(self.now)

    def see(self, sight: Sight) -> None:
        reading = Reading(places_of(sight.seen), sight.watched)
        is_camera_lost = not sight.watched and isinstance(self.now.reading, Picture)
        if sight.colours is not None or is_camera_lost:
            reading = Picture.of(sight, self._colours)
        if sight.watched and self._earlier:
            stages, self._earlier = (arrangement_of(self.state), *self._earlier), ()
            self._take(fitting(stages, reading))
        if not reading.watched >= self.now.reading.watched:
            # Losing a sensor is no reason to doubt the pawn that it vouched for.
            self.now = self.now.without_slips()
        if reading != self.now.reading:
            self._take(self.now.after(reading, self._courses(reading), self._game))

    def come_to(self, move: Moved) -> None:
        """Note that the telling has reached this move. A pawn on a later stop is left there."""
        self._trails.pop(move, None)
        self._take(self.now)

    def pass_by(self, move: Moved) -> None:
        """Note that the telling of the throw has left this move behind."""
        if move not in self.told:
            self.told.add(move)
            self._trust(move, self.now)

    def trust(self, move: Moved) -> None:
        """Take the move as made. It is asked for again if its pawn is seen to lag."""
        self._trust(move, self.unseen if self.is_masked(move) else self.now)

    def is_masked(self, move: Moved) -> bool:
        """Whether the pawn seems to stand on a reed, unless another has taken that over unseen."""
        movers = {leg.move.player for leg in self.legs}
        if len(movers) < 2 or self.progress(move.player, move) is not Progress.UNSEEN:
            return False
        goals = self._goals(move.player, move)
        return any(
            each[move.player - 1] not in goals and self._is_alone_on_a_reed(move.player, each)
            for each in self.now.likeliest
            if all(each[mover - 1] for mover in movers)
        )

    def trust_home(self, player: int) -> None:
        """Take the pawn to be where it belongs, which has been shown for long enough."""
        course, stand = self.courses[player - 1], on(self.now.place(player))
        rest = stand if stand and stand in course.rests else course.home
        trusted = self.unseen.given(player, rest, MOST_SLIPS)
        if trusted is self.unseen and not course.home:
            # If it can't be off the board, as a reed would be left with no pawn, it is parked.
            for parked in self.unseen.stands(player) & course.rests - {NOWHERE}:
                trusted = self.unseen.given(player, parked, MOST_SLIPS)
        self._take(trusted)

    def doubt_the_likeliest(self) -> None:
        self._take(Arrangements(dict.fromkeys(self.now.slips, 0), self.now.reading))

    def presume(self, places: Mapping[int, Place | None]) -> None:
        """Take the players' word that their pawns stand so."""
        self._take(Arrangements({tuple(on(places[p]) for p in self.players): 0}, self.now.reading))

    def leg_of(self, player: int) -> Leg | None:
        return next((leg for leg in self._legs_of(player) if leg.move not in self._trusted), None)

    def found(self, player: int) -> Place | None:
        """Where the pawn is, if no arrangement that is kept has it elsewhere."""
        place = self.now.place(player, MOST_SLIPS)
        has_taken_over = (
            each[player - 1] != on(place) and self._is_alone_on_a_reed(player, each)
            for each in self.unseen.likeliest
        )
        return None if any(has_taken_over) else place

    def progress(self, player: int, move: Moved | None = None) -> Progress:
        """The progress of one of the pawn's moves, or with none, of its getting home."""
        if (player, move) not in self._progress:
            self._progress[player, move] = self._progress_of(player, move)
        return self._progress[player, move]

    def hiding(self, player: int, move: Moved | None = None) -> Hiding | None:
        """Why the camera might miss that move, or the pawn's getting home."""
        picture, stands = self.now.reading, self.now.stands(player)
        if not isinstance(picture, Picture) or picture.in_view(player):
            return None
        goals = self._goals(player, move)
        possible = [goal for goal in goals if not any(map(picture.is_empty, goal))]
        if stands <= goals or not possible:
            return None
        if picture.hidden & NOWHERE.union(*possible, *stands):
            return Hiding.COVER
        return Hiding.PAWN if goals.isdisjoint(self.unseen.stands(player)) else None

    def _progress_of(self, player: int, move: Moved | None) -> Progress:
        goals = self._goals(player, move)
        stands = self.now.stands(player) if move else self._suspected_stands(player)
        if not goals or (move is None and stands <= goals):
            return Progress.DONE
        place = self._place_in_sight(player)
        if move in self._trusted and place and self.courses[player - 1].is_kept_by(on(place)):
            return Progress.DONE
        if goals.isdisjoint(self.unseen.stands(player)) or self.hiding(player, move):
            return Progress.DUE
        if move in self._trusted and isinstance(self.now.reading, Picture):
            return Progress.DONE
        return Progress.LEFT if stands <= goals | {NOWHERE} else Progress.UNSEEN

    def _goals(self, player: int, move: Moved | None) -> set[Stand]:
        """Where the pawn is once it has made the move, if that is still open, or has got home."""
        if move is None:
            return set(self.courses[player - 1].rests)
        moves = [leg.move for leg in self._legs_of(player)]
        ends = {on(later.end) for later in moves[moves.index(move) :]} if move in moves else set()
        return ends | parking(self._game) if NOWHERE in ends else ends

    def _trust(self, move: Moved, arrangements: Arrangements) -> None:
        moves = [leg.move for leg in self._legs_of(move.player)]
        if move in moves:
            self._trusted.update(moves[: moves.index(move) + 1])
            # One that is parked, or seen on a later stop, is as far as the move would take it.
            seen = {on(self._place_in_sight(move.player)), *parking(self._game)} - {NOWHERE}
            far_enough = seen & self._goals(move.player, move)
            self._take(arrangements.given(move.player, on(move.end), unless_on=far_enough))

    def _take(self, arrangements: Arrangements) -> None:
        self.now = arrangements
        self._progress: dict[tuple[int, Moved | None], Progress] = {}
        """Scenes ask several times a tick."""
        while done := next(filter(self._is_seen_done, self._first_legs()), None):
            self.legs.remove(done)
        for player in self.players:
            self._follow_the_trail(player)
        for player, course in enumerate(self._courses(arrangements.reading), 1):
            stands = arrangements.stands(player)
            if (place := arrangements.place(player)) and on(place) not in course.rests:
                self._reopen_legs(player, place)
            if not (course.home or isinstance(arrangements.reading, Picture)):
                self.has_seen_parking |= stands <= parking(self._game)
            if stands <= course.rests:
                self._strayed.discard(player)
            elif not all(course.is_kept_by(stand) or len(stand) > 1 for stand in stands):
                self._strayed.add(player)
        self.courses = self._courses(arrangements.reading)
        self.unseen = arrangements.after(arrangements.reading, self.courses, self._game)
        """The same, after whatever hands may have done since with no reed the wiser."""

    def _suspected_stands(self, player: int) -> set[Stand]:
        """The likeliest stands, and wrong ones that come close, as all do if no reed can vouch."""
        course, now = self.courses[player - 1], self.now
        slips = 1 if self._place_in_sight(player) else MOST_SLIPS
        # Every swap might be a pawn put back. Its steps allow for that, and it is not asked twice.
        doubted = now.stands(player, slips) - {self._before_a_swap.get(player)}
        whole = (stand for stand in doubted if len(stand) == 1)
        return now.stands(player) | {stand for stand in whole if not course.is_kept_by(stand)}

    def _place_in_sight(self, player: int) -> Place | None:
        """The pawn's place, if it is seen by its colour, or is alone on a reed."""
        place, others = self.now.place(player), (p for p in self.players if p != player)
        if isinstance(self.now.reading, Picture):
            return place if place in self.now.reading.seen(player) else None
        is_shared = any(on(place) in self.now.stands(other) for other in others)
        return place if place in self.now.reading.closed and not is_shared else None

    def _is_alone_on_a_reed(self, player: int, arrangement: Arrangement) -> bool:
        stand = arrangement[player - 1]
        return not stand.isdisjoint(self.now.reading.closed) and arrangement.count(stand) == 1

    def _follow_the_trail(self, player: int) -> None:
        """Trust the legs up to the stop that the pawn is seen on, unless it may be passing."""
        legs = [leg for leg in self._legs_of(player) if leg.move not in self._trusted]
        if not legs:
            return
        place, trail = self._place_in_sight(player), self._trails.setdefault(legs[0].move, [])
        if trail[-1:] != [place]:
            trail.append(place)
        stops = [leg.move.end for leg in legs]
        if place and place in stops and (place == stops[0] or not legs[0].is_counted_along(trail)):
            self._trusted.update(leg.move for leg in legs[: stops.index(place) + 1])

    def _reopen_legs(self, player: int, place: Place) -> None:
        """Stop trusting the moves that the pawn, seen here, has fallen short of."""
        legs, next_leg = self._legs_of(player), self.leg_of(player)
        lagging = [leg.passes(place) and place != leg.move.end for leg in legs]
        if any(lagging) and not (next_leg and next_leg.passes(place)):
            self._trusted -= {leg.move for leg in legs[lagging.index(True) :]}

    def _legs_of(self, player: int) -> list[Leg]:
        return [leg for leg in self.legs if leg.move.player == player]

    def _first_legs(self) -> list[Leg]:
        return [legs[0] for legs in map(self._legs_of, self.players) if legs]

    def _is_seen_done(self, leg: Leg) -> bool:
        """Whether the pawn is in sight at the leg's end, or beyond it."""
        player, place = leg.move.player, self._place_in_sight(leg.move.player)
        if place is None:
            return False
        if leg.move.end is None:
            return on(place) in parking(self._game)
        later = self._legs_of(player)[1:]
        beyond = place.field not in leg.fields and any(each.passes(place) for each in later)
        return place == leg.move.end or beyond

    def _courses(self, reading: Reading) -> list[Course]:
        return [self._course(player, reading) for player in self.players]

    def _course(self, player: int, reading: Reading) -> Course:
        legs, home = self._legs_of(player), on(self.state.pawn(player).place)
        under_way = self.leg_of(player) is not None
        rests = {home}
        if not home:
            rests |= parking(self._game)
        elif player == self.state.turn and not under_way:
            lanes = other_lanes(self._game, self.state)
            rests |= set(map(on, lanes)) | self._ahead_of_the_die
            if any(str(place) not in reading.watched for place in lanes):
                rests.add(NOWHERE)
        stops = frozenset(leg.move.end for leg in legs if leg.move.end)
        way = frozenset[int]().union(*({*leg.fields, *leg.ahead} for leg in legs))
        due = (leg.move.player for leg in self.legs if leg.move not in self._trusted)
        taps, strayed = self._taps[player], player in self._strayed
        in_play = player in (self._thrower, next(due, None)) or bool(taps)
        return Course(home, frozenset(rests), stops, way, taps, under_way, in_play, strayed)
