"""The results, for the page: wins and throws by player, and past games move by move."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from device.files.errors import FileError
from device.games.catalogue import comment_on, family_of, outcome, title
from device.language import Text, Words
from device.play import Json
from device.players import Seat
from device.saves.match import Match
from device.saves.opening import ClosedGame, Obstacle
from device.saves.results import Tally, past_game, past_games, tally
from device.ui import Position
from device.web.api.call import ApiCall, RefusalError
from device.web.topics import describe_board, describe_players

GAMES_A_PAGE = 12

log = logging.getLogger(__name__)


def list_tallies(call: ApiCall, _payload: Json) -> Json:
    with _reading(call):
        return {"players": [_tallied(call, each) for each in tally(call.data_dir)]}


def list_past_games(call: ApiCall, payload: Json) -> Json:
    """A page of past games, newest first, numbered below `before` if that is given."""
    before = call.take(payload, "before", int, 0) or None
    with _reading(call):
        matches = past_games(call.data_dir, before=before, limit=GAMES_A_PAGE + 1)
    return {
        "games": [_listed(call, match) for match in matches[:GAMES_A_PAGE]],
        "more": len(matches) > GAMES_A_PAGE,
    }


def replay(call: ApiCall, payload: Json) -> Json:
    """A game's opening, then its pawns after each action that stands, on its last board."""
    number = call.take(payload, "number", int)
    with _reading(call):
        match = past_game(call.data_dir, number)
    if match is None:
        raise RefusalError(_say(call, "gone", number=number))
    if isinstance(match, ClosedGame):
        raise RefusalError(_say(call, f"closed.{match.obstacle}"))
    steps = [_step(call, match, match.game_at_start.start(), _say(call, "replay.opening"))]
    for entry in match.entries:
        steps.append(_step(call, match, entry.state, comment_on(match, entry, call.language.say)))
    board = describe_board(match.game, match.colours, call.language)
    return _summary(call, match) | {"board": board, "steps": steps}


def _say(call: ApiCall, key: str, /, **arguments: Words | int) -> str:
    return call.language.say(Text(f"book.{key}", **arguments))


@contextmanager
def _reading(call: ApiCall) -> Iterator[None]:
    try:
        yield
    except FileError as fault:
        log.error("%s", fault)
        raise RefusalError(_say(call, "unreadable")) from None


def _tallied(call: ApiCall, each: Tally) -> Json:
    total = sum(each.throws)
    share = f"{total / len(each.throws):.1f}".removesuffix(".0")
    fair = _say(
        call,
        "fair",
        throws=_say(call, "throws", n=total),
        share=share.replace(".", _say(call, "decimal-mark")),
    )
    return _player(call, each.who) | {
        "name": call.language.say(each.label),
        "games": each.games,
        "wins": each.wins,
        "throws": list(each.throws),
        "fair": fair,
    }


def _player(call: ApiCall, seat: Seat) -> Json:
    return {"colour": seat.colour, "symbol": seat.symbol, "name": _name(call, seat)}


def _name(call: ApiCall, seat: Seat) -> str:
    return call.language.say(
        Text("page.outcome.computer", who=seat.title) if seat.level else seat.title
    )


def _listed(call: ApiCall, game: Match | ClosedGame) -> Json:
    if isinstance(game, Match):
        try:
            return _summary(call, game)
        except LookupError:  # an ending that this release has no words for
            game = ClosedGame(game.number, Obstacle.NEWER)
    name, why = _say(call, "closed.name"), _say(call, f"closed.{game.obstacle}")
    return {"number": game.number, "name": name, "players": [], "result": why}


def _summary(call: ApiCall, match: Match) -> Json:
    ending = outcome(match)
    unended = Text("book.no-ending" if match.damaged else "book.playing")
    return {
        "number": match.number,
        "name": call.language.say(title(match.game, match.board_key)),
        "players": [_player(call, seat) for seat in match.seats],
        "result": call.language.say(ending.sentence if ending else unended),
        "damaged": match.damaged,
    }


def _step(call: ApiCall, match: Match, state: Any, words: str) -> Json:
    wanted = family_of(match.game).spots_of(state)
    position = Position(match.game, match.board_key, state, match.seats, wanted, turn=state.turn)
    return {"words": words, "players": describe_players(position, call.language)}
