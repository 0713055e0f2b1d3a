"""Mill players that are programs of their own: a UCI engine, or an earlier commit of ours."""

import io
import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from device.side_process import Lines
from rules.actions import Action, AgreeDraw, Move
from rules.mill.game import Mill
from rules.mill.state import MillState

PATIENCE_MS = 10_000
"""How long past its time a program may stay silent."""

_ROOT = Path(__file__).parents[2]
_ANSWERER = Path(__file__).with_name("answerer.py")


class ProgramError(Exception):
    """The message says what went wrong, and what to do."""


class _Program:
    """It ends with this process, when its input closes."""

    def __init__(self, *command: str) -> None:
        self._name = command[0]
        try:
            self._process = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise ProgramError(
                f"{self._name} won't start ({error.strerror}): give the path of a built engine"
            ) from None
        self._lines = Lines(self._process.stdout.fileno())

    def ask(self, question: str, until: str, think_ms: int = 0) -> list[list[str]]:
        """The words of each line of the answer, up to the line that has the word `until`."""
        answer: list[list[str]] = []
        try:
            self._process.stdin.write(f"{question}\n".encode())
            while not answer or until not in answer[-1]:
                if (line := self._lines.read(think_ms + PATIENCE_MS)) is None:
                    self._process.kill()
                    raise EOFError
                answer.append(line.decode(errors="replace").split())
        except (EOFError, BrokenPipeError):
            raise ProgramError(
                f"{self._name} never said `{until}` to `{question.splitlines()[-1]}`: "
                "try that by hand, to see whether it stops or hangs"
            ) from None
        return answer

    def best_action(
        self, question: str, think_ms: int, game: Mill, state: MillState, *, may_draw: bool = False
    ) -> Action:
        words = self.ask(question, "bestmove", think_ms)[-1]
        chosen, legal = words[words.index("bestmove") + 1 :][:1], game.legal(state)
        if may_draw and chosen in (["draw"], ["none"]):
            return AgreeDraw()
        for action in legal:
            if [str(action)] == chosen:
                return action
        raise ProgramError(
            f"{self._name} said `{' '.join(words)}` to `{question.splitlines()[0]}`, where the "
            f"rules allow {' '.join(map(str, legal))}: check that it is set to the same rules"
        )


@dataclass(frozen=True)
class UciEngine:
    """An engine for the `standard` game that writes actions as we do: a7, a7-d7, xa7."""

    path: str
    think_ms: int
    options: tuple[tuple[str, str], ...] = ()

    def __call__(self, game: Mill, state: MillState, played: list[Action], _: Random) -> Action:
        moves = " ".join(["moves", *map(str, played)]) if played else ""
        question = f"position startpos {moves}\ngo movetime {self.think_ms}"
        # An engine may draw a turn or two before our rules do, but not whenever it likes.
        limit = game.settings.quiet_turns
        may_draw = sum(isinstance(action, Move) for action in played[-limit:]) >= limit - 2
        program = _engine(self, os.getpid())
        return program.best_action(question, self.think_ms, game, state, may_draw=may_draw)


@cache
def _engine(engine: UciEngine, _process_id: int) -> _Program:
    program = _Program(engine.path)
    offered = [
        " ".join(words[2 : words.index("type")])
        for words in program.ask("uci", "uciok")
        if words[:2] == ["option", "name"] and "type" in words
    ]
    for name, value in engine.options:
        if name.lower() not in map(str.lower, offered):
            raise ProgramError(f"{engine.path} has no option {name}: it has {', '.join(offered)}")
        program.ask(f"setoption name {name} value {value}\nisready", "readyok")
    return program


@dataclass(frozen=True)
class EarlierPlayer:
    """The computer player of the `rules` package in that folder. Level 0 is its top one."""

    folder: str
    level: int
    think_ms: int

    def __call__(
        self, game: Mill, state: MillState, played: list[Action], chance: Random
    ) -> Action:
        question = game.to_data(), list(map(str, played)), self.level, chance.getrandbits(32)
        program = _answerer(self.folder, os.getpid(), self.level)
        return program.best_action(
            json.dumps([*question, self.think_ms]), self.think_ms, game, state
        )


@cache
def _answerer(folder: str, _process_id: int, level: int) -> _Program:
    # Without the site packages, it can't find today's `rules`.
    program = _Program(sys.executable, "-I", "-S", str(_ANSWERER), folder)
    _, *levels = program.ask("levels", "levels")[-1]
    if level and str(level) not in levels:
        raise ProgramError(f"that commit has no level {level}: choose from {' '.join(levels)}")
    return program


@contextmanager
def rules_at(commit: str) -> Iterator[str]:
    """A folder that holds that commit's `rules` package."""
    command = ["git", "-C", _ROOT, "archive", "--end-of-options", commit, "rules"]
    git = subprocess.run(command, capture_output=True)
    if git.returncode:
        raise ProgramError(
            f"git can't give {commit} ({git.stderr.decode().strip()}): name one from `git log`"
        )
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(git.stdout)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
        yield folder
