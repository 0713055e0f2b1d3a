"""The rules that hold in every race: throws, places, retiring and putting a pawn right."""

from abc import abstractmethod
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules.actions import PIPS, Action, Put, Retire, Roll, Score, rolls_of
from rules.errors import IllegalActionError
from rules.events import Event
from rules.game import Game
from rules.place import Place
from rules.race.events import Finished, PawnPut, RaceOver, Retired, Threw
from rules.race.state import Pawn, RaceState

PLAYERS = range(2, 5)


@dataclass(frozen=True, kw_only=True)
class Race(Game[RaceState]):
    """Engines fill in the throw and the put. Each step appends what it did to `events`."""

    @property
    def dice(self) -> int:
        """How many make one throw."""
        return 1

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(rolls_of(self.dice))

    @abstractmethod
    def start_place(self, player: int) -> Place:
        """The player's START."""

    @abstractmethod
    def ahead(self, field: int, steps: int) -> int:
        """The field that many steps on, or back if negative."""

    @abstractmethod
    def _throw(
        self, state: RaceState, player: int, roll: Roll, events: list[Event]
    ) -> RaceState: ...

    @abstractmethod
    def _put(self, state: RaceState, player: int, place: Place) -> RaceState: ...

    def _act(self, state: RaceState, player: int, action: Action, events: list[Event]) -> RaceState:
        """An action that only this kind of race has."""
        raise IllegalActionError(f"'{action}' is not an action of {self.name}: try {self._a_roll}")

    def _set_score(
        self, state: RaceState, player: int, score: Score, events: list[Event]
    ) -> RaceState:
        raise IllegalActionError(f"{self.name} has no laps or tokens: give only the field")

    def _pass_turn(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        return replace(state, turn=state.next_after(player), extra_throws=0)

    def _legal(self, state: RaceState, player: int) -> tuple[Action, ...]:
        return self.rolls

    def _apply(
        self, state: RaceState, player: int, action: Action
    ) -> tuple[RaceState, tuple[Event, ...]]:
        events: list[Event] = []
        match action:
            case Roll():
                self._check_dice(action)
                events.append(Threw(player, action.pips))
                state = self._throw(state, player, action, events)
            case Retire(leaver):
                self._check_racing(state, leaver)
                events.append(Retired(leaver))
                state = self._retire(state, leaver, events)
            case Put(owner, place, score):
                self._check_racing(state, owner)
                state = self._put(state, owner, place)
                events.append(PawnPut(owner, state.racing()[owner]))
                if score:
                    state = self._set_score(state, owner, score, events)
            case _:
                state = self._act(state, player, action, events)
        return state, tuple(events)

    @property
    def _a_roll(self) -> str:
        return "roll 1 to 6" if self.dice == 1 else "roll 3 4, with 1 to 6 for each die"

    def _check_dice(self, roll: Roll) -> None:
        if len(roll.dice) != self.dice:
            dice = "one die" if self.dice == 1 else "two dice"
            raise IllegalActionError(f"this race is played with {dice}: {self._a_roll}")
        for pips in roll.dice:
            if pips not in PIPS:
                raise IllegalActionError(f"a die has no {pips}: {self._a_roll}")

    def _check_racing(self, state: RaceState, player: int) -> None:
        if not 1 <= player <= self.players:
            raise IllegalActionError(f"there is no player {player}: name 1 to {self.players}")
        if player not in state.racing():
            raise IllegalActionError(f"player {player} has left the track: undo brings them back")

    def _retire(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        return self._leave_track(replace(state, retired=(*state.retired, player)), player, events)

    def _finish(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        state = replace(state, places=(*state.places, player))
        events.append(Finished(player, len(state.places)))
        return self._leave_track(state, player, events)

    def _leave_track(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        state = state.with_pawn(player, place=None, wait=0, in_hospital=False, held=False)
        if len(state.racing()) == 1:
            places = (*state.places, *state.racing(), *reversed(state.retired))
            return self._end(state, places, events)
        if state.unclaimed == player:
            state = replace(state, unclaimed=None)
        return self._pass_turn(state, player, events) if state.turn == player else state

    def _end(self, state: RaceState, places: tuple[int, ...], events: list[Event]) -> RaceState:
        events.append(RaceOver(places))
        return RaceState(None, state.pawns, places, state.retired)

    def _describe_board(self, state: RaceState) -> dict[str, Any]:
        return {
            "pawns": [
                {
                    "field": pawn.place.field if pawn.place else None,
                    "lane": (pawn.place or self.start_place(player)).lane or 1,
                    "laps": pawn.laps,
                    "tokens": pawn.tokens,
                    "wait": pawn.wait,
                }
                for player, pawn in enumerate(state.pawns, 1)
            ]
        }

    def state_to_data(self, state: RaceState) -> dict[str, Any]:
        """Fields at their defaults are left out, so a later field only needs a default."""
        pawns = [
            _set_fields(pawn) | {"place": str(pawn.place) if pawn.place else None}
            for pawn in state.pawns
        ]
        return _set_fields(replace(state, pawns=())) | {"turn": state.turn, "pawns": pawns}

    def state_from_data(self, data: dict[str, Any]) -> RaceState:
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
        }
        values["pawns"] = tuple(
            Pawn(**pawn | {"place": pawn["place"] and Place.parse(pawn["place"])})
            for pawn in data["pawns"]
        )
        return RaceState(**values)


def _set_fields(value: Pawn | RaceState) -> dict[str, Any]:
    return {name: field for name, field in asdict(value).items() if field}
