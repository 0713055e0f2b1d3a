"""One playing of a game, as an append-only log that is its save, undo history and export."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from device.players import COLOURS, Seat
from rules.actions import Action, Roll, parse_action
from rules.catalogue import game_from_data
from rules.events import Event, event_from_data
from rules.game import Game

Record = dict[str, Any]
"""JSON with a `kind` and the resulting `state`. docs/saved-data.md gives each kind's fields."""

LOST, END_LOST = "lost", "end-lost"
"""The kinds that stand for records lost to damage: in mid-game, and after the last sound one."""
KINDS = ("start", "action", "revision", "board", "board-undo", "seats", "undo", "stop")


@dataclass(frozen=True)
class Entry:
    """An action that stands."""

    number: int
    """Its place among those that stand, from 1. Lost ones count."""
    player: int
    """Whose turn it was."""
    action: Action
    events: tuple[Event, ...]
    state_before: Any
    state: Any
    thrown_by_box: bool
    seat: Seat
    """That player's, as it then was."""


@dataclass(frozen=True)
class BoardChange:
    """A change of the board that stands, with all that is needed to take it back."""

    game_before: Game[Any]
    game_after: Game[Any]
    entries_before: tuple[Entry, ...]
    state_before: Any
    with_throw: bool
    """Whether it answered a question about the throw just before it, and so is undone with that."""


class Match:
    """A game's log. States are read from records, never replayed, so no rule fix breaks a save."""

    game: Game[Any]
    game_at_start: Game[Any]
    board_key: str
    """The board's key in `Boards`, or "" for a board file from outside the data folder."""
    seats: tuple[Seat, ...]
    state: Any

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
        self._standing = 0
        """How many actions stand, lost ones too."""
        self._sure_from: int | None = 1
        """The first entry that follows a known state. None just after lost records."""
        self._undone_rolls: defaultdict[int, list[Roll]] = defaultdict(list)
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
    def unbroken(self) -> list[Entry]:
        """The entries since any lost record. Taking back an earlier one would take that too."""
        return [e for e in self.entries if self._sure_from and e.number >= self._sure_from]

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
        last = self.entries[-count:] if count else ()
        return last[0].state_before if last else self.state

    def seat(self, player: int) -> Seat:
        return self.seats[player - 1]

    def computers_actions(self, player: int) -> int:
        """How many of that player's actions were taken while the computer had the seat."""
        return sum(entry.player == player and entry.seat.level > 0 for entry in self.entries)

    def play(self, action: Action, *, thrown_by_box: bool = False) -> Entry:
        """Take an action, or raise IllegalActionError and change nothing."""
        self._append_action("action", self.state, action, thrown_by_box)
        return self.entries[-1]

    def throw(self, fresh_pips: Callable[[], int], dice: int = 1) -> Entry:
        """Throw the box's dice. An undone throw comes back first: undo is no free re-roll."""
        undone = self._undone_rolls[self.state.turn]
        roll = undone[-1] if undone else Roll(*(fresh_pips() for _ in range(dice)))
        return self.play(roll, thrown_by_box=True)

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
        game = change.game_before
        state = game.state_to_data(change.state_before)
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
        record["standing"] = self._standing_after(record)
        self._take(record)
        self.on_record(self, record)

    def _standing_after(self, record: Record) -> int:
        return self._standing + {"action": 1, "undo": -1}.get(record["kind"], 0)

    def _take(self, record: Record) -> None:
        kind = record["kind"]
        self.record_count += record["records"] if kind == LOST else 1
        if kind in (LOST, END_LOST):
            self.damaged = True
            if kind == LOST:
                # Format 1 doesn't say how many stand. With this guess, no undo takes a sound one.
                self._standing += record["records"]
                self._sure_from, self.history[:] = None, ()
            return
        if "game" in record:
            self._take_game(record)
        if kind in ("start", "seats"):
            self.seats = seats_in(record)
        self._standing = record.get("standing", self._standing_after(record))
        match kind:
            case "start":
                self.game_at_start, self.board_key = self.game, record["board"]
            case "action":
                (entry,) = self._take_actions([record])
                if entry.thrown_by_box and self._undone_rolls[entry.player]:
                    self._undone_rolls[entry.player].pop()
                if self._sure_from:
                    self.history.append(entry)
                self.undone.clear()
            case "revision":
                entries = self._take_actions([record])
                if self.history:
                    self.history[-1:] = entries
            case "board" if "action" in record:
                self._take_actions([*record.get("earlier", ()), record])
            case "board-undo":
                self._take_board_undo()
            case "undo":
                self._take_undo()
            case "board" | "seats" | "stop":
                self._drop_entries_after(self._standing)
            case _:
                raise ValueError(f"there is no kind of record called {kind!r}")
        # Play that goes on after a loss shows that an undo was among what is lost.
        reopens = kind in ("undo", "board-undo") or (kind == "action" and self.damaged)
        self.stopped = kind == "stop" or (self.stopped and not reopens)
        if "action" not in record:
            self.state = self.game.state_from_data(record["state"])
        self._sure_from = self._sure_from or self._standing + 1

    def _take_game(self, record: Record) -> None:
        game = game_from_data(record["game"])
        if record["kind"] == "board" and self._sure_from:
            # Early records don't say. While a board is learnt, nearly all are answers.
            with_throw = record.get("with_throw", record["game"]["board"].get("learning"))
            entries = tuple(self.entries)
            self.history.append(BoardChange(self.game, game, entries, self.state, with_throw))
        self.game = game

    def _take_actions(self, outcomes: Sequence[Record]) -> list[Entry]:
        """Make these the last entries, in place of any that had their numbers."""
        kept = self._standing - len(outcomes)
        if replaced := self._drop_entries_after(kept):
            self.state = replaced[0].state_before
        for number, outcome in enumerate(outcomes, kept + 1):
            events = tuple(map(event_from_data, outcome["events"]))
            player = self.state.turn
            if not self._sure_from or number < self._sure_from:
                player = (events and getattr(events[0], "player", None)) or player or 1
            before, self.state = self.state, self.game.state_from_data(outcome["state"])
            action, by_box = parse_action(outcome["action"]), outcome["thrown_by_box"]
            self.entries.append(
                Entry(number, player, action, events, before, self.state, by_box, self.seat(player))
            )
        return self.entries[-len(outcomes) :]

    def _take_undo(self) -> None:
        for undone in reversed(self._drop_entries_after(self._standing)):
            self.undone.append(undone)
            if undone.thrown_by_box and isinstance(undone.action, Roll):
                self._undone_rolls[undone.player].append(undone.action)
        if self._sure_from:
            self._sure_from = min(self._sure_from, self._standing + 1)
        if self.history and isinstance(self.history.pop(), BoardChange):
            # The board stays as it is, so no earlier one can be gone back to.
            self.history[:] = self.unbroken

    def _take_board_undo(self) -> None:
        if self.history and isinstance(change := self.history.pop(), BoardChange):
            self.entries[:] = change.entries_before
        else:
            # The change was made before a loss, so what it played again can't be put back.
            self._drop_entries_after(self._standing)
            self._sure_from, self.history[:] = None, ()

    def _drop_entries_after(self, number: int) -> list[Entry]:
        dropped: list[Entry] = []
        while self.entries and self.entries[-1].number > number:
            dropped.insert(0, self.entries.pop())
        return dropped


def seats_in(record: Record) -> tuple[Seat, ...]:
    seats = tuple(map(Seat.from_data, record["seats"]))
    if any(seat.colour not in COLOURS for seat in seats):
        raise ValueError("a pawn has an unknown colour")
    return seats


def _outcome(game: Game[Any], state: Any, action: Action, thrown_by_box: bool) -> Record:
    after, events = game.apply(state, action)
    return {
        "action": str(action),
        "thrown_by_box": thrown_by_box,
        "events": [event.to_data() for event in events],
        "state": game.state_to_data(after),
    }
