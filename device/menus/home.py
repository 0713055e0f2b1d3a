"""The first menu: continue, play again, or set up a new game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from device.games.catalogue import emblem, family_of, title
from device.games.current import CurrentGame
from device.games.new_game import NewGame
from device.language import Text
from device.saves.boards import Board, Boards
from device.saves.match import Match
from device.screens import notice
from device.screens.layout import fit_line
from device.ui import Menu, Option, Position, Stage, confirm


class HomeMenu(Menu):
    """The first menu. It offers `results` once there has been a game, and `last_options` always."""

    def __init__(
        self,
        stage: Stage,
        boards: Boards,
        current: CurrentGame,
        new_game: NewGame,
        results: Option,
        last_options: Callable[[], Sequence[Option]],
    ) -> None:
        self._boards, self._current, self._new_game = boards, current, new_game

        def options() -> list[Option]:
            opening = new_game.draft(self._usual_board()).position()
            new = Option(Text("menu.new.label"), "plus", self._ask_for_new, position=opening)
            if current.match is None:
                return [new, *last_options()]
            return [self._carry_on_option(current.match), new, results, *last_options()]

        opens_on_new = new_game.is_requested and current.match and current.match.over
        super().__init__(stage, "Boardside", options, 1 if opens_on_new else 0)

    def _carry_on_option(self, match: Match) -> Option:
        game, key = match.game, match.board_key
        name, picture = fit_line(self._stage.say(title(game, key))), emblem(game, key)
        state = game.start() if match.over else match.state
        position = Position(game, key, state, match.seats, family_of(game).spots_of(state))
        if match.over:
            who = " ".join(seat.symbol for seat in match.seats)
            note = Text("menu.again.note", game=name, who=who)
            again = partial(self._current.play_again, match)
            return Option(Text("menu.again.label"), picture, again, note, position=position)
        position = replace(position, turn=state.turn)
        note = Text("menu.continue.note", game=name, who=match.seat(state.turn).badge)
        carry_on = partial(self._current.show, reminding=True)
        return Option(Text("menu.continue.label"), picture, carry_on, note, position=position)

    def _ask_for_new(self) -> None:
        def give_up(match: Match) -> None:
            match.stop()
            self._stage.pop()
            self.choose_game()

        if (match := self._current.match) and not match.over:
            yes = partial(give_up, match)
            confirm(self._stage, Text("menu.new.question"), yes, Text("menu.end.note"))
        else:
            self.choose_game()

    def choose_game(self) -> None:
        index = self._boards.all().index(self._usual_board())
        self._stage.push(GamePicker(self._stage, self._boards, self._game_option, index))

    def _usual_board(self) -> Board:
        boards, match = self._boards, self._current.match
        return boards.get("") or (match and boards.get(match.board_key)) or boards.all()[0]

    def _game_option(self, board: Board) -> Option:
        position = self._new_game.draft(board).position()
        name = fit_line(self._stage.say(title(position.game, board.key)), lines=3)
        set_up = partial(self._new_game.set_up, board)
        return Option(name, emblem(position.game, board.key), set_up, position=position)


class GamePicker(Menu):
    """The menu of games. It keeps up with the boards, which the page can change at any time."""

    def __init__(
        self, stage: Stage, boards: Boards, option: Callable[[Board], Option], index: int
    ) -> None:
        self._boards = boards
        self._keys = [board.key for board in boards.all()]
        super().__init__(stage, Text("setup.game"), lambda: list(map(option, boards.all())), index)

    @property
    def board_key(self) -> str:
        """The board on show, or the one being set up in the menus above."""
        return self._keys[self.index]

    def shown(self) -> None:
        key, self._keys = self.board_key, [board.key for board in self._boards.all()]
        if key in self._keys:
            self.index = self._keys.index(key)
        super().shown()


def notice_changed_board(stage: Stage, board_key: str) -> None:
    """Close a set-up of that board, whose answers may no longer suit it, and renew the menu."""
    for scene in stage.scenes[:-1]:
        if isinstance(scene, GamePicker) and scene.board_key == board_key:
            stage.pop_to(scene)
            stage.announce(notice("setup.changed", "board"))
            return
    if isinstance(stage.top, Menu):
        stage.top.shown()
