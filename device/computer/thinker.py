"""Asks for advice without holding up the box: a thread supervises the process that searches."""

import logging
import subprocess
import time
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from device.background import Background
from device.computer.worker import STOP, THINK_MS, question_line, read_answer
from device.side_process import Lines, start_side_process
from rules import Game
from rules.computer.advice import Advice, advise, check_question, takes_thought

IDLE_MS = 180_000
"""An unused process is ended after this long, to give its memory back."""
PATIENCE_MS = 15_000
"""How long past its time a process may stay silent. A Pi Zero takes seconds to start one."""

_POLL_MS = 20
_IN_PROCESS_DEPTH = 2
_FALLBACK_MS = 200

log = logging.getLogger(__name__)


@dataclass
class _Question:
    game: Game[Any]
    state: Any
    level: int
    seed: int
    withdrawn: bool = False
    answer: Advice | None = None

    def answer_here(self, think_ms: float = float("inf")) -> None:
        deadline = time.monotonic() + think_ms / 1000
        self.answer = advise(
            self.game,
            self.state,
            level=self.level,
            seed=self.seed,
            should_stop=lambda: time.monotonic() >= deadline,
            max_depth=_IN_PROCESS_DEPTH,
        )


class Thinker:
    """Gets the computer's advice without blocking. Use it from one thread."""

    def __init__(self, *, in_process: bool = False) -> None:
        self._in_process = in_process  # then `ask` answers at once, shallowly and repeatably
        self._latest: _Question | None = None
        self._questions: SimpleQueue[_Question | None] = SimpleQueue()
        self._answering: Future[None] | None = None

    def ask(self, game: Game[Any], state: Any, *, level: int, seed: int) -> None:
        """Ask for advice, replacing any earlier question. Raises as `check_question` does."""
        self.cancel()
        check_question(state, level)
        question = self._latest = _Question(game, state, level, seed)
        if self._in_process or not takes_thought(game, state):
            question.answer_here()
        elif self._start_thread():
            self._questions.put(question)
        else:
            question.answer_here(_FALLBACK_MS)

    def poll(self) -> Advice | None:
        """The answer to the latest question, given once. Never blocks."""
        if self._latest is None or self._latest.answer is None:
            return None
        answer, self._latest = self._latest.answer, None
        return answer

    def cancel(self) -> None:
        if self._latest:
            self._latest.withdrawn = True
        self._latest = None

    def close(self) -> None:
        """End the process and the thread. A later `ask` starts them again."""
        self.cancel()
        if self._answering:
            self._questions.put(None)
            self._answering.result()
            self._answering = None

    def _start_thread(self) -> bool:
        if self._answering is None:
            try:
                self._answering = Background("thinker").run(
                    partial(_answer_questions, self._questions)
                )
            except RuntimeError as error:
                log.warning("the computer player has no thread, and plays shallowly: %s", error)
                return False
        return True


def _answer_questions(questions: SimpleQueue[_Question | None]) -> None:
    worker = _Worker()
    while True:
        try:
            question = questions.get(timeout=IDLE_MS / 1000 if worker.is_running() else None)
        except Empty:
            worker.end()
            continue
        if question is None:
            worker.end()
            return
        if not question.withdrawn:
            try:
                worker.answer(question)
            except (OSError, EOFError, ValueError) as error:
                log.warning("the computer player's process failed; it plays shallowly: %s", error)
                worker.end()
                question.answer_here(_FALLBACK_MS)


class _Worker:
    """The box's end of the process, which is started when there is a question for it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: Lines | None = None
        self._answers_owed = 0

    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def answer(self, question: _Question) -> None:
        """Send the question, and wait until it has its answer or is withdrawn."""
        if not self.is_running():
            self._start()
        assert self._answers is not None
        self._send(question_line(question.game, question.state, question.level, question.seed))
        self._answers_owed += 1
        deadline = time.monotonic() + (THINK_MS[question.level] + PATIENCE_MS) / 1000
        while not question.withdrawn:
            if line := self._answers.read(_POLL_MS):
                # Withdrawn questions are answered too, in order.
                self._answers_owed -= 1
                if not self._answers_owed:
                    question.answer = read_answer(line)
                    return
            elif time.monotonic() > deadline:
                raise TimeoutError("it gave no answer in time")
        self._send(STOP)

    def end(self) -> None:
        if self._process:
            # It keeps nothing, and leaving the block closes the pipes and reaps it.
            with self._process:
                self._process.kill()
        self._process, self._answers, self._answers_owed = None, None, 0

    def _send(self, line: bytes) -> None:
        assert self._process is not None
        assert self._process.stdin is not None
        self._process.stdin.write(line)

    def _start(self) -> None:
        self.end()
        self._process = start_side_process("-S", "-m", "device.computer.worker")  # no site packages
        assert self._process.stdout is not None
        self._answers = Lines(self._process.stdout.fileno())
