"""What a phone may wish for in a game, and what a scene lets it do."""

from dataclasses import dataclass

from rules.actions import PIPS, Action


@dataclass(frozen=True)
class Throw:
    lane: int | None = None
    """None keeps the lane that the box shows."""
    pips: int | None = None
    """A real die's."""


@dataclass(frozen=True)
class TakeToken:
    pass


@dataclass(frozen=True)
class Confirm:
    """The computer's pawn has been moved for it."""


@dataclass(frozen=True)
class MakeMove:
    action: Action


@dataclass(frozen=True)
class Choose:
    """An option of the scene's prompt."""

    index: int


Wish = Throw | TakeToken | Confirm | MakeMove


@dataclass(frozen=True)
class Offer:
    """The wishes that a scene would grant now. On its own, none."""

    throw: bool = False
    real_die: bool = False
    lanes: tuple[int, ...] = ()
    lane: int | None = None
    """The one among `lanes` that the box shows."""
    token: bool = False
    confirm: bool = False
    moves: tuple[Action, ...] = ()

    def allows(self, wish: Wish) -> bool:
        match wish:
            case Throw(lane, pips):
                pips_fit = pips in PIPS if self.real_die else pips is None
                return self.throw and pips_fit and lane in (None, *self.lanes)
            case TakeToken():
                return self.token
            case Confirm():
                return self.confirm
            case MakeMove(action):
                return action in self.moves
