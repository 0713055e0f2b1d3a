"""The end of a mill game's record, which the board may still call into question."""

from dataclasses import dataclass

from device.games.mill.tracking.readings import Reading
from rules.actions import Action
from rules.mill.state import MillState


@dataclass(frozen=True)
class Amendment:
    """A change to the record: take back so many actions, and then play these."""

    takes_back: int
    actions: tuple[Action, ...]
    state: MillState
    """Where that leads."""


@dataclass(frozen=True)
class OpenRecord:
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
