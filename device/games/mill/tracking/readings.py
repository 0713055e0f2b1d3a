"""A reading of a mill board: a run of legal actions that could have made its sensors change."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from device.games.mill.tracking.reeds import Reeds
from device.games.mill.tracking.steps import occupied, points_of
from rules.actions import Action, Capture
from rules.mill.state import MillState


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
        """The points at which the sensors differ from it."""
        return reeds.differing(self.pawns)

    def ends_unseen(self, reeds: Reeds) -> bool:
        return bool(self.steps) and reeds.blind.issuperset(points_of(self.actions[-1]))

    def shared_with(self, other: "Reading") -> int:
        """How many actions the two begin with alike."""
        pairs = enumerate(zip(self.actions, other.actions, strict=False))
        shortest = min(len(self.steps), len(other.steps))
        return next((at for at, (mine, theirs) in pairs if mine != theirs), shortest)

    def less_its_first_step(self, forgotten: frozenset[Slip]) -> "Reading":
        return Reading(self.steps[0].after, self.steps[1:], self.slips - forgotten)
