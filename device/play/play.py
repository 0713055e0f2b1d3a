"""A game in progress, as far as every family plays it alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, TypeVar

from device.computer.thinker import Thinker
from device.language import Text, Words
from device.players import Seat
from device.saves.data_folder import DataFolder
from device.saves.match import BoardChange, Entry, Match
from device.screens import Screen
from device.sensing.sensing import Sensing
from device.settings import Settings
from device.ui import Option, Outcome, Position, Prompt, Scene, Spots, Stage
from rules import Game


@dataclass(kw_only=True, eq=False)
class Play(ABC):
    """A game in progress. Its scenes act through it, and its family's subclass chooses them."""

    match: Match
    stage: Stage
    sensing: Sensing
    thinker: Thinker
    chance: Random
    """The die, and the computer's whims."""
    settings: Settings
    data: DataFolder
    spots_of: Callable[[Any], Spots]
    outcome_of: Callable[[Match], Outcome | None]
    first_by_lot: bool
    reopen: Callable[[], None]
    """Go to wherever the match now stands, closing every menu."""
    rematch: Callable[[], None]
    show_menu: Callable[["Play"], None]

    @abstractmethod
    def __post_init__(self) -> None:
        """Set up whatever lasts from scene to scene."""

    @abstractmethod
    def next_scene(self) -> Scene:
        """The scene for the match as it stands."""

    @abstractmethod
    def menu_options(self) -> list[Option]:
        """The family's own entries in the game's menu."""

    @abstractmethod
    def rules_in_short(self) -> list[Words]:
        """The rules under the game's own settings, a passage to a page or two."""

    @abstractmethod
    def describe(self, step: Entry | BoardChange) -> Words:
        """What undo would take back, in two lines."""

    def decided(self) -> Position:
        """The position of a game that has ended, or has a winner."""
        return replace(self.position(), outcome=self.outcome_of(self.match))

    def first_scene(self) -> Scene:
        """The scene for a game that is begun, continued or undone."""
        return self.next_scene()

    def reminder(self) -> Screen | None:
        """What to show players who come back to the game."""
        return None

    def last_told(self) -> list[Screen]:
        """The screens that led up to this one, to be told again."""
        return []

    def author(self, entry: Entry) -> int:
        return entry.player

    def after_undo(self, undone_game: Game[Any], undone_state: Any) -> None:  # noqa: B027
        """Do what the family needs once the game has been reopened after an undo."""

    def go_on(self) -> None:
        self.stage.reset(self.next_scene())

    def open_menu(self) -> None:
        self.show_menu(self)

    def menu_option(self) -> Option:
        return Option(Text("menu.title"), "", self.open_menu)

    def position(self, turn: int | None = None, *, before_last: bool = False) -> Position:
        match = self.match
        state = match.state_before_last if before_last else match.state
        told = len(match.entries) - (1 if before_last else 0)
        spots = self.spots_of(state)
        return Position(match.game, match.board_key, state, match.seats, spots, told, turn)


PlayT = TypeVar("PlayT", bound=Play)


class TurnPart(Scene, Generic[PlayT]):
    """A scene of one player's turn: by default, that of the player to move."""

    is_a_turn = True

    def __init__(self, play: PlayT, player: int | None = None) -> None:
        self._play, self._stage, self._match = play, play.stage, play.match
        self._state = play.match.state
        self._player: int = player or self._state.turn
        self._position = play.position(self._player)

    @property
    def _seat(self) -> Seat:
        return self._match.seat(self._player)

    def position(self) -> Position:
        if self._position.seats is not self._match.seats:  # someone has been renamed
            self._position = replace(self._position, seats=self._match.seats)
        return self._position

    def lamp_colour(self) -> str:
        return self._seat.colour

    def prompt(self) -> Prompt:
        locked = self.shows_while_saving or self._match.over
        return Prompt((self._play.menu_option(),), locked=locked)
