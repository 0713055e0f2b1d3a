"""The thinker with its real process. Tests wait for what must happen, and never time it."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import pytest

from device.computer import thinker as thinker_module
from device.computer import worker
from device.computer.thinker import Thinker
from rules import GAMES, IllegalActionError
from rules.computer.advice import JUST_THROW, LEVELS, advise
from tests.rules.table import Table, mill_table

ROOT = Path(__file__).parents[3]
PATIENCE_S = 60
AN_HOUR_MS = 3_600_000
TOP = LEVELS[-1]


def eventually(get):
    for _ in range(PATIENCE_S * 100):
        if value := get():
            return value
        threading.Event().wait(0.01)
    pytest.fail("it never happened")


@pytest.fixture
def started(monkeypatch):
    """The processes that the thinker starts."""
    processes, popen = SimpleQueue(), subprocess.Popen

    def start(*args, **options):
        processes.put(process := popen(*args, **options))
        return process

    monkeypatch.setattr(subprocess, "Popen", start)
    return processes


@pytest.fixture
def thinker(monkeypatch, started):
    # The top level then answers only when it is stopped, or has seen the game decided.
    for level in worker.THINK_MS:
        monkeypatch.setitem(worker.THINK_MS, level, AN_HOUR_MS)
    with closing(Thinker()) as thinker:
        yield thinker


def ask(thinker, table, level=TOP):
    thinker.ask(table.game, table.state, level=level, seed=5)


def answer(thinker):
    return str(eventually(thinker.poll).action)


def win_by_g4_g7():
    return mill_table("a7 d7 g4 b2", "c3 d3 f6")


def test_one_process_gives_what_advise_gives_and_each_answer_once(thinker, started, caplog):
    race = Table("speedway", 3, {"colours": {"red": ["12/1"]}}).play("put 1 10/1")
    for table in [race, *(Table(name) for name in GAMES if "mill" in name)]:
        ask(thinker, table, 3)
        expected = advise(table.game, table.state, level=3, seed=5, should_stop=lambda: False)
        assert eventually(thinker.poll) == expected
        assert thinker.poll() is None
    assert (started.qsize(), caplog.text) == (1, "")


def test_time_bounds_the_top_level(thinker, monkeypatch, caplog):
    monkeypatch.setitem(worker.THINK_MS, TOP, 20)
    ask(thinker, Table("mill"))
    assert answer(thinker) in Table("mill").legal
    assert not caplog.text


def test_the_process_is_nicer_than_the_box(thinker, started):
    ask(thinker, win_by_g4_g7())
    answer(thinker)
    niceness = os.getpriority(os.PRIO_PROCESS, started.get_nowait().pid)
    assert niceness >= min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19)


def test_nothing_is_started_where_there_is_nothing_to_choose(thinker, started):
    ask(thinker, Table("dakar"))
    assert thinker.poll().action == JUST_THROW
    assert started.empty()


def test_a_new_question_stops_the_search_and_only_it_is_answered(thinker, started):
    ask(thinker, Table("mill"))
    started.get(timeout=PATIENCE_S)
    for _ in range(20):
        ask(thinker, Table("mill-ten"))
    assert thinker.poll() is None
    ask(thinker, win_by_g4_g7())
    assert answer(thinker) == "g4-g7"
    assert started.empty()


def test_an_undo_discards_even_an_answer_that_is_ready():
    thinker = Thinker(in_process=True)
    ask(thinker, win_by_g4_g7())
    thinker.cancel()
    assert thinker.poll() is None


def test_a_blank_line_stops_a_search_and_the_end_of_input_ends_the_worker(monkeypatch):
    monkeypatch.setitem(worker.THINK_MS, TOP, AN_HOUR_MS)
    table = Table("mill")
    question = worker.question_line(table.game, table.state, TOP, 0)
    done = subprocess.run(
        [sys.executable, "-S", "-X", "importtime", "-m", "device.computer.worker"],
        input=question + worker.STOP + question,
        cwd=ROOT,
        capture_output=True,
        timeout=PATIENCE_S,
        check=True,
    )
    answers = [str(worker.read_answer(line).action) for line in done.stdout.splitlines()]
    assert [action in table.legal for action in answers] == [True, True]
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    ours = {name for name in imported if name.startswith(("device", "drivers"))}
    assert ours == {"device", "device.computer", "device.side_process"}


def test_a_process_that_dies_in_thought_is_stood_in_for_and_replaced(thinker, started, caplog):
    ask(thinker, Table("mill"))
    started.get(timeout=PATIENCE_S).kill()
    assert answer(thinker) in Table("mill").legal
    assert "plays shallowly" in caplog.text
    ask(thinker, win_by_g4_g7())
    assert answer(thinker) == "g4-g7"
    assert started.qsize() == 1


def test_a_process_that_hangs_is_ended_and_stood_in_for(thinker, started, monkeypatch, caplog):
    ask(thinker, win_by_g4_g7())
    answer(thinker)
    process = started.get_nowait()
    process.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(thinker_module, "PATIENCE_MS", -AN_HOUR_MS)
    ask(thinker, win_by_g4_g7())
    assert answer(thinker) == "g4-g7"
    assert ("no answer in time" in caplog.text, process.returncode) == (True, -signal.SIGKILL)


def test_with_no_process_to_be_had_it_still_answers(thinker, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    ask(thinker, win_by_g4_g7())
    assert answer(thinker) == "g4-g7"


def test_with_no_thread_to_be_had_it_still_answers(thinker, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    ask(thinker, win_by_g4_g7())
    assert str(thinker.poll().action) == "g4-g7"


def test_an_idle_process_is_ended_and_a_question_brings_another(thinker, started, monkeypatch):
    monkeypatch.setattr(thinker_module, "IDLE_MS", 1)
    for _ in range(2):
        ask(thinker, win_by_g4_g7())
        assert answer(thinker) == "g4-g7"
        process = started.get_nowait()
        eventually(lambda process=process: process.returncode is not None)


def test_closing_ends_a_process_in_thought(thinker, started):
    ask(thinker, Table("mill"))
    process = started.get(timeout=PATIENCE_S)
    thinker.close()
    assert (process.returncode is not None, thinker.poll()) == (True, None)


KILLED_BOX = f"""
import os, signal, threading
from device.computer import thinker, worker
from rules import new_game

worker.THINK_MS[{TOP}] = {AN_HOUR_MS}
# The thinker starts to listen once it has sent its question.
worker.Lines.read = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
game = new_game("mill")
thinker.Thinker().ask(game, game.start(), level={TOP}, seed=0)
threading.Event().wait()
"""


def test_the_process_does_not_outlive_a_box_that_is_killed():
    # It shares the box's standard error, so `run` returns only when both have gone.
    box = subprocess.run(
        [sys.executable, "-c", KILLED_BOX], cwd=ROOT, capture_output=True, timeout=PATIENCE_S
    )
    assert (box.returncode, box.stderr) == (-signal.SIGKILL, b"")


def test_in_process_it_answers_at_once_and_alike(started):
    thinker, answers = Thinker(in_process=True), []
    for _ in range(2):
        ask(thinker, Table("mill").play("a7, d2, d7"))
        answers.append(thinker.poll())
    assert [(str(a.action), a.reason) for a in answers] == [("g7", "blocks-mill")] * 2
    assert started.empty()


def test_a_bad_question_is_refused_to_the_caller(thinker):
    with pytest.raises(IllegalActionError, match="over"):
        ask(thinker, Table("mill").play("resign"))
    with pytest.raises(ValueError, match="no level 0"):
        ask(thinker, Table("mill"), level=0)


def test_importing_the_thinker_loads_no_search():
    code = "import sys, device.computer.thinker; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert [name for name in loaded if name.startswith("rules.computer.")] == [
        "rules.computer.advice"
    ]
