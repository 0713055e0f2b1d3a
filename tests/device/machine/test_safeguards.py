"""Promises whose breach no screen would show: a fair die, a safe save, a search that stops."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from device.computer.thinker import Thinker
from tests.device.machine.steps import exported, rolls
from tests.device.table import BACK, ROLL
from tests.device.waiting import PATIENCE_S, eventually

ENDLESS_RACE = 'game = "dakar"\nlength = 1000\n[fields]\n'
NO_LOCKOUT = "[buttons]\nroll_lockout_ms = 0\n"


def throw_many(table, count):
    table.press(*[ROLL] * count)
    actions = exported(table.data_dir)["actions"]
    assert len(actions) == count
    return actions


def test_the_die_gives_every_face_and_no_other(sit_down):
    # A fair die misses a face in 100 throws for one seed in ten million.
    table = sit_down("--game", "dakar", board=ENDLESS_RACE, config=NO_LOCKOUT)
    assert set(throw_many(table, 100)) == set(rolls(1, 2, 3, 4, 5, 6))


def test_two_boxes_that_are_given_no_seed_throw_differently(sit_down):
    def first_throws():
        table = sit_down("--game", "dakar", board=ENDLESS_RACE, config=NO_LOCKOUT)
        table.die = None
        table.restart(*table.flags)
        return throw_many(table, 20)

    # Fair dice agree 20 times running once in 6**20.
    assert first_throws() != first_throws()


class Card:
    """Notes what each file held when it was synced. Opening one to add to it can be held up."""

    def __init__(self):
        self.synced = []
        self.ready = threading.Event()
        self.ready.set()


@pytest.fixture
def card(monkeypatch):
    card, fsync, open_path = Card(), os.fsync, Path.open

    def noting_fsync(descriptor):
        fsync(descriptor)
        path = Path(f"/proc/self/fd/{descriptor}").resolve()
        if path.suffix == ".log":
            card.synced.append((path.parent.name, b'"roll 3"' in path.read_bytes()))

    def slow_open(path, mode="r", *arguments, **options):
        if mode.startswith("a"):
            card.ready.wait(PATIENCE_S)
        return open_path(path, mode, *arguments, **options)

    monkeypatch.setattr(os, "fsync", noting_fsync)
    monkeypatch.setattr(Path, "open", slow_open)
    yield card
    card.ready.set()


def test_a_throw_is_synced_to_the_card_in_both_copies(sit_down, card):
    sit_down("--game", "dakar").throw(3)
    assert card.synced == [("games", True), ("games-copy", True)]


def sit_down_to_throw(sit_down, *, real_die):
    """A box with its threads, silent, and one press of ROLL away from a throw."""
    table = sit_down("--game", "dakar")
    if real_die:
        table.press(BACK)
        table.choose("Settings", "Die")
    table.threaded = True
    table.restart(*table.flags)
    eventually(lambda: table.box.waits_for, "the start was never saved")
    table.read_notices()
    if real_die:
        table.press(ROLL)
    table.wait(1000)
    return table


def listen(table, duration_ms):
    """The pitches that the piezo gives in that time."""
    heard, until_ms = set(), table.now_ms + duration_ms
    while table.now_ms < until_ms:
        heard.add(table.bench.piezo.hz)
        table.wait(1)
    return heard - {0}


@pytest.mark.parametrize("real_die", [False, True], ids=["its own die", "a real die"])
def test_the_results_tune_waits_until_the_throw_is_saved(sit_down, card, real_die):
    table = sit_down_to_throw(sit_down, real_die=real_die)
    card.ready.clear()
    table.bench.buttons[ROLL].tap(table.now_ms + 1, 60)
    # The box's die may rattle while it tumbles, for half a second: that tells nothing.
    rattle = set() if real_die else listen(table, 500)
    # Well short of the time after which the box gives a card up and plays on.
    assert listen(table, 1500) == set()
    assert exported(table.data_dir)["actions"] == []

    card.ready.set()
    eventually(lambda: exported(table.data_dir)["actions"], "the throw was never saved")
    table.wait_until(lambda: table.bench.piezo.hz)
    assert listen(table, 150) - rattle


@pytest.fixture
def told_to_the_search(monkeypatch, tmp_path):
    """The lines sent to the search's process. A stand-in takes its place, and never answers."""
    path, popen, init = tmp_path / "told", subprocess.Popen, Thinker.__init__
    path.touch()
    note = "import sys\nwith open(sys.argv[1], 'wb', 0) as file: file.writelines(sys.stdin.buffer)"
    stand_in = [sys.executable, "-S", "-c", note, path]
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: popen(stand_in, **options))
    # A table has no threads, and its thinker would answer at once.
    monkeypatch.setattr(Thinker, "__init__", lambda thinker, **_: init(thinker, in_process=False))
    return lambda: path.read_bytes().splitlines()


@pytest.mark.parametrize("way_out", [["Undo"], ["End the game", "Yes"]], ids=" ".join)
def test_the_computer_stops_thinking_when_its_turn_is_gone(sit_down, told_to_the_search, way_out):
    table = sit_down("--game", "mill", "--rule", "first=1")
    table.press(BACK)
    table.choose("Who plays?", "BLACK", "Computer")
    table.press(ROLL)
    eventually(told_to_the_search, "no search began")
    table.press(BACK)
    table.choose(*way_out)
    # A blank line is the order to stop.
    eventually(lambda: told_to_the_search()[1:] == [b""], "the search goes on")


def test_the_search_stops_when_a_hint_is_not_waited_for(sit_down, told_to_the_search):
    table = sit_down("--game", "mill", "--rule", "first=1")
    table.press(BACK)
    table.choose("Hint")
    eventually(told_to_the_search, "no search began")
    table.press(BACK)
    eventually(lambda: told_to_the_search()[1:] == [b""], "the search goes on")
