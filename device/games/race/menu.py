"""A race's own entries in the game menu, what follows an undo, and the rules in short."""

from collections.abc import Callable
from functools import partial
from typing import Any

from device.games.race.colour_file import take_back_colours
from device.games.race.colours import field_picker, last_landing, repaint
from device.games.race.correct_pawn import correct_pawn, has_laps
from device.games.race.first_play import is_printed_in_many_ways
from device.games.race.labels import pips_list, place_name
from device.games.race.play import RacePlay
from device.games.race.standings import standings, whereabouts
from device.games.race.travel import Travel, pawn_move
from device.language import Text, Words
from device.play import hint_options
from device.screens import GO_ON, Notice
from device.ui import Option, ask, confirm, slides_option
from rules import Game
from rules.actions import ChangeLane, Retire
from rules.computer.advice import Advice
from rules.race import RaceState
from rules.speedway import Speedway, SpeedwayBoard
from rules.track import SingleTrack


def hint_screen(advice: Advice) -> Notice:
    heading = Text("hint.label")
    if isinstance(advice.action, ChangeLane):
        heading = Text("colour.lane", lane=advice.action.lane)
    return Notice(heading, "bulb", Text(f"hint.{advice.reason}"), GO_ON)


class RaceMenu:
    def __init__(self, play: RacePlay) -> None:
        self._play, self._stage, self._match = play, play.stage, play.match

    def options(self) -> list[Option]:
        match, stage = self._match, self._stage
        options = [slides_option(stage, Text("race.standings"), "podium", [standings(match)])]
        if match.over:
            return options
        if isinstance(match.game, Speedway):
            options[:0] = hint_options(self._play, hint_screen)
        if place := self._play.unknown_landing():
            call = Option(
                Text("colour.call.label"), "palette", self._play.ask_colour, place_name(place)
            )
            options.insert(0, call)
        correct = partial(correct_pawn, self._play)
        options += [
            slides_option(stage, Text("race.menu.where"), "map-pin", whereabouts(match)),
            Option(
                Text("race.menu.put"),
                "pawn",
                partial(self._ask_who, Text("race.menu.put-who"), correct),
                Text("race.menu.put-note") if has_laps(match.game) else "",
            ),
        ]
        if isinstance(match.game, Speedway):
            options.append(Option(Text("race.menu.colour"), "palette", self._correct_colour))
        leave = partial(self._ask_who, Text("race.menu.leave-who"), self._confirm_leaving)
        return [*options, Option(Text("race.menu.leave"), "door", leave)]

    def after_undo(self, undone_game: Game[Any], undone_state: RaceState) -> None:
        match = self._match
        if isinstance(undone_game, Speedway) and isinstance(match.game, Speedway):
            boards = self._play.data.boards
            take_back_colours(boards, match.board_key, undone_game.board, match.game.board)
        self._say_whose_tokens_change(undone_state)
        self._say_where_pawns_return(undone_state)

    def _say_whose_tokens_change(self, undone: RaceState) -> None:
        # A pawn that finished was handed no token for its last lap.
        for player in undone.racing():
            if more := self._match.state.pawn(player).tokens - undone.pawn(player).tokens:
                key = "race.undone.take" if more > 0 else "race.undone.give-back"
                body = Text(key, who=self._match.seat(player).badge, n=abs(more))
                picture = "token" if more > 0 else "token-lost"
                self._stage.announce(Notice(Text("race.undone.heading"), picture, body, GO_ON))

    def _say_where_pawns_return(self, undone: RaceState) -> None:
        # With sensors, the box guides them back anyway.
        if self._play.sensing.sight.watched:
            return
        for player, place in self._match.state.racing().items():
            if (was := undone.pawn(player).place) != place:
                move = pawn_move(self._match, player, was, place)
                self._stage.announce(Travel(Text("fix.move"), move, GO_ON))

    def _ask_who(self, title: Words, then: Callable[[int], None]) -> None:
        match = self._match
        options = [
            Option(match.seat(player).title, match.seat(player).portrait, partial(then, player))
            for player in match.state.racing()
        ]
        ask(self._stage, title, options)

    def _confirm_leaving(self, player: int) -> None:
        def leave() -> None:
            self._match.play(Retire(player))
            self._play.tell()

        who = self._match.seat(player).badge
        confirm(self._stage, Text("race.menu.leave-question", who=who), leave)

    def _correct_colour(self) -> None:
        match, game = self._match, self._match.game
        assert isinstance(game, Speedway)

        def paint(board: SpeedwayBoard) -> None:
            if board != game.board and repaint(self._play, board):
                self._play.tell()
            else:
                self._play.reopen()

        begin_at = last_landing(match) or match.state.racing()[match.state.turn]
        self._stage.push(field_picker(self._stage, lambda: game.board, paint, begin_at))


def race_rules(game: Speedway | SingleTrack) -> list[Words]:
    if isinstance(game, Speedway):
        example = [Text("rules.speedway.example")] if game.board.example else []
        return [
            Text("rules.speedway.aim", n=game.settings.laps),
            Text("rules.speedway.lanes"),
            Text(f"rules.speedway.tokens-{game.settings.tokens}"),
            Text("rules.speedway.crash"),
            Text("rules.speedway.colours"),
            *example,
        ]
    settings = game.settings
    aim = "aim" if settings.dice == 1 else "aim-two"
    passages: list[Words] = [Text(f"rules.track.{aim}", length=game.board.length)]
    for throw, field in settings.openings.items():
        passages.append(Text("rules.track.opening", throw=throw.replace(" ", "+"), field=field))
    if settings.entry:
        passages.append(Text("rules.track.entry", throws=pips_list(settings.entry)))
    effects = {special.effect for special in game.board.fields.values()}
    named = {
        "six": settings.six_repeats,
        "either-die": settings.dice > 1 and bool(settings.entry or settings.six_repeats),
        "throw-off": settings.throw_off,
        "exact": settings.exact_finish,
        "bounce": settings.bounce,
        settings.meeting: True,
        "chain" if settings.chain else "fields": bool(effects),
        "repeat": "repeat" in effects,
        "hold": "hold" in effects,
        "example": game.board.example,
        "differs": is_printed_in_many_ways(game),
    }
    return passages + [Text(f"rules.track.{key}") for key, applies in named.items() if applies]
