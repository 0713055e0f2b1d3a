"""Who plays each seat: a person, by name or not, or the computer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from device.language import Text, Words
from device.players import Seat, Seats
from device.saves.preferences import Preferences
from device.ui import Option, Stage, ask, option_for

Then = Callable[[Seats], object]


class Seating(NamedTuple):
    """The questions about who plays. `levels` are those at which the computer can."""

    stage: Stage
    preferences: Preferences
    levels: tuple[int, ...]

    def option(self, seats: Callable[[], Seats], change: Then) -> Option:
        """The entry that reseats a player. `change` is called with these menus closed."""
        return option_for("seats", "computer", lambda: self._ask_which(seats(), change))

    def ask_name(self, seats: Seats, index: int, then: Then) -> None:
        """Ask who sits there, if there are names to pick from and the seat is a person's."""
        if self.preferences.names and not seats[index].level:
            self._ask_who(seats, index, (), then)
        else:
            then(seats)

    def computer_option(self, level: int, choose: Callable[[], object]) -> Option:
        note = Text(f"seats.level.{level}") if len(self.levels) > 1 else ""
        return Option(Text("seats.computer.label"), "computer", choose, note)

    def _ask_which(self, seats: Seats, change: Then) -> None:
        stage, below = self.stage, self.stage.top

        def done(changed: Seats) -> None:
            change(changed)
            if below in stage.scenes:
                stage.pop_to(below)

        def option(index: int, seat: Seat) -> Option:
            ask_who = partial(self._ask_who, seats, index, self.levels, done)
            return Option(seat.title, seat.portrait, ask_who, self._note(seat.level))

        def options() -> list[Option]:
            return [option(*each) for each in enumerate(self.preferences.seats_to_play(seats))]

        ask(stage, Text("seats.which"), options)

    def _ask_who(self, seats: Seats, index: int, levels: tuple[int, ...], then: Then) -> None:
        # The page can change the names while this is open.
        now = partial(self.preferences.seats_to_play, seats)

        def options() -> list[Option]:
            candidates = self._candidates(now(), index, levels)
            has_names = any(candidate.name for candidate in candidates)
            nameless = Text("seats.person.nameless" if has_names else "seats.person.label")
            return [option(candidate, nameless) for candidate in candidates]

        def option(candidate: Seat, nameless: Words) -> Option:
            # A name is one person's, so a later seat that had it gives it up.
            others = [replace(s, name="") if s.name == candidate.name else s for s in now()]
            choose = partial(then, (*others[:index], candidate, *others[index + 1 :]))
            if candidate.level:
                return self.computer_option(candidate.level, choose)
            return Option(candidate.name or nameless, candidate.portrait, choose)

        seat, candidates = now()[index], self._candidates(now(), index, levels)
        title = Text("seats.who", who=Seat(seat.colour).badge)
        ask(self.stage, title, options, candidates.index(seat) if seat in candidates else 0)

    def _candidates(self, seats: Seats, index: int, levels: tuple[int, ...]) -> list[Seat]:
        seat, taken = seats[index], {other.name for other in seats[:index]} - {""}
        known = dict.fromkeys([*self.preferences.names, seat.name, ""])
        person = replace(seat, level=0)
        people = [self.preferences.with_name(person, name) for name in known if name not in taken]
        return people + [replace(seat, level=level) for level in levels]

    def _note(self, level: int) -> Words:
        who = Text("seats.computer.note" if level else "seats.person.note")
        if level and len(self.levels) > 1:
            return Text("log.two-lines", who=who, what=Text(f"seats.level.{level}"))
        return who
