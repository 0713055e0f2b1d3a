"""A reading of a mill board: a run of legal actions that could have made its sensors change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from device.games.mill.tracking.reeds import Reeds
from rules.actions import Action, Capture, Drop, Move
from rules.mill import Mill, MillState, opponent


def occupied(state: MillState) -> frozenset[str]:
    return state.white | state.black


def points_of(action: Action) -> tuple[str, ...]:
    if isinstance(action, Move):
        return action.start, action.end
    return (action.point,) if isinstance(action, Drop | Capture) else ()


def plays_among(state: MillState, points: Sequence[str]) -> Iterator[Drop | Move | Capture]:
    """Every action on just these points that the player to move might have meant."""
    if state.turn is None:
        return
    if state.captures_due:
        yield from (Capture(p) for p in points if p in state.pawns_of(opponent(state.turn)))
        return
    own, taken = state.pawns_of(state.turn), occupied(state)
    for end in (point for point in points if point not in taken):
        yield Drop(end)
        yield from (Move(start, end) for start in points if start in own)


def may_be_moved(game: Mill, state: MillState, point: str) -> bool:
    # Only a pawn that may be moved gets as far as a fault about where it goes.
    return game.fault_of(state, Move(point, point)) == "occupied"


def is_second_thought(action: Action, instead_of: Action) -> bool:
    """Whether it is the same pawn set down elsewhere, or another victim."""
    same_start = points_of(action)[:-1] == points_of(instead_of)[:-1]
    return type(action) is type(instead_of) and same_start


@dataclass(frozen=True)
class Step:
    action: Action
    after: MillState
    at_ms: float = -inf
    """When it was done. For an action that no sensor could see, when the one before it was."""


class Slip(NamedTuple):
    about: str | Action
    """A point that was wrong for a while, or an action that was oddly made."""
    at_ms: float
    doubt: int


@dataclass(frozen=True)
class Reading:
    start: MillState
    steps: tuple[Step, ...] = ()
    slips: frozenset[Slip] = frozenset()
    """Those that are over. `Doubts.of` adds those that are not."""

    @cached_property
    def past_doubt(self) -> int:
        return sum(slip.doubt for slip in self.slips)

    @cached_property
    def state(self) -> MillState:
        return self.steps[-1].after if self.steps else self.start

    @cached_property
    def pawns(self) -> frozenset[str]:
        return occupied(self.state)

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step.action for step in self.steps)

    @cached_property
    def landed_ms(self) -> dict[str, float]:
        """The points on which it has set a pawn down, and when it last did."""
        landings = (step for step in self.steps if not isinstance(step.action, Capture))
        return {points_of(step.action)[-1]: step.at_ms for step in landings}

    @property
    def done_ms(self) -> float:
        return self.steps[-1].at_ms if self.steps else -inf

    def wrong(self, reeds: Reeds) -> frozenset[str]:
        return reeds.differing(self.pawns)

    def ends_unseen(self, reeds: Reeds) -> bool:
        return bool(self.steps) and reeds.blind.issuperset(points_of(self.actions[-1]))

    def shared_with(self, other: "Reading") -> int:
        """How many actions the two begin with alike."""
        pairs = enumerate(zip(self.actions, other.actions, strict=False))
        shortest = min(len(self.steps), len(other.steps))
        return next((at for at, (mine, theirs) in pairs if mine != theirs), shortest)

    def first(self, count: int) -> "Reading":
        return Reading(self.start, self.steps[:count])

    def less_its_first_step(self, forgotten: frozenset[Slip]) -> "Reading":
        return Reading(self.steps[0].after, self.steps[1:], self.slips - forgotten)


@dataclass(frozen=True)
class Amendment:
    """A change to the record: take back so many actions, and then play these."""

    takes_back: int
    actions: tuple[Action, ...]
    state: MillState
    """Where that leads."""


@dataclass(frozen=True)
class OpenRecord:
    """The end of the game's record, which the board may still call into question."""

    reading: Reading
    last_is_unmade: bool = False
    """The last action is the computer's, and no hand has made it yet."""

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.reading.actions

    def is_just(self, reading: Reading) -> bool:
        """Whether the reading has all that should be on the board by now, and no more."""
        return reading.actions == (self.actions[:-1] if self.last_is_unmade else self.actions)

    def is_borne_out_by(self, reading: Reading) -> bool:
        return reading.shared_with(self.reading) == len(self.actions)

    def amendment(self, reading: Reading) -> Amendment:
        if self.is_just(reading):
            return Amendment(0, (), reading.state)
        kept = reading.shared_with(self.reading)
        return Amendment(len(self.actions) - kept, reading.actions[kept:], reading.state)
