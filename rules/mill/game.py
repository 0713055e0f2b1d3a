"""The rules of the mill games."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from rules.actions import Action, AgreeDraw, Capture, Drop, Move, Resign
from rules.errors import IllegalActionError
from rules.events import Event
from rules.game import Game
from rules.mill.board import LINES_THROUGH, POINTS, Line, mills_at, routes
from rules.mill.events import Captured, DoubleMill, Dropped, MillClosed, MillOver, Stepped
from rules.mill.faults import FAULTS
from rules.mill.settings import STANDARD, VARIANTS, MillOpening, MillSettings, gait_of
from rules.mill.state import MillState, in_reading_order, opponent

__all__ = ["STANDARD", "Mill", "MillOpening", "MillSettings"]

_FEWEST_PAWNS = 3
_DROPS = tuple(Drop(point) for point in POINTS)


@dataclass(frozen=True, kw_only=True)
class Mill(Game[MillState]):
    name: str = "mill"
    players: int = 2
    settings: MillSettings = field(default_factory=MillSettings)
    opening: MillOpening | None = None

    @property
    def pawns_each(self) -> int:
        return VARIANTS[self.name].pawns_each

    def start(self) -> MillState:
        if self.opening:
            return MillState(self.settings.first, self.opening.white, self.opening.black, (0, 0))
        hand = (self.pawns_each, self.pawns_each)
        return MillState(self.settings.first, frozenset(), frozenset(), hand)

    def spots(self) -> tuple[str, ...]:
        return POINTS

    def can_fly(self, state: MillState, player: int) -> bool:
        pawns = len(state.pawns_of(player))
        return self.settings.flying and pawns == _FEWEST_PAWNS and not state.in_hand(player)

    def fault_of(self, state: MillState, action: Action) -> str | None:
        """Why the action is illegal, as a key of FAULTS, or None if it is legal."""
        if state.turn is None:
            return "game-over"
        match action:
            case Resign() | AgreeDraw():
                return None
            case Drop(point) | Capture(point) | Move(point, _) if point not in LINES_THROUGH:
                return "no-such-point"
            case Move(_, end) if end not in LINES_THROUGH:
                return "no-such-point"
            case Capture(point):
                return self._capture_fault(state, state.turn, point)
            case Drop() | Move() if state.captures_due:
                return "capture-first"
            case Drop() if not state.in_hand(state.turn):
                return "hand-empty"
            case Drop(point):
                return "occupied" if point in state.white or point in state.black else None
            case Move(start, end):
                return self._move_fault(state, state.turn, start, end)
        return "not-a-mill-action"

    def _settings_and_board(self) -> tuple[dict[str, Any], dict[str, Any] | None]:
        if self.opening is None:
            return asdict(self.settings), None
        return asdict(self.settings), {
            "white": in_reading_order(self.opening.white),
            "black": in_reading_order(self.opening.black),
            "example": self.opening.example,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        board = data["board"]
        opening = board and MillOpening(
            frozenset(board["white"]), frozenset(board["black"]), board["example"]
        )
        return cls(name=data["game"], settings=MillSettings(**data["settings"]), opening=opening)

    def state_to_data(self, state: MillState) -> dict[str, Any]:
        return state.to_data()

    def state_from_data(self, data: dict[str, Any]) -> MillState:
        return MillState.from_data(data)

    def _describe_board(self, state: MillState) -> dict[str, Any]:
        return {
            "white": in_reading_order(state.white),
            "black": in_reading_order(state.black),
            "hand": list(state.hand),
        }

    def _legal(self, state: MillState, player: int) -> tuple[Action, ...]:
        if state.captures_due:
            return tuple(Capture(point) for point in self._capturable(state, opponent(player)))
        return tuple(self._plays(state, player))

    def _plays(self, state: MillState, player: int) -> Iterator[Drop | Move]:
        """The player's placements and moves, whoever's turn it is."""
        taken = state.white | state.black
        if state.in_hand(player):
            yield from (drop for drop in _DROPS if drop.point not in taken)
        if self._may_move(state, player):
            reach = self._routes(state, player)
            for start in in_reading_order(state.pawns_of(player)):
                for end, between in reach[start].items():
                    if end not in taken and taken.isdisjoint(between):
                        yield Move(start, end)

    def _may_move(self, state: MillState, player: int) -> bool:
        return not state.in_hand(player) or VARIANTS[self.name].moves_with_pawns_in_hand

    def _routes(self, state: MillState, player: int) -> Mapping[str, Mapping[str, Line]]:
        return routes("fly" if self.can_fly(state, player) else gait_of(self.name, self.settings))

    def _capturable(self, state: MillState, owner: int) -> list[str]:
        pawns = state.pawns_of(owner)
        points = in_reading_order(pawns)
        if self.settings.protect_mills:
            return [point for point in points if not mills_at(point, pawns)] or points
        return points

    def _capture_fault(self, state: MillState, player: int, point: str) -> str | None:
        if not state.captures_due:
            return "no-capture-due"
        if point not in state.pawns_of(opponent(player)):
            return "not-theirs"
        return None if point in self._capturable(state, opponent(player)) else "protected"

    def _move_fault(self, state: MillState, player: int, start: str, end: str) -> str | None:
        taken = state.white | state.black
        if not self._may_move(state, player):
            return "place-first"
        if start not in state.pawns_of(player):
            return "not-yours"
        if end in taken:
            return "occupied"
        between = self._routes(state, player)[start].get(end)
        if between is None:
            return "unreachable"
        return None if taken.isdisjoint(between) else "path-blocked"

    def _apply(
        self, state: MillState, player: int, action: Action
    ) -> tuple[MillState, tuple[Event, ...]]:
        if fault := self.fault_of(state, action):
            raise IllegalActionError(f"{action}: {FAULTS[fault]}")
        events: list[Event] = []
        match action:
            case Drop(point):
                events.append(Dropped(player, point))
                state = self._arrive(state.after_drop(player, point), player, None, point, events)
            case Move(start, end):
                events.append(Stepped(player, start, end))
                state = state.after_move(player, start, end)
                state = self._arrive(state, player, start, end, events)
            case Capture(point):
                events.append(Captured(player, point))
                state = self._capture(state, player, point, events)
            case Resign():
                state = _end(state, opponent(player), "resigned", events)
            case _:
                state = _end(state, None, "agreed", events)
        return state, tuple(events)

    def _arrive(
        self, state: MillState, player: int, start: str | None, end: str, events: list[Event]
    ) -> MillState:
        closed = mills_at(end, state.pawns_of(player))
        if not closed:
            return self._pass_turn(state, player, events)
        events.extend(MillClosed(player, line) for line in closed)
        if VARIANTS[self.name].first_mill_wins:
            return _end(state, player, "first-mill", events)
        if start and (points := self._double_mill(state, player, start, end)):
            events.append(DoubleMill(player, points))
            if self.settings.double_mill_wins:
                return _end(state, player, "double-mill", events)
        earned = len(closed) if self.settings.double_capture else 1
        if due := min(earned, len(state.pawns_of(opponent(player)))):
            return replace(state, captures_due=due)
        return self._pass_turn(state, player, events)

    def _double_mill(self, state: MillState, player: int, start: str, end: str) -> Line:
        """The points of the double mill that the move just made shows, if it shows one."""
        pawns = state.pawns_of(player)
        # Two mills with no point in common use five pawns, the moving one counted once.
        pairs = [
            opened + closed
            for opened in mills_at(start, pawns ^ {start, end})
            for closed in mills_at(end, pawns)
            if set(opened).isdisjoint(closed)
        ]
        if not pairs:
            return ()
        way_back = {start, *self._routes(state, player)[end][start]}
        for reply in self._plays(state, opponent(player)):
            if (reply.point if isinstance(reply, Drop) else reply.end) in way_back:
                return ()
        return pairs[0]

    def _capture(self, state: MillState, player: int, point: str, events: list[Event]) -> MillState:
        enemy = opponent(player)
        left = state.pawns_of(enemy) - {point}
        state = state.with_pawns(enemy, left, captures_due=state.captures_due - 1, trail="")
        if len(left) + state.in_hand(enemy) < _FEWEST_PAWNS:
            return _end(state, player, "two-pawns", events)
        return state if state.captures_due else self._pass_turn(state, player, events)

    def _pass_turn(self, state: MillState, player: int, events: list[Event]) -> MillState:
        if next(self._plays(state, opponent(player)), None) is None:
            return _end(state, player, "blocked", events)
        repetitions, quiet_turns = self.settings.repetitions, self.settings.quiet_turns
        if repetitions and state.times_seen() >= repetitions:
            return _end(state, None, "repetition", events)
        if quiet_turns and state.quiet_turns >= quiet_turns:
            return _end(state, None, "quiet", events)
        trail = state.trail if repetitions or quiet_turns else ""
        return replace(state, turn=opponent(player), trail=trail)


def _end(state: MillState, winner: int | None, ending: str, events: list[Event]) -> MillState:
    events.append(MillOver(winner, ending))
    places = (winner, opponent(winner)) if winner else ()
    return MillState(None, state.white, state.black, state.hand, places=places, ending=ending)
