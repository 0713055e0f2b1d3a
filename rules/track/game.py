"""The rules of a single-track race."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from rules.actions import Roll
from rules.errors import IllegalActionError
from rules.events import Event
from rules.place import START, Place
from rules.race.events import ExtraThrow, Moved
from rules.race.game import Race
from rules.race.state import Pawn, RaceState
from rules.track import events as track
from rules.track import throw_off
from rules.track.board import Special, TrackBoard
from rules.track.built_in import GOOSE
from rules.track.route import Hop, hops
from rules.track.settings import BUMP, RETURN, SWAP, TrackSettings

_ENDS_THE_TURN = frozenset({"wait", "restart", "hospital", "hold"})


@dataclass(frozen=True, kw_only=True)
class SingleTrack(Race):
    board: TrackBoard
    settings: TrackSettings

    @property
    def dice(self) -> int:
        return self.settings.dice

    def start(self) -> RaceState:
        state = RaceState(self.settings.first, (Pawn(Place(START)),) * self.players)
        return throw_off.begin(state) if self.settings.throw_off else state

    def start_place(self, player: int) -> Place:
        return Place(START)

    def ahead(self, field: int, steps: int) -> int:
        return self.board.ahead(field, steps)

    def spots(self) -> tuple[str, ...]:
        return tuple(str(field) for field in range(1, self.board.length + 1))

    def needs_entry(self, state: RaceState, player: int) -> bool:
        """Whether only an `entry` throw would move the player's pawn."""
        pawn = state.pawn(player)
        return bool(self.settings.entry) and (pawn.in_hospital or pawn.place == Place(START))

    def _describe_board(self, state: RaceState) -> dict[str, Any]:
        described = super()._describe_board(state)
        if any(special.effect == "hold" for special in self.board.fields.values()):
            for facts, pawn in zip(described["pawns"], state.pawns, strict=True):
                facts["held"] = pawn.held
        return described

    def all_settings(self) -> dict[str, Any]:
        return self.settings.to_data(in_full=True)

    def _settings_and_board(self) -> tuple[dict[str, Any], dict[str, Any] | None]:
        # Read as a board file's `[rules]`, the short form would leave the Goose its own settings.
        return self.settings.to_data(in_full=self.name == GOOSE), self.board.to_data()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            name=data["game"],
            players=data["players"],
            board=TrackBoard.from_data(data["board"]),
            settings=TrackSettings.from_data(data["settings"]),
        )

    def _put(self, state: RaceState, player: int, place: Place) -> RaceState:
        if place.lane or not START <= place.field < self.board.length:
            raise IllegalActionError(
                f"a pawn can't be put on {place}: give a field from 1 to "
                f"{self.board.length - 1} with no lane, or 0 for START"
            )
        # A wait, a hold or a hospital stay belongs to the field that the pawn was thought to be on.
        return state if place == state.pawn(player).place else state.with_pawn(player, Pawn(place))

    def _retire(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        state = super()._retire(state, player, events)
        return throw_off.withdraw(state, player, events) if state.throw_off else state

    def _throw(self, state: RaceState, player: int, roll: Roll, events: list[Event]) -> RaceState:
        if state.throw_off:
            return throw_off.record(state, player, roll.pips, events)
        settings, here = self.settings, state.racing()[player]
        entering = self.needs_entry(state, player)
        if entering and not settings.enters(roll):
            events.append(track.StillHeld(player, state.pawn(player).in_hospital))
            return self._pass_turn(state, player, events)
        earned = ["six"] if 6 in roll.dice and settings.six_repeats else []
        way = list(hops(self.board, settings, here.field, roll))
        if not way:
            events.append(track.Overshot(player, self.board.length - here.field))
            return self._throw_again_or_pass(state, player, earned, events)
        if entering and not settings.entry_six_repeats:
            earned = []
        state = self._drive(state, player, way, events)
        if player not in state.racing():
            return self._finish(state, player, events)
        state, effect = self._come_to_rest(state, player, way, events)
        if _ENDS_THE_TURN.intersection((effect, *(hop.cause for hop in way))):
            return self._pass_turn(state, player, events)
        if effect == "again":
            earned = ["again", *earned] if settings.extra_throws_stack else ["again"]
        return self._throw_again_or_pass(state, player, earned, events)

    def _drive(
        self, state: RaceState, player: int, way: list[Hop], events: list[Event]
    ) -> RaceState:
        *earlier, last = way
        rest = Place(last.end) if last.end < self.board.length else None
        ends = (*(Place(hop.end) for hop in earlier), rest)
        for hop, end in zip(way, ends, strict=True):
            events.append(Moved(player, Place(hop.start), end, hop.steps, hop.cause))
        return state.with_pawn(player, Pawn(rest, in_hospital=last.cause == "hospital"))

    def _come_to_rest(
        self, state: RaceState, player: int, way: list[Hop], events: list[Event]
    ) -> tuple[RaceState, str]:
        """Meet whoever is there, and do as the field says. Also gives the effect that acted."""
        began, rest = Place(way[0].start), Place(way[-1].end)
        meeting, met = self.settings.meeting, self._met(state, player, began)
        if met and meeting == RETURN:
            events.append(track.TurnedBack(player, met[0], rest))
            return self._send(state, player, began, events), ""
        effect = ""
        if self.settings.chain or not any(hop.is_by_field for hop in way):
            effect = self.board.effect_at(rest.field)
            state = self._obey_field(state, player, events)
        for other in state.others_at(rest, player):
            if state.pawn(other).held:
                events.append(track.Freed(other, rest.field))
                state = state.with_pawn(other, held=False)
        for other in met:
            if meeting == BUMP:
                events.append(track.Bumped(player, other, rest))
                state = self._send(state, other, Place(START), events)
            elif meeting == SWAP:
                events.append(track.Swapped(player, other, rest))
                state = self._send(state, other, began, events)
        return state, effect

    def _met(self, state: RaceState, player: int, began: Place) -> list[int]:
        """Those on the pawn's field to whom `meeting` applies."""
        rest = state.racing()[player]
        is_shared = rest.field == START or self.board.effect_at(rest.field) == "hold"
        # Both would send a pawn to where it stands already.
        is_idle = rest == began and self.settings.meeting in (RETURN, SWAP)
        return [] if is_shared or is_idle else state.others_at(rest, player)

    def _send(self, state: RaceState, player: int, end: Place, events: list[Event]) -> RaceState:
        events.append(Moved(player, state.racing()[player], end, 0, self.settings.meeting))
        return state.with_pawn(player, Pawn(end))

    def _obey_field(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        field = state.racing()[player].field
        match self.board.fields.get(field):
            case Special("wait", turns):
                events.append(track.Waits(player, field, turns))
                return state.with_pawn(player, wait=turns)
            case Special("hold"):
                events.append(track.Held(player, field))
                return state.with_pawn(player, held=True)
            case Special("repeat"):
                # A pawn rests here only if the same throw again would overshoot.
                events.append(track.Overshot(player, self.board.length - field))
            case Special(""):
                events.append(track.Visited(player, field))
        return state

    def _throw_again_or_pass(
        self, state: RaceState, player: int, earned: list[str], events: list[Event]
    ) -> RaceState:
        events.extend(ExtraThrow(player, cause) for cause in earned)
        if due := state.extra_throws + len(earned):
            return replace(state, extra_throws=due - 1)
        return self._pass_turn(state, player, events)

    def _pass_turn(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        racing = state.racing()
        if all(state.pawn(each).held for each in racing):
            events.append(track.AllHeld())
            return self._end(state, state.places, events)
        while True:
            player = state.next_after(player)
            pawn, field = state.pawn(player), racing[player].field
            if pawn.held:
                events.append(track.PassedOver(player, field))
            elif pawn.wait:
                events.append(track.MissedTurn(player, field, pawn.wait - 1))
                state = state.with_pawn(player, wait=pawn.wait - 1)
            else:
                return replace(state, turn=player, extra_throws=0)
