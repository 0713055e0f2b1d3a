"""What is amiss on a race's board, said only as far as it is true of every likely arrangement."""

from dataclasses import dataclass
from enum import IntEnum, auto

from device.games.race.tracking.arrangements import MOST_SLIPS
from device.games.race.tracking.courses import NOWHERE, Arrangement, on
from device.games.race.tracking.legs import Leg
from device.games.race.tracking.readings import Picture
from device.games.race.tracking.tracker import Hiding, Progress, RaceTracker
from rules.place import Place

SWEPT_PAWNS = 3


class Trouble(IntEnum):
    """What is amiss with a pawn, the most pressing first."""

    ASTRAY = auto()
    ASKEW = auto()
    """It is on its place, but on the next reed too."""
    STRAY = auto()
    """Something stands where nothing should, and the box can't tell whose, or it is nobody's."""
    LATE = auto()
    """It is still on a leg that was taken on trust."""
    MISSING = auto()
    UNDER_WAY = auto()
    """It has a leg to make, which the telling of the throw will ask for."""
    UNSURE = auto()
    """It may be where it belongs, and no sensor can say."""
    NONE = auto()


@dataclass(frozen=True)
class Fix:
    trouble: Trouble
    player: int | None
    """None for a stray."""
    found: Place | None
    target: Place | None = None
    """None for off the board."""
    leg: Leg | None = None
    progress: Progress = Progress.DUE
    sure: bool = False
    """The pawn may be blamed: no arrangement that is kept has it on its target."""
    hiding: Hiding | None = None
    colour: str = ""
    """A stray's, where a camera sees that it is nobody's pawn."""

    @property
    def asks(self) -> tuple[int | None, Place | None]:
        return self.player, self.target


@dataclass(frozen=True)
class Verdict:
    fixes: tuple[Fix, ...] = ()
    """One for every pawn, the most pressing first. Between them they say where everyone belongs."""
    misplaced: bool = False
    """Something rests where it should not. Otherwise pawns are only lifted, or on their way."""

    @property
    def trouble(self) -> Trouble:
        return self.fixes[0].trouble if self.fixes else Trouble.NONE

    @property
    def hidden(self) -> Fix | None:
        """The most pressing fix, if a camera could not see it made."""
        return next((fix for fix in self.fixes[:1] if fix.hiding), None)

    @property
    def swept(self) -> bool:
        return sum(fix.trouble is Trouble.MISSING for fix in self.fixes) >= SWEPT_PAWNS


def judge(tracker: RaceTracker) -> Verdict:
    wrong = [_wrongly_occupied(tracker, each) for each in tracker.unseen.likeliest]
    misplaced = all(wrong)
    fixes = [_fix(tracker, player, misplaced) for player in tracker.players]
    if misplaced:
        fixes += _strays(tracker, NOWHERE.union(*wrong))[:1]

    def urgency(fix: Fix) -> tuple[int, int, bool]:
        """A sort key. Of pawns in one another's place, the one whose place is free is first."""
        is_taken = fix.target in tracker.now.reading.closed
        return fix.trouble, tracker.legs.index(fix.leg) if fix.leg else -1, is_taken

    # Reeds can't tell parked pawns apart, so any of them may be the one that is in the way.
    shows_all = tracker.has_seen_parking
    worth_saying = (f for f in fixes if shows_all or f.target or f.trouble is not Trouble.NONE)
    return Verdict(tuple(sorted(worth_saying, key=urgency)), misplaced)


def _strays(tracker: RaceTracker, wrong: frozenset[Place]) -> list[Fix]:
    if isinstance(picture := tracker.now.reading, Picture):
        spare = sorted(picture.spare_pawns(tracker.now.likeliest[0]).items())
        return [Fix(Trouble.STRAY, None, at, colour=colour) for at, colour in spare]
    homes = set(tracker.state.racing().values())
    return [Fix(Trouble.STRAY, None, at) for at in sorted(wrong - homes)]


def _fix(tracker: RaceTracker, player: int, misplaced: bool) -> Fix:
    leg = tracker.leg_of(player)
    target = leg.move.end if leg else tracker.state.pawn(player).place
    progress = tracker.progress(player, leg.move if leg else None)
    course = tracker.courses[player - 1]
    off_course = [stand for stand in tracker.now.stands(player) if not course.is_kept_by(stand)]
    if progress is Progress.DUE and misplaced and off_course:
        trouble = Trouble.ASKEW if all(target in stand for stand in off_course) else Trouble.ASTRAY
    elif leg and leg.move not in tracker.told:
        trouble = Trouble.UNDER_WAY
    elif progress is Progress.DUE:
        trouble = Trouble.LATE if leg else Trouble.MISSING
    else:
        trouble = Trouble.NONE if progress is Progress.DONE else Trouble.UNSURE
    sure = on(target) not in tracker.now.stands(player, MOST_SLIPS)
    hiding = tracker.hiding(player, leg.move if leg else None)
    return Fix(trouble, player, tracker.found(player), target, leg, progress, sure, hiding)


def _wrongly_occupied(tracker: RaceTracker, arrangement: Arrangement) -> frozenset[Place]:
    stands = zip(arrangement, tracker.courses, strict=True)
    off_course = (stand for stand, course in stands if not course.is_kept_by(stand))
    return tracker.now.reading.unexplained(arrangement).union(*off_course)
