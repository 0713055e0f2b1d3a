"""Asks for what is printed only on the family's cardboard: Żużel's colours, Rajd's last field."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.games.race.colour_file import Unsaved
from device.games.race.colours import field_picker
from device.language import Text
from device.play import Draft, Setup
from device.screens import GO_ON, notice
from device.ui import Option, Slides, ask, confirm, option_for
from rules import Game
from rules.place import Place
from rules.speedway import Speedway, SpeedwayBoard
from rules.track import SingleTrack
from rules.track.built_in import BOARDS, GOOSE

LONGEST_RALLY = 200


def ask_about_board(setup: Setup, draft: Draft, then: Callable[[], None]) -> None:
    """Ask about the board and keep it in its file. `then` follows, with the menus closed."""
    below = setup.stage.top

    def done() -> None:
        setup.stage.pop_to(below)
        then()

    game = draft.game()
    if isinstance(game, Speedway):
        _ask_colours(setup, draft, game, done)
    else:
        assert isinstance(game, SingleTrack)
        _ask_length(setup, draft, game, done)


def is_printed_in_many_ways(game: Game[Any]) -> bool:
    """Whether the board is our Goose, from which the family's cardboard may well differ."""
    return isinstance(game, SingleTrack) and game.board == BOARDS[GOOSE]


def phone_option(setup: Setup, draft: Draft) -> Option:
    key = "colour.phone" if isinstance(draft.game(), Speedway) else "setup.edit"
    return option_for(key, "phone", partial(setup.invite_to_edit, draft.board_key))


def learn_in_play(setup: Setup, draft: Draft) -> None:
    """Keep a board with no colours yet, for the family to call out as they meet them."""
    draft.boards.keep(draft.board_key, Speedway(players=2, board=SpeedwayBoard(learning=True)))
    _warn_if_unsaved(setup, draft)


def _warn_if_unsaved(setup: Setup, draft: Draft) -> None:
    if draft.board().path is None:
        setup.stage.announce(Unsaved.NO_FILE.notice)


def _ask_colours(setup: Setup, draft: Draft, game: Speedway, done: Callable[[], None]) -> None:
    stage = setup.stage
    board = SpeedwayBoard(learning=True) if game.board.example else game.board

    def keep(changed: SpeedwayBoard) -> None:
        nonlocal board
        board = changed
        draft.boards.keep(draft.board_key, replace(game, board=changed))

    def finish(changed: Callable[[], SpeedwayBoard]) -> None:
        keep(changed())
        _warn_if_unsaved(setup, draft)
        done()

    def list_places() -> None:
        # Each place is kept at once, on a board that is still learning: a power cut loses nothing.
        def paint(changed: SpeedwayBoard) -> None:
            keep(changed)
            stage.pop_to(picker)

        picker = field_picker(stage, lambda: board, paint, Place(1, 1), complete)
        stage.push(picker)
        stage.push(Slides(stage, [notice("colour.how", "palette", GO_ON)]))

    complete = option_for(
        "colour.done", "yes", partial(finish, lambda: replace(board, learning=False))
    )
    learn = partial(finish, lambda: replace(board, learning=True))
    options = [
        phone_option(setup, draft),
        option_for("colour.learn", "question", learn),
        option_for("colour.list", "list", list_places),
    ]
    if board.learning and board.colours:
        options.append(complete)
    if not game.board.example:
        forget = partial(finish, lambda: SpeedwayBoard(learning=True))
        ask_first = partial(confirm, stage, Text("colour.forget.question"), forget)
        options.append(option_for("colour.forget", "broom", ask_first))
    elif setup.simulated:
        options.append(option_for("colour.example", "board", done))
    ask(stage, Text("colour.title"), options)


def _ask_length(setup: Setup, draft: Draft, game: SingleTrack, done: Callable[[], None]) -> None:
    def keep(length: int) -> None:
        board = replace(game.board, length=length, example=False)
        draft.boards.keep(draft.board_key, replace(game, board=board))
        _warn_if_unsaved(setup, draft)
        done()

    # The finish lies beyond every field that the board names.
    named = [*game.board.fields, *(game.board.sends_to(field) for field in game.board.fields)]
    lengths = range(max(named, default=1) + 1, max(LONGEST_RALLY, game.board.length) + 1)
    note = Text("setup.length.note")
    options = [Option(str(length), "flag", partial(keep, length), note) for length in lengths]
    index = 0
    if game.board.example:
        note = Text("setup.length.example", length=game.board.length)
        options.insert(0, Option(Text("setup.length.unknown"), "question", done, note))
    elif game.board.length in lengths:
        index = lengths.index(game.board.length)
    ask(setup.stage, Text("setup.length.title"), options, index)
