"""The rules of Żużel."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from rules.actions import Action, ChangeLane, ClaimToken, Roll, Score
from rules.errors import IllegalActionError
from rules.events import Event
from rules.place import START, Place
from rules.race.events import ExtraThrow, Moved
from rules.race.game import Race
from rules.race.state import Pawn, RaceState
from rules.speedway.board import (
    COLOUR_STEPS,
    EXAMPLE_BOARD,
    FIELDS,
    HALF_WAY,
    LANES,
    STARTS,
    TRACK,
    Colour,
    SpeedwayBoard,
)
from rules.speedway.events import (
    Accident,
    ChangedLane,
    Crashed,
    ScoreSet,
    TokenAwarded,
    TokenForfeited,
    TokenOffered,
)

TOKEN_MODES = ("auto", "claim", "strict")
MOST_LAPS = 9


@dataclass(frozen=True)
class SpeedwaySettings:
    first: int = 1
    laps: int = 3
    tokens: str = "auto"
    lanes: tuple[int, ...] = LANES
    """Each player's start lane. Entries beyond the last player are not used."""


@dataclass(frozen=True, kw_only=True)
class Speedway(Race):
    name: str = "speedway"
    board: SpeedwayBoard = EXAMPLE_BOARD
    settings: SpeedwaySettings = field(default_factory=SpeedwaySettings)

    def start(self) -> RaceState:
        pawns = tuple(Pawn(self.start_place(player)) for player in range(1, self.players + 1))
        return RaceState(self.settings.first, pawns)

    def start_place(self, player: int) -> Place:
        return Place(START, self.settings.lanes[player - 1])

    def ahead(self, field: int, steps: int) -> int:
        return (field + steps - 1) % FIELDS + 1

    def spots(self) -> tuple[str, ...]:
        return tuple(str(place) for place in TRACK + STARTS)

    def open_lanes(self, state: RaceState, player: int) -> list[int]:
        """The lanes in which the player may throw, the present one included."""
        here = state.racing()[player]
        if here.field == START:
            return [here.lane]
        return [lane for lane in LANES if not state.others_at(Place(here.field, lane), player)]

    def finishes_at_line(self, pawn: Pawn) -> bool:
        """Whether the pawn's next crossing of the line ends its race."""
        return not pawn.laps_paid_ahead and pawn.laps + 1 >= self.settings.laps

    def most_tokens(self, field: int, lap: int) -> int:
        """One for each lap done, and this lap's too if the pawn may have been sent back."""
        return lap if field > HALF_WAY and lap < self.settings.laps else lap - 1

    def _settings_and_board(self) -> tuple[dict[str, Any], dict[str, Any] | None]:
        return asdict(self.settings), self.board.to_data()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        settings = data["settings"] | {"lanes": tuple(data["settings"]["lanes"])}
        return cls(
            players=data["players"],
            board=SpeedwayBoard.from_data(data["board"]),
            settings=SpeedwaySettings(**settings),
        )

    def _legal(self, state: RaceState, player: int) -> tuple[Action, ...]:
        present = state.racing()[player].lane
        lanes = (ChangeLane(lane) for lane in self.open_lanes(state, player) if lane != present)
        return (*self.rolls, *lanes, *((ClaimToken(),) if state.unclaimed else ()))

    def _act(self, state: RaceState, player: int, action: Action, events: list[Event]) -> RaceState:
        match action:
            case ChangeLane(lane):
                return self._change_lane(state, player, lane, events)
            case ClaimToken():
                return self._claim_token(state, events)
        return super()._act(state, player, action, events)

    def _change_lane(
        self, state: RaceState, player: int, lane: int, events: list[Event]
    ) -> RaceState:
        here = state.racing()[player]
        if here.field == START and lane != here.lane:
            raise IllegalActionError("a pawn at START leaves in its own lane: throw first")
        place = Place(here.field, lane)
        self._check_free(state, player, place)
        if place != here:
            events.append(ChangedLane(player, place))
        return state.with_pawn(player, place=place)

    def _check_free(self, state: RaceState, player: int, place: Place) -> None:
        if place.lane not in LANES:
            raise IllegalActionError(f"there is no lane {place.lane}: choose 1 to 4")
        if others := state.others_at(place, player):
            raise IllegalActionError(f"player {others[0]} stands on {place}: choose a free lane")

    def _claim_token(self, state: RaceState, events: list[Event]) -> RaceState:
        earner = state.unclaimed
        if earner is None:
            raise IllegalActionError("no token is waiting: one can be claimed only after a lap")
        if self.settings.tokens == "strict":
            state = state.with_pawn(earner, laps=state.pawn(earner).laps + 1)
        return self._award_token(replace(state, unclaimed=None), earner, events)

    def _award_token(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        tokens = state.pawn(player).tokens + 1
        events.append(TokenAwarded(player, tokens))
        return state.with_pawn(player, tokens=tokens)

    def _put(self, state: RaceState, player: int, place: Place) -> RaceState:
        home = self.start_place(player)
        if place.field == START:
            if place.lane not in (0, home.lane):
                raise IllegalActionError(f"player {player} starts in lane {home.lane}: put {home}")
            return self._back_on_start(state, player)
        if place.field > FIELDS or place.field < 0 or not place.lane:
            raise IllegalActionError(
                f"{place} is not on the track: give a field from 1 to {FIELDS} and a lane from "
                "1 to 4, such as 12/2, or 0 for START"
            )
        self._check_free(state, player, place)
        # A pawn that was sent back over the line and is put past it again has made that crossing.
        paid_ahead = state.pawn(player).laps_paid_ahead if place.field > HALF_WAY else 0
        return state.with_pawn(player, place=place, laps_paid_ahead=paid_ahead)

    def _set_score(
        self, state: RaceState, player: int, score: Score, events: list[Event]
    ) -> RaceState:
        pawn, place = state.pawn(player), state.racing()[player]
        lap, tokens = score
        if not 1 <= lap <= self.settings.laps:
            raise IllegalActionError(f"there is no lap {lap}: give 1 to {self.settings.laps}")
        if not 0 <= tokens <= (most := self.most_tokens(place.field, lap)):
            raise IllegalActionError(
                f"a pawn on {place} in lap {lap} can't have earned that many tokens: "
                f"give at most {most}"
            )
        events.append(ScoreSet(player, lap, tokens))
        paid_ahead = int(tokens == lap)
        crossed = pawn.crossed_line if lap == pawn.score.lap else lap > 1
        crossed = place.field != START and (crossed or bool(paid_ahead))
        pawn = Pawn(place, lap - 1 + paid_ahead, tokens, crossed, paid_ahead)
        # The tokens named are all that the player has earned.
        unclaimed = None if state.unclaimed == player else state.unclaimed
        return replace(state.with_pawn(player, pawn), unclaimed=unclaimed)

    def _throw(self, state: RaceState, player: int, roll: Roll, events: list[Event]) -> RaceState:
        if state.unclaimed:
            events.append(TokenForfeited(state.unclaimed, self.settings.tokens == "strict"))
            state = replace(state, unclaimed=None)
        state, landing = self._ride(state, player, roll.pips, "throw", events)
        colour = self.board.colour_at(landing) if landing else Colour.PLAIN
        if colour is Colour.BLUE:
            events.append(ExtraThrow(player, colour.value))
            return state
        if colour is Colour.RED:
            state = self._accident(state, player, events)
        elif colour in COLOUR_STEPS:
            state, _ = self._ride(state, player, COLOUR_STEPS[colour], colour.value, events)
        if player not in state.racing():
            return self._finish(state, player, events)
        return self._pass_turn(state, player, events)

    def _ride(
        self, state: RaceState, player: int, steps: int, cause: str, events: list[Event]
    ) -> tuple[RaceState, Place | None]:
        """Move along the lane. Also gives the place, if the pawn stays on the track there."""
        pawn, here = state.pawn(player), state.racing()[player]
        reach = here.field + steps
        if reach < 1 and not pawn.crossed_line:
            events.append(Moved(player, here, self.start_place(player), -here.field, cause))
            return self._back_on_start(state, player), None
        if reach > FIELDS and self.finishes_at_line(pawn):
            events.append(Moved(player, here, None, FIELDS + 1 - here.field, cause))
            state = state.with_pawn(player, place=None, laps=pawn.laps + 1)
            return self._award_token(state, player, events), None
        end = Place(self.ahead(here.field, steps), here.lane)
        events.append(Moved(player, here, end, steps, cause))
        state = state.with_pawn(player, place=end)
        if reach < 1:
            state = state.with_pawn(player, laps_paid_ahead=pawn.laps_paid_ahead + 1)
        elif reach > FIELDS:
            state = self._cross_line(state, player, events)
        if others := state.others_at(end, player):
            events.append(Crashed(player, others[0], end))
            for rider in (player, others[0]):
                events.append(Moved(rider, end, self.start_place(rider), 0, "crash"))
                state = self._back_on_start(state, rider)
            return state, None
        return state, end

    def _cross_line(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        pawn = state.pawn(player)
        if pawn.laps_paid_ahead:
            return state.with_pawn(player, laps_paid_ahead=pawn.laps_paid_ahead - 1)
        laps = pawn.laps if self.settings.tokens == "strict" else pawn.laps + 1
        state = state.with_pawn(player, crossed_line=True, laps=laps)
        if self.settings.tokens == "auto":
            return self._award_token(state, player, events)
        events.append(TokenOffered(player))
        return replace(state, unclaimed=player)

    def _accident(self, state: RaceState, player: int, events: list[Event]) -> RaceState:
        here, home = state.racing()[player], self.start_place(player)
        events.append(Accident(player, here, state.pawn(player).tokens))
        events.append(Moved(player, here, home, 0, Colour.RED.value))
        return replace(state.with_pawn(player, Pawn(home)), unclaimed=None)

    def _back_on_start(self, state: RaceState, player: int) -> RaceState:
        pawn = state.pawn(player)
        return state.with_pawn(player, Pawn(self.start_place(player), pawn.laps, pawn.tokens))
