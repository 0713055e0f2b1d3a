"""What a player can do. `str(action)` is its notation, and `parse_action` reads it back."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.errors import IllegalActionError
from rules.place import Place

PIPS = range(1, 7)


@dataclass(frozen=True, init=False)
class Roll:
    """A throw of one die or two. Their order is no part of it."""

    dice: tuple[int, ...]
    """The smaller first."""

    def __init__(self, *dice: int) -> None:
        object.__setattr__(self, "dice", tuple(sorted(dice)))

    @property
    def pips(self) -> int:
        return sum(self.dice)

    @property
    def faces(self) -> str:
        return " ".join(map(str, self.dice))

    def __str__(self) -> str:
        return f"roll {self.faces}"


@cache
def rolls_of(dice: int) -> Counter[Roll]:
    """Every throw of that many dice, in rising order, with the number of ways to throw it."""
    return Counter(Roll(*faces) for faces in product(PIPS, repeat=dice))


@dataclass(frozen=True)
class ChangeLane:
    lane: int

    def __str__(self) -> str:
        return f"lane {self.lane}"


@dataclass(frozen=True)
class ClaimToken:
    def __str__(self) -> str:
        return "token"


@dataclass(frozen=True)
class Retire:
    player: int

    def __str__(self) -> str:
        return f"retire {self.player}"


class Score(NamedTuple):
    """The lap that a Żużel pawn is riding, from 1, and the tokens that its player holds."""

    lap: int
    tokens: int

    def __str__(self) -> str:
        return f"lap {self.lap} tokens {self.tokens}"


@dataclass(frozen=True)
class Put:
    """Set a pawn where it really stands, triggering nothing."""

    player: int
    place: Place
    score: Score | None = None
    """None leaves laps and tokens as they are."""

    def __str__(self) -> str:
        return f"put {self.player} {self.place}" + (f" {self.score}" if self.score else "")


@dataclass(frozen=True)
class Drop:
    """Place a mill pawn from the hand."""

    point: str

    def __str__(self) -> str:
        return self.point


@dataclass(frozen=True)
class Move:
    start: str
    end: str

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"


@dataclass(frozen=True)
class Capture:
    point: str

    def __str__(self) -> str:
        return f"x{self.point}"


@dataclass(frozen=True)
class Resign:
    def __str__(self) -> str:
        return "resign"


@dataclass(frozen=True)
class AgreeDraw:
    def __str__(self) -> str:
        return "draw"


Action = Roll | ChangeLane | ClaimToken | Retire | Put | Drop | Move | Capture | Resign | AgreeDraw


def _put(player: str, field: str, lane: str | None, lap: str | None, tokens: str) -> Put:
    score = Score(int(lap), int(tokens)) if lap else None
    return Put(int(player), Place(int(field), int(lane or 0)), score)


_NUMBER = r"([0-9]{1,6})"
_POINT = r"([a-z][0-9])"
_NOTATION: dict[str, Callable[..., Action]] = {
    rf"roll {_NUMBER}": lambda pips: Roll(int(pips)),
    rf"roll {_NUMBER} {_NUMBER}": lambda one, other: Roll(int(one), int(other)),
    rf"lane {_NUMBER}": lambda lane: ChangeLane(int(lane)),
    "token": ClaimToken,
    rf"retire {_NUMBER}": lambda player: Retire(int(player)),
    rf"put {_NUMBER} {_NUMBER}(?: ?/ ?{_NUMBER})?(?: lap {_NUMBER} tokens {_NUMBER})?": _put,
    _POINT: Drop,
    rf"{_POINT} ?- ?{_POINT}": Move,
    rf"x ?{_POINT}": Capture,
    "resign": Resign,
    "draw": AgreeDraw,
}


def parse_action(text: str) -> Action:
    """Read an action such as `roll 4` or `d2-d1`, in any case and spacing."""
    tidy = " ".join(text.lower().split())
    for pattern, build in _NOTATION.items():
        if match := re.fullmatch(pattern, tidy):
            return build(*match.groups())
    raise IllegalActionError(
        f"{text.strip()[:40]!r} is not an action: write one such as roll 4, lane 3, token, "
        "retire 3, put 3 12/2, d2, d2-d1, xb2, resign or draw"
    )
