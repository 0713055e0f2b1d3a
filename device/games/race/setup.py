"""A race's set-up and house rules. Questions open on last time's answer, so ROLL gets through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from device.games.race.first_play import (
    ask_about_board,
    is_printed_in_many_ways,
    learn_in_play,
    phone_option,
)
from device.games.race.labels import pips_list
from device.games.race.lane_screens import StartLane
from device.language import Text, Words
from device.play import Draft, HouseRule, HouseRules, Setup
from device.players import COLOURS, Seat, Seats
from device.screens import Screen, notice
from device.ui import Option, ask, setting_option
from rules import Game
from rules.speedway import LANES, MOST_LAPS, TOKEN_MODES, Speedway
from rules.track import SingleTrack
from rules.track.built_in import GOOSE
from rules.track.settings import BUMP, FINISHES, MEETINGS

MOST_PLAYERS = 4

T = TypeVar("T")
_Next = Callable[[Draft], None]


def filled(seats: Seats, count: int) -> Seats:
    """That many seats: these first, then people with the colours that are left."""
    by_colour = {seat.colour: seat for seat in seats}
    colours = [*by_colour, *(colour for colour in COLOURS if colour not in by_colour)]
    seats = tuple(by_colour.get(colour, Seat(colour)) for colour in colours)
    return seats[: min(count, MOST_PLAYERS)]


def set_up_race(setup: Setup, draft: Draft) -> None:
    _RaceSetup(setup).ask_players(draft)


class _RaceSetup:
    """Asks how many play, and then offers to start. All else waits among the house rules."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._stage = setup, setup.stage

    def ask_players(self, draft: Draft) -> None:
        # One player means a person and the computer.
        settings = draft.game().to_data()["settings"]
        alone = [bool(seat.level) for seat in draft.seats] == [False, True]
        last_time = 1 if alone else len(draft.seats)

        def option(count: int) -> Option:
            seats = filled(draft.seats, max(count, 2))
            if count != last_time:
                levels = (0, *self._setup.seating.levels) if count == 1 else (0,) * count
                seats = tuple(replace(s, level=n) for s, n in zip(seats, levels, strict=True))
            changed = replace(draft, seats=seats)
            if settings["first"] > len(seats):
                changed = changed.with_rules(first=1)
            if "lanes" in settings:
                changed = changed.with_rules(lanes=list(dict.fromkeys(settings["lanes"] + LANES)))
            note = Text("seats.alone") if count == 1 else " ".join(seat.symbol for seat in seats)
            return _option(str(count), "pawns", changed, partial(self._ask_name, 0), note)

        options = [option(count) for count in range(1, MOST_PLAYERS + 1)]
        ask(self._stage, Text("setup.players"), options, last_time - 1)

    def _ask_name(self, index: int, draft: Draft) -> None:
        def go_on(seats: Seats) -> None:
            self._ask_name(index + 1, replace(draft, seats=seats))

        game = draft.game()
        if index < len(draft.seats):
            self._setup.seating.ask_name(draft.seats, index, go_on)
        elif isinstance(game, SingleTrack) and game.board.example:
            ask_about_board(self._setup, draft, _RaceRules(self._setup, draft).open)
        else:
            _RaceRules(self._setup, draft).open()


class _RaceRules(HouseRules):
    def open(self) -> None:
        self.ask(self._options)

    def shown(self) -> None:
        # Worked out here, as `screen` is called on every tick and a draft's game is built afresh.
        game = self.draft.game()
        is_example = isinstance(game, Speedway) and game.board.example
        self._has_no_colours = is_example and not self._setup.simulated
        self._may_differ = is_printed_in_many_ways(game) and self.draft.is_first
        super().shown()

    def screen(self) -> Screen:
        if self.index == 0 and self._has_no_colours:
            return notice("colour.offer", "phone", Text("colour.offer.footer"))
        if self.index == 0 and self._may_differ:
            return notice("setup.differs", "goose", Text("colour.offer.footer"))
        return super().screen()

    def _all_options(self) -> list[Option]:
        options = super()._all_options()
        if self._has_no_colours or self._may_differ:
            options.insert(1, phone_option(self._setup, self.draft))
        return options

    def begin(self) -> None:
        if self._has_no_colours:
            learn_in_play(self._setup, self.draft)
        super().begin()

    def _options(self) -> list[Option]:
        setup, draft, game = self._setup, self.draft, self.draft.game()
        symbols = " ".join(seat.symbol for seat in draft.seats)
        ask_pawns = partial(self._ask_colour, 0, draft)
        options = [Option(Text("setup.pawns"), "pawn", ask_pawns, symbols)]
        if not (isinstance(game, SingleTrack) and game.settings.throw_off):
            who = draft.seats[draft.setting("first") - 1].badge
            options.append(Option(Text("setup.first"), "start", self._ask_first, who))
        board = partial(ask_about_board, setup, draft, lambda: None)
        if isinstance(game, Speedway):
            laps = str(game.settings.laps)
            options.append(Option(Text("setup.laps-label"), "laps", self._ask_laps, laps))
        options.append(setting_option(setup.settings, "real_die"))
        options += map(self.option, _rules_of(game))
        if isinstance(game, Speedway):
            options.append(Option(Text("colour.title"), "palette", board))
        elif draft.board_key == "rally":
            options.append(Option(Text("setup.length.label"), "flag", board))
        elif draft.board_key == GOOSE and not self._may_differ:
            options.append(phone_option(setup, draft))
        return options

    def _ask_colour(self, index: int, draft: Draft) -> None:
        if index == len(draft.seats):
            self.take(draft)
            return
        colours = tuple(seat.colour for seat in draft.seats)
        free = [colour for colour in COLOURS if colour not in colours[:index]]
        note = Text("setup.seat.next" if index else "setup.seat.first")
        if draft.seats[index].level:
            note = Text("seats.computer.note")
        has_lanes = isinstance(draft.game(), Speedway)
        then = partial(self._ask_lane, index) if has_lanes else partial(self._ask_colour, index + 1)
        options = []
        for colour in free:
            pairs = zip(draft.seats, _chosen(colours, index, colour), strict=True)
            changed = replace(draft, seats=tuple(replace(seat, colour=new) for seat, new in pairs))
            pawn = Seat(colour)
            options.append(_option(pawn.title, pawn.portrait, changed, then, note))
        title = Text(
            "setup.colour", who=draft.seats[index].name or Text("setup.person", number=index + 1)
        )
        ask(self._setup.stage, title, options, free.index(colours[index]))

    def _ask_lane(self, index: int, draft: Draft) -> None:
        lanes = tuple(draft.rules["lanes"])
        free = [lane for lane in LANES if lane not in lanes[:index]]
        title = Text("setup.lane.title", who=draft.seats[index].badge)
        options = []
        for lane in free:
            chosen = _chosen(lanes, index, lane)
            at_gate = dict(zip(chosen[: index + 1], draft.seats, strict=False))
            symbols = tuple(at_gate[each].symbol if each in at_gate else "" for each in LANES)
            changed = draft.with_rules(lanes=list(chosen))
            option = _option(str(lane), "lanes", changed, partial(self._ask_colour, index + 1))
            options.append(replace(option, screen=StartLane(title, symbols, lane)))
        ask(self._setup.stage, title, options, free.index(lanes[index]))

    def _ask_first(self) -> None:
        options = [
            _option(seat.title, seat.portrait, self.draft.with_rules(first=player), self.take)
            for player, seat in enumerate(self.draft.seats, 1)
        ]
        ask(self._setup.stage, Text("setup.youngest"), options, self.draft.setting("first") - 1)

    def _ask_laps(self) -> None:
        options = [
            _option(str(laps), "laps", self.draft.with_rules(laps=laps), self.take)
            for laps in range(1, MOST_LAPS + 1)
        ]
        ask(self._setup.stage, Text("setup.laps"), options, self.draft.setting("laps") - 1)


def _option(label: Words, picture: str, draft: Draft, then: _Next, note: Words = "") -> Option:
    return Option(label, picture, partial(then, draft), note, position=draft.position())


def _chosen(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """The values, with `value` at `seat`. A later seat that had it gets this seat's old one."""
    swap = {value: values[seat]}
    return tuple(value if at == seat else swap.get(old, old) for at, old in enumerate(values))


def _describe_entry(throws: tuple[int, ...]) -> Words:
    return Text("house.entry.some", throws=pips_list(throws)) if throws else Text("house.entry.any")


class _Finish(HouseRule):
    def value_in(self, draft: Draft) -> Any:
        game = draft.game()
        assert isinstance(game, SingleTrack)
        return game.settings.finish

    def rules_for(self, value: Any) -> Mapping[str, Any]:
        return FINISHES[value]


class _Meeting(HouseRule):
    def rules_for(self, value: Any) -> Mapping[str, Any]:
        # A flag, or an answer that an earlier release kept, may name `bump`.
        return {"meeting": value, "bump": value == BUMP}


def _rules_of(game: Game[Any]) -> Sequence[HouseRule]:
    if not isinstance(game, SingleTrack):
        return _SPEEDWAY
    idle = () if game.settings.six_repeats else ("entry_six_repeats", "extra_throws_stack")
    return [rule for rule in _SINGLE_TRACK if rule.name not in idle]


_SPEEDWAY = (HouseRule("tokens", "token", TOKEN_MODES),)
_SINGLE_TRACK = (
    HouseRule("throw_off", "coin"),
    HouseRule("entry", "key", ((), (1, 6), (6,)), _describe_entry),
    HouseRule("six_repeats", "die"),
    HouseRule("entry_six_repeats", "key"),
    HouseRule("extra_throws_stack", "again"),
    _Finish("finish", "flag", tuple(FINISHES)),
    _Meeting("meeting", "bump", MEETINGS),
)
