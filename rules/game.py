"""The contract that every game keeps."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from rules.actions import Action
from rules.errors import IllegalActionError
from rules.events import Event

GAME_OVER = "the game is over: undo, or start a new one"


class State(Protocol):
    @property
    def turn(self) -> int | None:
        """The player to act, from 1, or None once the game is over."""

    @property
    def places(self) -> tuple[int, ...]:
        """Players who have a place, best first. Empty after a draw."""


StateT = TypeVar("StateT", bound=State)


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[StateT]):
    """One game with its players, board and settings. States are frozen, and never changed."""

    name: str
    players: int

    @abstractmethod
    def start(self) -> StateT:
        """The opening state."""

    def legal(self, state: StateT) -> tuple[Action, ...]:
        """The ordinary actions: all but resign, draw, retire, put and the present lane."""
        return () if state.turn is None else self._legal(state, state.turn)

    def apply(self, state: StateT, action: Action) -> tuple[StateT, tuple[Event, ...]]:
        """The next state and what happened, or IllegalActionError with the reason."""
        if state.turn is None:
            raise IllegalActionError(GAME_OVER)
        return self._apply(state, state.turn, action)

    def describe(self, state: StateT) -> dict[str, Any]:
        """The state as `boardside referee` prints it."""
        return {
            "turn": state.turn,
            "over": state.turn is None,
            "places": list(state.places),
            "legal": [str(action) for action in self.legal(state)],
            **self._describe_board(state),
        }

    # The methods below serve the box, and are not part of the public API.

    @abstractmethod
    def spots(self) -> tuple[str, ...]:
        """Every place or point that can have a sensor, in natural order."""

    def to_data(self) -> dict[str, Any]:
        """The whole game, board and settings included, as a saved game stores it."""
        settings, board = self._settings_and_board()
        return {"game": self.name, "players": self.players, "settings": settings, "board": board}

    def all_settings(self) -> dict[str, Any]:
        """Every setting by name, even one that `to_data` leaves out."""
        return self._settings_and_board()[0]

    @abstractmethod
    def state_to_data(self, state: StateT) -> dict[str, Any]:
        """The whole state, as a saved game stores it."""

    @abstractmethod
    def state_from_data(self, data: dict[str, Any]) -> StateT:
        """The reverse of `state_to_data`, after a trip through JSON."""

    @abstractmethod
    def _settings_and_board(self) -> tuple[dict[str, Any], dict[str, Any] | None]: ...

    @abstractmethod
    def _legal(self, state: StateT, player: int) -> tuple[Action, ...]: ...

    @abstractmethod
    def _apply(
        self, state: StateT, player: int, action: Action
    ) -> tuple[StateT, tuple[Event, ...]]: ...

    @abstractmethod
    def _describe_board(self, state: StateT) -> dict[str, Any]: ...
