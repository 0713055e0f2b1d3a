"""Asks for what is printed only on the family's cardboard: Żużel's colours, Rajd's last field."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.games.race.colour_file import Unsaved
from device.games.race.colour_menus import field_picker
from device.language import Text
from device.play.setup import Draft, Setup
from device.screens.common import Notice
from device.ui.menu import ask, confirm
from device.ui.prompt import Option
from device.ui.slides import Slides
from rules.place import Place
from rules.speedway.board import SpeedwayBoard
from rules.speedway.game import Speedway
from rules.track.game import SingleTrack

LONGEST_RALLY = 200


def ask_about_board(setup: Setup, draft: Draft, then: Callable[[], None]) -> None:
    """Keeps the answer as the family's board file. `then` follows, with these menus closed."""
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

        complete = partial(finish, lambda: replace(board, learning=False))
        last = Option(Text("colour.done.label"), "yes", complete, Text("colour.done.note"))
        picker = field_picker(stage, lambda: board, paint, Place(1, 1), last)
        stage.push(picker)
        heading, body = Text("colour.how.heading"), Text("colour.how.body")
        stage.push(Slides(stage, [Notice(heading, "palette", body, Text("common.next"))]))

    learn = partial(finish, lambda: replace(board, learning=True))
    options = [
        Option(Text("colour.learn.label"), "question", learn, Text("colour.learn.note")),
        Option(Text("colour.list.label"), "list", list_places, Text("colour.list.note")),
    ]
    if not game.board.example:
        forget = partial(finish, lambda: SpeedwayBoard(learning=True))
        ask_first = partial(confirm, stage, Text("colour.forget.question"), forget)
        options.append(
            Option(Text("colour.forget.label"), "broom", ask_first, Text("colour.forget.note"))
        )
    elif setup.simulated:
        example = Option(Text("colour.example.label"), "board", done, Text("colour.example.note"))
        options.insert(0, example)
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
