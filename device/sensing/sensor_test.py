"""The sensor test, for the OLED and for `doctor` alike: what to ask for, and what was found."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, StrEnum, auto
from itertools import combinations

from device.saves.sensor_maps import SensorMap
from device.sensing.kinds.kind import SensorKind
from device.sensing.sensing import spot_name
from device.sensing.steady import Touches

# Two scans: one magnet's sensors may fall either side of a scan. Two hands are further apart.
TOGETHER_MS = 60


class Trouble(StrEnum):
    STUCK = "stuck"
    DEAD = "dead"
    FLICKERING = "flickering"
    GHOSTING = "ghosting"
    """Wrong while other pawns share its row and column: a diode is missing."""
    PAIRED = "paired"
    """Closed along with another sensor, by one pawn."""


class Mark(Enum):
    """What the test has found at a spot."""

    NONE = auto()
    """The spot has no sensor."""
    UNTRIED = auto()
    WORKS = auto()
    PAWN = auto()
    FAULTY = auto()


class Task(Enum):
    CLEAR = auto()
    """Take every pawn off."""
    VISIT = auto()
    """Set a pawn on each spot, in any order."""
    DIODES = auto()
    """Set pawns on three corners of a rectangle of the matrix."""
    DONE = auto()


class SensorTest:
    """Asks for an empty board, each spot, an empty board again, and then the diode check."""

    def __init__(
        self,
        spots: Sequence[str],
        sensor_map: SensorMap,
        sensors: SensorKind,
        count: int,
        touches: Touches,
    ) -> None:
        self.count = count
        self._spots = spots
        self._touches = touches
        self._width = sensors.row_width(count)
        # A taught sensor that is no longer connected stays in, to be found dead.
        wired = sensor_map.taught
        if wired is None:
            wired = SensorMap().sensors(spots, count)
        self._sensor_at = {spot: wired[spot] for spot in spots if spot in wired}
        self._spot_of = {sensor: spot for spot, sensor in self._sensor_at.items()}
        self._answered: set[int] = set()
        self._found: dict[Trouble, set[int]] = {trouble: set() for trouble in Trouble}
        self._task = Task.VISIT
        self._corners: tuple[int, ...] = ()
        self._resting: frozenset[int] = frozenset()

    @property
    def task(self) -> Task:
        return Task.CLEAR if self._touches.clearing and self._task is not Task.DONE else self._task

    @property
    def wanted(self) -> tuple[str, ...]:
        if self.task is Task.VISIT:
            return self.untried[:1]
        corners = self._corners if self.task is Task.DIODES else ()
        return tuple(self._spot_of[sensor] for sensor in corners)

    @property
    def untried(self) -> tuple[str, ...]:
        known = self._answered | self._faulty()
        return tuple(spot for spot, sensor in self._sensor_at.items() if sensor not in known)

    @property
    def working(self) -> int:
        """How many spots have answered, with nothing found against them."""
        return len(self._sound())

    @property
    def pawns(self) -> tuple[str, ...]:
        """The names of the sensors that see a pawn now."""
        return self._names(self._touches.touched)

    def findings(self) -> dict[Trouble, tuple[str, ...]]:
        """The sensors with each trouble, by their spot's name, or as `#17` where they have none."""
        return {trouble: self._names(found) for trouble, found in self._found.items() if found}

    def marks(self) -> tuple[Mark, ...]:
        marks = (
            dict.fromkeys(self._answered, Mark.WORKS)
            | dict.fromkeys(self._faulty(), Mark.FAULTY)
            | dict.fromkeys(self._touches.touched, Mark.PAWN)
        )
        return tuple(
            marks.get(self._sensor_at[spot], Mark.UNTRIED) if spot in self._sensor_at else Mark.NONE
            for spot in self._spots
        )

    def follow(self) -> None:
        """Bring the test up to date. Call this after each reading of `touches`."""
        touches = self._touches
        self._found[Trouble.FLICKERING] |= touches.flickering
        self._found[Trouble.STUCK] = set(touches.stuck)
        if touches.clearing:
            return
        self._answered |= touches.touched
        self._found[Trouble.DEAD] -= touches.touched
        if touches.still and touches.resting != self._resting:
            self._resting = touches.resting
            self._judge_resting()
        if self._task is Task.VISIT and not self.untried:
            self._task = Task.DIODES
            # A reed may stay closed once a magnet has visited it.
            touches.clear_again()
        elif self._task is Task.DIODES and not self._corners:
            # Three STARTs' names would not fit on the OLED.
            short = {s for s in self._sound() if spot_name(self._spot_of[s]) == self._spot_of[s]}
            self._corners = next(self._rectangles(short), ())[:3]
            if not self._corners:
                self._task = Task.DONE

    def insist(self) -> None:
        """Take the builder's word that the pawns stand as asked: whatever differs is at fault."""
        if self.task is Task.CLEAR:
            self._touches.take_as_empty()
        elif self.task is Task.VISIT:
            self._found[Trouble.DEAD].update(self._sensor_at[spot] for spot in self.wanted)
        elif self.task is Task.DIODES:
            # Against a row that is driven high, a missing diode may hide a pawn instead.
            self._found[Trouble.GHOSTING] |= self._touches.touched ^ set(self._corners)
            self._task = Task.DONE
        self.follow()

    def _judge_resting(self) -> None:
        resting, asked = self._resting, set(self._corners)
        ghosts: set[int] = set()
        for rectangle in self._rectangles(resting):
            if len(latest := self._closed_last(rectangle)) > 1:
                ghosts |= latest - asked
        self._found[Trouble.GHOSTING] |= ghosts
        if len(resting) == 2 and not resting <= asked and self._closed_last(resting) == resting:
            self._found[Trouble.PAIRED] |= resting
        if asked and asked == resting - ghosts:
            self._task = Task.DONE

    def _closed_last(self, sensors: Collection[int]) -> set[int]:
        closed_ms = self._touches.closed_ms
        last_ms = max(closed_ms[sensor] for sensor in sensors)
        return {sensor for sensor in sensors if last_ms - closed_ms[sensor] <= TOGETHER_MS}

    def _rectangles(self, sensors: Collection[int]) -> Iterator[tuple[int, ...]]:
        """Every four of these that join two rows to two columns."""
        for first, last in combinations(sorted(sensors), 2):
            across = last % self._width - first % self._width
            corners = (first, first + across, last - across, last)
            if 0 < across < last - first and all(corner in sensors for corner in corners):
                yield corners

    def _faulty(self) -> set[int]:
        return set().union(*self._found.values())

    def _sound(self) -> set[int]:
        return (self._answered & self._spot_of.keys()) - self._faulty()

    def _names(self, sensors: Iterable[int]) -> tuple[str, ...]:
        chosen = set(sensors)
        placed = (spot_name(spot) for spot, sensor in self._sensor_at.items() if sensor in chosen)
        return (*placed, *(f"#{sensor}" for sensor in sorted(chosen - self._spot_of.keys())))
