"""A mill game in progress: what its scenes can do to it."""

from abc import abstractmethod

from device.games.mill.tracking.readings import points_of
from device.games.mill.watch import Watch
from device.play import Play
from rules.actions import Action


class MillPlay(Play):
    """A mill game in progress, played on the board or otherwise. `MillFlow` chooses the scenes."""

    def __post_init__(self) -> None:
        self.watch = Watch(self.stage, self.sensing, self.match)
        self.by_buttons = False
        """Whether the players have turned to the buttons since the board last gave a move."""

    @abstractmethod
    def follow_board(self) -> None:
        """Record whatever the sensors have shown for certain, or ask about it."""

    @abstractmethod
    def insist_on_the_board(self) -> None:
        """Take the players' word that the pawns are right. A faulty sensor may hide a move."""

    @abstractmethod
    def announce(self, action: Action) -> None:
        """Record the computer's action, and ask for a hand to make it."""

    def act(self, action: Action) -> None:
        """Record an action that the board has not shown, and wait for a hand to make it there."""
        self.match.play(action)
        self.watch.tracker.guide(self.match.state, owed=frozenset(points_of(action)))
        self.watch.tick()
        self.go_on()
