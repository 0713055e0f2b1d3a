"""The first menu: continue, play again, or set up a new game."""

from functools import partial

from device.box.context import Context
from device.games.mill.setup import set_up_mill
from device.games.race.setup import set_up_race
from device.games.race.standings import standings
from device.games.titles import emblem, title
from device.language import Text
from device.menus.game_picker import GamePicker
from device.menus.power import switch_off_option
from device.menus.results import results_option
from device.menus.settings import language_option, settings_option
from device.play.draft import Draft, play_again
from device.positions import spots_of
from device.saves.boards import Board
from device.saves.match import Match
from device.screens.layout import fit_line
from device.ui.menu import Menu, Option, confirm
from device.ui.scene import Position
from rules.race.game import Race


def home_menu(context: Context) -> Menu:
    def options() -> list[Option]:
        return [
            *([_carry_on_option(context, context.match)] if context.match else []),
            Option(
                Text("menu.new.label"),
                "plus",
                partial(_new_game, context),
                position=_opening(context, _usual_board(context)),
            ),
            *([results_option(context)] if context.match else []),
            language_option(context),
            settings_option(context),
            switch_off_option(context),
        ]

    launch, match = context.launch, context.match
    flagged = bool(launch.board or launch.players or launch.rules)
    index = 1 if flagged and match and match.over else 0
    return Menu(context.stage, "Boardside", options, index)


def _carry_on_option(context: Context, match: Match) -> Option:
    name = fit_line(context.say(title(match.game, match.board_key)))
    picture = emblem(match.game, match.board_key)
    state = match.game.start() if match.over else match.state
    position = Position(match.game, match.board_key, state, match.seats, spots_of(state))
    if match.over:
        note = Text("menu.again.note", game=name, who=" ".join(seat.symbol for seat in match.seats))
        again = partial(play_again, context, match)
        return Option(Text("menu.again.label"), picture, again, note, position=position)

    def carry_on() -> None:
        context.show_match()
        if isinstance(match.game, Race):
            context.stage.announce(standings(match))

    note = Text("menu.continue.note", game=name, who=match.seat(state.turn).badge)
    return Option(Text("menu.continue.label"), picture, carry_on, note, position=position)


def _new_game(context: Context) -> None:
    def choose_game() -> None:
        index = context.data.boards.all().index(_usual_board(context))
        context.stage.push(GamePicker(context, partial(_game_option, context), index))

    def give_up(match: Match) -> None:
        match.stop()
        context.stage.pop()
        choose_game()

    if context.match and not context.match.over:
        yes = partial(give_up, context.match)
        confirm(context.stage, Text("menu.new.question"), yes, Text("menu.end.note"))
    else:
        choose_game()


def _usual_board(context: Context) -> Board:
    boards = context.data.boards
    last = boards.get(context.match.board_key) if context.match else None
    return boards.get("") or last or boards.all()[0]


def _opening(context: Context, board: Board) -> Position:
    return Draft.remembered(context, board).position(context)


def _game_option(context: Context, board: Board) -> Option:
    position = _opening(context, board)

    def set_up() -> None:
        ask_questions = set_up_race if isinstance(position.game, Race) else set_up_mill
        ask_questions(context, Draft.remembered(context, board))

    name = fit_line(context.say(title(position.game, board.key)), lines=3)
    return Option(name, emblem(position.game, board.key), set_up, position=position)
