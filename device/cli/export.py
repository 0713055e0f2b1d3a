"""`boardside export`: a saved game, as a readable record or as JSON."""

import io
import json
import sqlite3
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from device.files import installed
from device.files.errors import FileError
from device.games.catalogue import comment_on, title
from device.language import language
from device.saves.database import is_damage
from device.saves.inspection import Inspection, inspect_games, salvaged
from device.saves.match import Match
from rules.catalogue import board_table

_say = language("en").say


def execute(args: Namespace) -> int:
    data_dir = installed.data_dir(args.data_dir)
    try:
        match = _load(data_dir, args.id)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        problem = f"the games can't be read ({cause}): check the folder's name and permissions"
        raise FileError(data_dir, problem) from None
    _print(json.dumps(_as_data(match)) if args.json else _as_text(match))
    return 0


def _load(data_dir: Path, game_id: int | None) -> Match:
    found = inspect_games(data_dir)
    try:
        return _pick(found, game_id)
    except FileError:
        raise
    except Exception as error:  # a garbled record can hold anything at all
        if not is_damage(error):
            raise
        return _pick(salvaged(found.path, error), game_id)


def _pick(found: Inspection, game_id: int | None) -> Match:
    with closing(found.database) as database:
        if not found.current:
            raise found.newer or FileError(
                found.path.parent,
                "no game is saved here: play one, or name the box's folder with --data-dir (the "
                f"simulator's is {installed.simulator_data_dir(None)})",
            )
        if game_id is None:
            return found.current[0]
        match = database.load(game_id)
        if match is None:
            problem = f"there is no game {game_id}: name one from 1 to {database.highest_id()}"
            raise FileError(found.path, problem)
        return match


def _print(text: str) -> None:
    """Print in the locale's encoding if that can hold the text, and else in UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        try:
            text.encode(sys.stdout.encoding)
        except UnicodeEncodeError:
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text)


def _as_data(match: Match) -> dict[str, Any]:
    game = match.game
    return {
        "id": match.number,
        "game": game.name,
        "status": match.status,
        "players": game.players,
        "colours": match.colours,
        "rules": game.to_data()["settings"],
        "board": board_table(game),
        **actions_and_state(match),
    }


def actions_and_state(match: Match) -> dict[str, Any]:
    """The actions that stand, and the state as `referee` gives it."""
    last_events = match.entries[-1].events if match.entries else ()
    events = [event.to_data() for event in last_events]
    return {
        "actions": [str(entry.action) for entry in match.entries],
        "state": {"ok": True, **match.game.describe(match.state), "events": events},
    }


def _as_text(match: Match) -> str:
    def named(player: int) -> str:
        return _say(match.seat(player).title)

    game, state = match.game, match.state
    settings = game.to_data()["settings"].items()
    lines = [
        f"Game {match.number}: {_say(title(game, match.board_key))} ({match.status})",
        "Players: " + ", ".join(f"{n} {named(n)}" for n in range(1, game.players + 1)),
        "Rules: " + " ".join(f"{name}={_flag_value(value)}" for name, value in settings),
        "",
    ]
    for number, entry in enumerate(match.entries, 1):
        lines.append(f"{number:>4}. {entry.action!s:<11} {comment_on(match, entry, _say)}")
    lines += [
        "",
        *(f"Place {rank}: {named(player)}" for rank, player in enumerate(state.places, 1)),
    ]
    if not match.over:
        lines.append(f"To move: {named(state.turn)}")
    elif state.turn is None and not state.places:
        lines.append("A draw")
    return "\n".join(lines).rstrip()


def _flag_value(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value).lower()
