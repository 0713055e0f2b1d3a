"""`boardside referee`: the rules alone, an action a line in and a JSON line out."""

import json
import re
import sys
import time
from argparse import Namespace
from random import Random
from typing import Any

from device.cli.flags import board_from, rules_from
from device.cli.lines import TOO_LONG, read_lines
from device.computer.worker import THINK_MS
from rules import Game, IllegalActionError, new_game, parse_action
from rules.actions import Action

# Loaded now, so that the first hint does not spend its time on that.
from rules.computer import lanes, mill_player, mill_reasons  # noqa: F401
from rules.computer.advice import LEVELS, hint_for_script
from rules.events import Event

_MOST_THINK_MS = 3_600_000
# A search takes a moment to notice the time, and longer to free its tables the longer it ran.
_WIND_UP_MS = 2
_SEARCH_SHARE = 0.95


class Referee:
    """One game under the rules alone: the states so far, and the answer to each line."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._states = [game.start()]

    def report(self, events: tuple[Event, ...] = ()) -> dict[str, Any]:
        state = self._game.describe(self._states[-1])
        return {"ok": True, **state, "events": [event.to_data() for event in events]}

    def answer(self, line: str) -> dict[str, Any]:
        try:
            match line.lower().split():
                case ["hint", *words]:
                    return self.report() | {"hint": str(self._hint(_think_ms(words)))}
            return self.report(self._obey(line))
        except IllegalActionError as error:
            return self.refusal(str(error))

    def refusal(self, reason: str) -> dict[str, Any]:
        return self.report() | {"ok": False, "error": reason}

    def _obey(self, line: str) -> tuple[Event, ...]:
        match line.lower().split():
            case ["undo"]:
                if len(self._states) == 1:
                    raise IllegalActionError("there is nothing to undo: no action has been taken")
                self._states.pop()
            case ["new"]:
                del self._states[1:]
            case _:
                state, events = self._game.apply(self._states[-1], parse_action(line))
                self._states.append(state)
                return events
        return ()

    def _hint(self, think_ms: int) -> Action:
        """The computer's choice, which is always an action that `answer` accepts."""
        deadline = time.monotonic() + think_ms * _SEARCH_SHARE / 1000 - _WIND_UP_MS / 1000
        game, state, seed = self._game, self._states[-1], len(self._states)
        action = hint_for_script(game, state, seed, lambda: time.monotonic() >= deadline)
        return action or Random(seed).choice(game.legal(state))


def _think_ms(words: list[str]) -> int:
    text = " ".join(words) or str(THINK_MS[LEVELS[-1]])
    if not (re.fullmatch("[0-9]{1,9}", text) and int(text) <= _MOST_THINK_MS):
        raise IllegalActionError(
            f"{text[:40]!r} is not a time to think: write hint, or hint and a whole number of "
            f"milliseconds from 0 to {_MOST_THINK_MS}, such as hint 200"
        )
    return int(text)


def execute(args: Namespace) -> int:
    players = 2 if args.players is None else args.players
    game = new_game(args.game, players=players, board=board_from(args), rules=rules_from(args))
    referee = Referee(game)
    print(json.dumps(referee.report()), flush=True)
    for raw in read_lines(sys.stdin.buffer):
        if raw is None:
            print(json.dumps(referee.refusal(TOO_LONG)), flush=True)
        # Bytes that aren't UTF-8 become marks that no action has, so the line is refused.
        elif line := raw.decode("utf-8-sig", errors="replace").strip():
            print(json.dumps(referee.answer(line)), flush=True)
    return 0
