"""A race in progress: what its scenes can do to it."""

from abc import abstractmethod
from functools import partial

from device.games.race.labels import race_of, strip
from device.games.race.watch import Watch
from device.play import Play
from device.screens import notice
from device.ui import sounds
from rules.actions import ChangeLane, ClaimToken, Roll
from rules.place import Place


class RacePlay(Play):
    """A race in progress: its throws, tokens and watch. `RaceFlow` chooses the scenes."""

    def __post_init__(self) -> None:
        self.watch = Watch(self.stage, self.sensing, self.match)
        self._last_throw: tuple[int, int] | None = None
        """Who threw, and when."""

    @abstractmethod
    def tell(self, first: int = 0, *, tumble: bool = False) -> None:
        """Play the last action's steps, from the one numbered `first`."""

    @abstractmethod
    def skip_to_throw(self) -> None:
        """Leave the last throw untold, and press ROLL on the next turn."""

    @abstractmethod
    def unknown_landing(self) -> Place | None:
        """Where the last throw stopped, while the family may still call out its colour."""

    @abstractmethod
    def ask_colour(self) -> None:
        """Ask for that colour, and tell what comes of it."""

    @property
    def never_locked(self) -> bool:
        return self.stage.roll_lockout_ms == 0

    def locked_out(self) -> bool:
        if self._last_throw is None:
            return False
        thrower, thrown_ms = self._last_throw
        too_soon = self.stage.now_ms - thrown_ms < self.stage.roll_lockout_ms
        return too_soon and thrower != self.match.state.turn

    def throw(self, lane: int | None, real_dice: tuple[int, ...] = ()) -> None:
        match, player = self.match, self.match.state.turn
        if lane and lane != match.state.racing()[player].lane:
            match.play(ChangeLane(lane))
        if real_dice:
            match.play(Roll(*real_dice))
        else:
            match.throw(partial(self.chance.randint, 1, 6), race_of(match).dice)
        self._last_throw = (player, self.stage.now_ms)
        self.tell(tumble=not real_dice)

    def claim_token(self) -> None:
        match = self.match
        earner = match.state.unclaimed
        match.play(ClaimToken())
        footer, who = strip(match, match.state, earner), match.seat(earner).badge
        claimed = notice(
            "step.claimed", "token", footer, who=who, n=match.state.pawn(earner).tokens
        )
        self.stage.announce(claimed, sounds.TOKEN)
