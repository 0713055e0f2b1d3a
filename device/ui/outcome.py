"""How a game has ended, for the OLED, the page, the results and the export to word alike."""

from dataclasses import dataclass

from device.language import Text, Words
from device.players import Seat


@dataclass(frozen=True)
class Outcome:
    """A win, a draw, or a game that was stopped with no result."""

    places: tuple[Seat, ...]
    """The winner first. Whoever was still racing when the game was stopped has none."""
    why: Words
    """It reads on from `heading`. Empty if there is no result."""
    stopped: bool = False
    """Whether the players ended the game early."""

    @property
    def winner(self) -> Seat | None:
        return self.places[0] if self.places else None

    @property
    def heading(self) -> Words:
        """The winner's badge, or a word or two."""
        if self.winner:
            return self.winner.badge
        return Text("page.outcome.no-result" if self.stopped else "common.draw")

    @property
    def sentence(self) -> Words:
        """All but the lower places, such as "Ola wins! First to reach the finish."."""
        if self.winner is None:
            return self.heading if self.stopped else Text("page.outcome.draw", why=self.why)
        who = self.winner.title
        who = Text("page.outcome.computer", who=who) if self.winner.level else who
        won = Text("page.outcome.won", who=who, why=self.why)
        return Text("page.outcome.stopped", won=won) if self.stopped else won
