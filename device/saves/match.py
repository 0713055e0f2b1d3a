"""One playing of a game, as an append-only log that is its save, undo history and export."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from device.players import Seat
from rules.actions import Action, Roll, parse_action
from rules.catalogue import game_from_data
from rules.events import Event, event_from_data
from rules.game import Game

Record = dict[str, Any]
"""JSON with a `kind` and the resulting `state`. docs/saved-data.md gives each kind's fields."""


@dataclass(frozen=True)
class Entry:
    """An action that stands."""

    player: int
    """Whose turn it was."""
    action: Action
    events: tuple[Event, ...]
    state: Any
    thrown_by_box: bool


@dataclass(frozen=True)
class BoardChange:
    """A change of the board that stands, with all that is needed to take it back."""

    game_before: Game[Any]
    game_after: Game[Any]
    entries_before: tuple[Entry, ...]
    with_throw: bool
    """Whether it answered a question about the throw just before it, and so is undone with that."""


class Match:
    """A game's log. States are read from records, never replayed, so no rule fix breaks a save."""

    game: Game[Any]
    game_at_start: Game[Any]
    board_key: str
    """The board's key in `Boards`, or "" for a board file from outside the data folder."""
    seats: tuple[Seat, ...]
    _opening: Any

    def __init__(self, number: int, records: Iterable[Record]) -> None:
        self.number = number
        self.entries: list[Entry] = []
        self.history: list[Entry | BoardChange] = []
        """What can be taken back, in the order in which it was done."""
        self.undone: list[Entry] = []
        """What has been taken back and may still be on the board, in the order of undoing."""
        self.stopped = False
        self.damaged = False
        """Whether any of its records were lost."""
        self.record_count = 0
        self.on_record: Callable[[Match, Record], None] = lambda match, record: None
        self._undone_pips: defaultdict[int, list[int]] = defaultdict(list)
        for record in records:
            self._take(record)

    @classmethod
    def begin(
        cls,
        number: int,
        game: Game[Any],
        board_key: str,
        seats: Sequence[Seat],
        on_record: Callable[["Match", Record], None],
    ) -> Self:
        match = cls(number, ())
        match.on_record = on_record
        match._append(
            kind="start",
            game=game.to_data(),
            board=board_key,
            seats=[seat.to_data() for seat in seats],
            state=game.state_to_data(game.start()),
        )
        return match

    @property
    def state(self) -> Any:
        return self.state_before(0)

    @property
    def state_before_last(self) -> Any:
        return self.state_before(1)

    @property
    def over(self) -> bool:
        return self.stopped or self.state.turn is None

    @property
    def status(self) -> str:
        if not self.over:
            return "playing"
        return "finished" if self.state.turn is None or self.state.places else "abandoned"

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.seats)

    def state_before(self, count: int) -> Any:
        """The state before that many of the last entries."""
        return self.entries[-count - 1].state if len(self.entries) > count else self._opening

    def seat(self, player: int) -> Seat:
        return self.seats[player - 1]

    def play(self, action: Action, *, thrown_by_box: bool = False) -> Entry:
        """Take an action, or raise IllegalActionError and change nothing."""
        self._append_action("action", self.state, action, thrown_by_box)
        return self.entries[-1]

    def throw(self, fresh_pips: Callable[[], int]) -> Entry:
        """Throw the box's die. An undone throw comes back first: undo is no free re-roll."""
        undone = self._undone_pips[self.state.turn]
        return self.play(Roll(undone[-1] if undone else fresh_pips()), thrown_by_box=True)

    def revise(self, action: Action) -> Entry:
        """Put an action in place of the last one."""
        thrown_by_box = self.entries[-1].thrown_by_box
        self._append_action("revision", self.state_before_last, action, thrown_by_box)
        return self.entries[-1]

    def undo(self) -> Entry:
        """Take back the last action, and return it. This also reopens a stopped game."""
        undone = self.entries[-1]
        self._append(kind="undo", state=self.game.state_to_data(self.state_before_last))
        return undone

    def change_game(
        self, game: Game[Any], replay: Sequence[Entry] = (), *, with_throw: bool = False
    ) -> None:
        """Go on with a corrected board. One record holds it all: no power cut splits it.

        `replay` is the last few entries, in the order in which to play them again on that board.
        """
        state = self.state_before(len(replay))
        replayed = []
        for entry in replay:
            replayed.append(_outcome(game, state, entry.action, entry.thrown_by_box))
            state = game.state_from_data(replayed[-1]["state"])
        # The last action's fields are the record's own, as in every other kind.
        record: Record = replayed.pop() if replayed else {"state": game.state_to_data(state)}
        if replayed:
            record["earlier"] = replayed
        self._append(kind="board", game=game.to_data(), with_throw=with_throw, **record)

    def undo_last(self) -> None:
        """Take back whatever ends `history`: an action, or a change of the board."""
        change = self.history[-1]
        if isinstance(change, Entry):
            self.undo()
            return
        game, entries = change.game_before, change.entries_before
        state = game.state_to_data(entries[-1].state if entries else self._opening)
        self._append(kind="board-undo", game=game.to_data(), state=state)

    def change_seats(self, seats: Sequence[Seat]) -> None:
        data = [seat.to_data() for seat in seats]
        self._append(kind="seats", seats=data, state=self.game.state_to_data(self.state))

    def stop(self) -> None:
        """End the game where it stands."""
        self._append(kind="stop", state=self.game.state_to_data(self.state))

    def _append_action(self, kind: str, state: Any, action: Action, thrown_by_box: bool) -> None:
        self._append(kind=kind, **_outcome(self.game, state, action, thrown_by_box))

    def _append(self, **record: Any) -> None:
        self._take(record)
        self.on_record(self, record)

    def _take(self, record: Record) -> None:
        if "game" in record:
            game = game_from_data(record["game"])
            if record["kind"] == "board":
                # Early records don't say. While a board is learnt, nearly all are answers.
                with_throw = record.get("with_throw", record["game"]["board"].get("learning"))
                self.history.append(BoardChange(self.game, game, tuple(self.entries), with_throw))
            self.game = game
        if "seats" in record:
            self.seats = tuple(map(Seat.from_data, record["seats"]))
        match record["kind"]:
            case "start":
                self.game_at_start, self.board_key = self.game, record["board"]
                self._opening = self.game.state_from_data(record["state"])
            case "action":
                entry = self._entry(record, self.state.turn)
                if entry.thrown_by_box and self._undone_pips[entry.player]:
                    self._undone_pips[entry.player].pop()
                self.entries.append(entry)
                self.history.append(entry)
                self.undone.clear()
            case "revision":
                self.entries[-1] = self.history[-1] = self._entry(record, self.entries[-1].player)
            case "board" if "action" in record:
                replayed = [*record.get("earlier", ()), record]
                del self.entries[-len(replayed) :]
                for outcome in replayed:
                    self.entries.append(self._entry(outcome, self.state.turn))
            case "board-undo":
                change = self.history.pop()
                if not isinstance(change, BoardChange):
                    raise ValueError("no change of the board stands last")
                self.entries[:], self.stopped = change.entries_before, False
            case "undo":
                undone = self.entries.pop()
                if isinstance(self.history.pop(), BoardChange):
                    # The board stays as it is, so no earlier one can be gone back to.
                    self.history[:] = self.entries
                self.undone.append(undone)
                self.stopped = False
                if undone.thrown_by_box and isinstance(undone.action, Roll):
                    self._undone_pips[undone.player].append(undone.action.pips)
            case "stop":
                self.stopped = True
        self.record_count += 1

    def _entry(self, record: Record, player: int) -> Entry:
        return Entry(
            player,
            parse_action(record["action"]),
            tuple(event_from_data(event) for event in record["events"]),
            self.game.state_from_data(record["state"]),
            record["thrown_by_box"],
        )


def _outcome(game: Game[Any], state: Any, action: Action, thrown_by_box: bool) -> Record:
    after, events = game.apply(state, action)
    return {
        "action": str(action),
        "thrown_by_box": thrown_by_box,
        "events": [event.to_data() for event in events],
        "state": game.state_to_data(after),
    }
