"""The settings of a single-track race."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from rules.actions import Roll

SHARE, BUMP, RETURN, SWAP = MEETINGS = ("share", "bump", "return", "swap")
FINISHES = {
    "any": {"exact_finish": False, "bounce": False},
    "exact": {"exact_finish": True, "bounce": False},
    "bounce": {"exact_finish": False, "bounce": True},
}
"""The ways in which those two settings can stand together."""
_SINCE_THE_GOOSE = ("dice", "bounce", "chain", "meeting", "openings")


@dataclass(frozen=True)
class TrackSettings:
    """The defaults are Dakar's."""

    first: int = 1
    throw_off: bool = False
    entry: tuple[int, ...] = ()
    entry_six_repeats: bool = False
    six_repeats: bool = True
    extra_throws_stack: bool = True
    exact_finish: bool = False
    dice: int = 1
    bounce: bool = False
    chain: bool = False
    meeting: str = SHARE
    openings: Mapping[str, int] = field(default_factory=dict, hash=False)
    """By the dice, written as `3 6` with the smaller first: the field that they lead to."""

    @property
    def bump(self) -> bool:
        return self.meeting == BUMP

    @property
    def finish(self) -> str:
        """What a throw past the finish does, as one of `FINISHES`."""
        return "bounce" if self.bounce else "exact" if self.exact_finish else "any"

    def enters(self, roll: Roll) -> bool:
        """Whether the throw leaves START or the hospital."""
        return not self.entry or any(pips in self.entry for pips in roll.dice)

    def to_data(self, *, in_full: bool) -> dict[str, Any]:
        """Unless `in_full`, settings that every release knows are given as every release has."""
        data = asdict(self)
        short = {name: data[name] for name in data if name not in _SINCE_THE_GOOSE}
        short["bump"] = self.bump
        return data if in_full or self.from_data(short) != self else short

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        values = {**data, "entry": tuple(data["entry"])}
        if values.pop("bump", False):
            values["meeting"] = BUMP
        return cls(**values)
