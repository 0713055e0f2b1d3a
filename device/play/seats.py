"""Who plays each seat: a person, by name or not, or the computer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.language import Text, Words
from device.players import Seat, Seats
from device.saves.preferences import Preferences
from device.ui.menu import ask
from device.ui.prompt import Option
from device.ui.scene import Stage


def seats_option(
    stage: Stage,
    preferences: Preferences,
    seats: Callable[[], Seats],
    levels: tuple[int, ...],
    change: Callable[[Seats], object],
) -> Option:
    """The entry that reseats a player. `change` is called with these menus closed."""

    def choose_seat() -> None:
        below = stage.top

        def done(changed: Seats) -> None:
            change(changed)
            if below in stage.scenes:
                stage.pop_to(below)

        options = [
            Option(
                seat.title,
                seat.portrait,
                partial(ask_who_sits, stage, preferences, seats(), index, levels, done),
                _level_note(seat.level, levels) if seat.level else Text("seats.person.note"),
            )
            for index, seat in enumerate(seats())
        ]
        ask(stage, Text("seats.which"), options)

    return Option(Text("seats.label"), "computer", choose_seat, Text("seats.note"))


def ask_who_sits(
    stage: Stage,
    preferences: Preferences,
    seats: Seats,
    index: int,
    levels: tuple[int, ...],
    then: Callable[[Seats], object],
) -> None:
    """Ask who plays one seat. With no `levels`, it only asks for a name."""
    seat = seats[index]
    taken = {other.name for other in seats[:index]}
    known = dict.fromkeys([*preferences.names, seat.name, ""])
    people = [replace(seat, name=name, level=0) for name in known if not name or name not in taken]
    candidates = people + [replace(seat, level=level) for level in levels]

    def option(candidate: Seat) -> Option:
        # A name is one person's, so a later seat that had it gives it up.
        others = (replace(s, name="") if s.name == candidate.name else s for s in seats)
        choose = partial(
            then, tuple(candidate if at == index else s for at, s in enumerate(others))
        )
        if candidate.level:
            return computer_option(candidate.level, levels, choose)
        nameless = Text("seats.person.nameless" if len(people) > 1 else "seats.person.label")
        return Option(candidate.name or nameless, seat.portrait, choose)

    title = Text("seats.who", who=Seat(seat.colour).badge)
    present = candidates.index(seat) if seat in candidates else 0
    ask(stage, title, [option(candidate) for candidate in candidates], present)


def computer_option(level: int, levels: tuple[int, ...], choose: Callable[[], object]) -> Option:
    note = Text(f"seats.level.{level}") if len(levels) > 1 else ""
    return Option(Text("seats.computer.label"), "computer", choose, note)


def _level_note(level: int, levels: tuple[int, ...]) -> Words:
    if len(levels) == 1:
        return Text("seats.computer.note")
    return Text("log.two-lines", who=Text("seats.computer.note"), what=Text(f"seats.level.{level}"))
