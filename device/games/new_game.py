"""The ways to a new game: through set-up, or straight from the flags."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.games.catalogue import family_of
from device.games.current import CurrentGame, GameFlags
from device.play import Answers, Draft, Seating, Setup, last_answers, remember
from device.saves.boards import Board
from device.saves.data_folder import DataFolder
from device.saves.match import Match
from device.settings import Settings
from device.ui import Stage
from rules import Game, SetupError


@dataclass(eq=False)
class NewGame:
    _stage: Stage
    _data: DataFolder
    _settings: Settings
    _flags: GameFlags
    _current: CurrentGame
    _invite_to_edit: Callable[[str], None]

    @property
    def is_requested(self) -> bool:
        """Whether the flags speak of a new game."""
        return bool(self._flags.board or self._flags.players or self._flags.rules)

    def draft(self, board: Board) -> Draft:
        """Last time's answers, under the command line's flags, as far as they suit the board."""
        flags, smallest = self._flags, board.smallest_game()
        family = family_of(smallest)
        answers = last_answers(self._data.preferences, board.key or board.game_name)
        players = max(flags.players or len(answers.seats), smallest.players)
        seats = family.seats(answers.seats, players)
        draft = Draft(board.key, seats, {}, self._data.boards, family.spots_of, not answers.seats)
        kept = family.not_overruled(answers.rules, flags.rules.keys())
        for rules in (kept | flags.rules, flags.rules, answers.rules):
            with suppress(SetupError):
                board.game(len(seats), rules)
                return replace(draft, rules=rules)
        return draft

    def set_up(self, board: Board) -> None:
        draft = self.draft(board)
        family = family_of(game := draft.game())
        watch = partial(self._current.watch_board, game, board.key)
        seating = Seating(self._stage, self._data.preferences, family.levels)
        setup = Setup(
            self._stage,
            self._settings,
            seating,
            self._flags.simulated,
            watch,
            self._begin,
            self._invite_to_edit,
        )
        family.set_up(setup, draft)

    def open_from_flags(self) -> bool:
        """Continue or begin the game that the flags name. False if they name none."""
        flags, current = self._flags, self._current
        board = self._data.boards.get(flags.game or "")
        if flags.board_path and flags.board:
            board = self._data.boards.borrow(flags.board_path, flags.board)
        if not (flags.game and board):
            return False
        game = current.as_played(board.game(flags.players or 2, flags.rules))
        current.take_up(self._data.games.unfinished(partial(self._fits, game, board.key)))
        if current.match:
            current.show()
        else:
            current.begin(game, board.key, family_of(game).seats((), game.players))
        return True

    def _begin(self, draft: Draft) -> None:
        flags = self._flags.rules
        answered = {name: value for name, value in draft.rules.items() if flags.get(name) != value}
        key = draft.board_key or draft.board().game_name
        remember(self._data.preferences, key, Answers(draft.seats, answered))
        self._current.begin(draft.game(), draft.board_key, draft.seats)

    def _fits(self, game: Game[Any], board_key: str, match: Match) -> bool:
        def board_of(game: Game[Any]) -> object:
            return game.to_data() | {"settings": None}

        def terms(each: Game[Any]) -> object:
            by_lot = {"first": None} if self._current.draws_lots(game, board_key) else {}
            return each.name, each.players, family_of(each).terms(each) | by_lot

        same_board = match.board_key == board_key and (
            bool(board_key) or board_of(match.game_at_start) == board_of(game)
        )
        return same_board and terms(match.game) == terms(game)
