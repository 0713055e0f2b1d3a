"""Format 1 becomes format 2. SQLite itself says what was in the old file."""

import filecmp
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from random import Random

import pytest

from device.players import seated
from device.saves.data_folder import DataFolder
from device.saves.game_store import GameStore
from device.saves.opening import ClosedGame, Obstacle
from rules import new_game
from tests.device.machine import card
from tests.device.machine.card import COPIES, FORMAT_1
from tests.device.machine.steps import exported
from tests.device.saves.test_released_formats import RELEASED

PAGE = 4096
SIDE_FILE = "games.format-1.sqlite3"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "format-1", tmp_path / "data")


def in_the_old_file(folder, offset=0):
    rows = card.sql(folder, "SELECT game_id, number, body FROM records")
    return {(offset + game, number): body for game, number, body in rows}


def in_the_logs(folder, copy=COPIES[0]):
    lines = "".join(path.read_text() for path in (folder / copy).glob("[1-9]*.log")).splitlines()
    parts = (line.split(" ", 3) for line in lines)
    return {(int(game), int(number)): body for _, game, number, body in parts if number != "0"}


def start_the_box(folder):
    with closing(DataFolder(folder, threaded=False)) as data:
        assert not data.writer.failing
        latest = data.games.latest()
        return data.games.take_findings(), latest and latest.number


def begin_a_game(folder):
    with closing(DataFolder(folder, threaded=False)) as data:
        return data.games.begin(new_game("mill"), "mill", seated(["white", "black"])).number


def stop_game_4(folder):
    [(last,)] = card.sql(folder, "SELECT max(number) FROM records WHERE game_id = 4")
    state = json.loads(in_the_old_file(folder)[4, last])["state"]
    stop = json.dumps({"kind": "stop", "state": state})
    card.sql(folder, "INSERT INTO records VALUES (4, ?, ?)", last + 1, stop)


def test_every_record_and_date_arrives_unchanged_and_the_old_file_is_kept(folder):
    records, dates = in_the_old_file(folder), card.sql(folder, "SELECT id, started_at FROM games")
    old = (folder / FORMAT_1).read_bytes()
    assert start_the_box(folder) == ([], 4)
    assert [in_the_logs(folder, copy) for copy in COPIES] == [records, records]
    with GameStore(folder) as store:
        assert [(n, store.log(n).head["started_at"]) for n in store.numbers] == sorted(dates)
    migrated = card.contents(folder)
    assert start_the_box(folder) == ([], 4)
    assert (card.contents(folder), migrated[FORMAT_1]) == (migrated, old)
    assert begin_a_game(folder) == 5
    assert (folder / f"{FORMAT_1}.set-aside-1").read_bytes() == old


def test_an_upgrade_that_is_rolled_back_before_any_move_loses_nothing_either_way(folder):
    start_the_box(folder)
    # The old release plays on in its own file: one more record, and one more game.
    stop_game_4(folder)
    card.sql(folder, "INSERT INTO records SELECT 5, number, body FROM records WHERE game_id = 2")
    card.sql(folder, "INSERT INTO games VALUES (5, 'rally', 'finished', '[]', '2027-01-01', 999)")
    records = in_the_old_file(folder)
    assert begin_a_game(folder) == 6
    assert records.items() < in_the_logs(folder).items()


def test_export_reads_it_alike_before_and_after_and_migrates_nothing(folder):
    old = card.contents(folder)
    before = [exported(folder, number) for number in (1, 2, 3, 4)]
    assert card.contents(folder) == old
    begin_a_game(folder)
    assert [exported(folder, number) for number in (1, 2, 3, 4)] == before


def test_a_release_of_format_1_then_finds_a_later_format(folder):
    begin_a_game(folder)
    assert card.sql(folder, "PRAGMA user_version") == [(2,)]


def unplug_with_games_only_in_the_log(folder):
    """Leave the last game's records in SQLite's write-ahead log, as a pulled plug does."""
    rows = card.sql(folder, "SELECT * FROM records WHERE game_id = 4")
    card.sql(folder, "DELETE FROM records WHERE game_id = 4")
    with closing(sqlite3.connect(folder / FORMAT_1)) as connection:
        with connection:
            connection.executemany("INSERT INTO records VALUES (?, ?, ?)", rows)
        files = card.contents(folder)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    assert (folder / f"{FORMAT_1}-wal").stat().st_size > PAGE


@pytest.mark.parametrize("with_its_index", [True, False])
def test_games_that_were_only_in_sqlites_log_arrive(folder, with_its_index):
    records = in_the_old_file(folder)
    unplug_with_games_only_in_the_log(folder)
    if not with_its_index:
        (folder / f"{FORMAT_1}-shm").unlink()
    assert start_the_box(folder) == ([], 4)
    assert in_the_logs(folder) == records


# Every step that changes the folder raises one of Python's audit events first.
DIE_AT_A_STEP = """
import os, signal, sys
from pathlib import Path
from device.players import seated
from device.saves.data_folder import DataFolder
from rules import new_game

def start_and_die(folder, steps):
    def watch(event, arguments):
        nonlocal steps
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.rename", "os.mkdir", "os.remove"):
            if not steps:
                os.kill(os.getpid(), signal.SIGKILL)
            steps -= 1
    sys.addaudithook(watch)
    data = DataFolder(folder, threaded=False)
    data.games.begin(new_game("mill"), "mill", seated(["white", "black"]))
    os._exit(0)

for line in sys.stdin:
    steps, folder = line.split(maxsplit=1)
    if not os.fork():
        start_and_die(Path(folder.strip()), int(steps))
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.mark.parametrize("downgraded", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_kill_before_any_step_loses_and_doubles_nothing(folder, tmp_path, downgraded):
    records, latest = in_the_old_file(folder), 4
    unplug_with_games_only_in_the_log(folder)
    if downgraded:
        other = shutil.copytree(RELEASED / "format-1-seats", tmp_path / "other")
        records, latest = records | in_the_old_file(other, offset=4), 5
        shutil.copyfile(other / FORMAT_1, folder / SIDE_FILE)
    command = [sys.executable, "-B", "-c", DIE_AT_A_STEP]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as killer:
        for steps in count():
            trial = shutil.copytree(folder, tmp_path / str(steps))
            os.write(killer.stdin.fileno(), f"{steps} {trial}\n".encode())
            status = int(killer.stdout.readline())
            newest = exported(trial)["id"]
            assert start_the_box(trial) == ([], newest)
            for logs in (in_the_logs(trial, copy) for copy in COPIES):
                # The new game may have been begun.
                begun = logs.pop((latest + 1, 1), None)
                assert (logs, newest) == (records, latest + bool(begun))
            if status != -signal.SIGKILL:
                break
    # Two steps for each copy of four games and the index, at the least.
    assert (status, steps > 20) == (0, True)


@pytest.mark.parametrize("name", [SIDE_FILE, FORMAT_1])
def test_games_played_on_an_older_release_meanwhile_come_after_the_others(folder, tmp_path, name):
    begin_a_game(folder)
    records = in_the_logs(folder)
    other = shutil.copytree(RELEASED / "format-1-seats", tmp_path / "other")
    shutil.copyfile(other / FORMAT_1, folder / name)
    assert [start_the_box(folder), start_the_box(folder)] == [([], 6)] * 2
    assert in_the_logs(folder) == records | in_the_old_file(other, offset=5)


def test_an_old_file_that_is_put_back_adds_only_what_differs(folder):
    with closing(DataFolder(folder, threaded=False)) as data:
        data.games.latest().throw(lambda: 1)
    begin_a_game(folder)
    records = in_the_logs(folder)
    shutil.copyfile(folder / f"{FORMAT_1}.set-aside-1", folder / FORMAT_1)
    assert (start_the_box(folder), in_the_logs(folder)) == (([], 5), records)
    # Game 4 goes on differently there, and becomes a game of its own.
    stop_game_4(folder)
    other = {(6, n): body for (game, n), body in in_the_old_file(folder).items() if game == 4}
    assert [start_the_box(folder), start_the_box(folder)] == [([], 6)] * 2
    assert in_the_logs(folder) == records | other


def test_a_file_whose_mending_was_cut_off_arrives(folder):
    records = in_the_old_file(folder)
    (folder / FORMAT_1).rename(folder / f"{FORMAT_1}.mended")
    assert (start_the_box(folder), in_the_logs(folder)) == (([], 4), records)


def test_no_flipped_bit_in_the_schema_or_an_index_changes_a_game(folder, tmp_path):
    records, content, chance = in_the_old_file(folder), (folder / FORMAT_1).read_bytes(), Random(1)
    roots = card.sql(folder, "SELECT rootpage FROM sqlite_master WHERE type = 'index'")
    pages = [1, *(root for (root,) in roots)]
    # The four bytes at 60 are the format, and a later one is left alone.
    used = [at for at, byte in enumerate(content) if byte and at // PAGE + 1 in pages and at != 63]
    for at in chance.sample(used, 60):
        shutil.copyfile(folder / FORMAT_1, tmp_path / FORMAT_1)
        card.overwrite(tmp_path / FORMAT_1, at, bytes([content[at] ^ 1 << chance.randrange(8)]))
        with GameStore(tmp_path) as store:
            logs = {game: store.log(game).bodies for game in store.numbers}
        assert {(g, n): b.decode() for g in logs for n, b in logs[g].items() if n} == records


def test_on_a_full_card_the_game_goes_on_and_the_migration_follows(sit_down, tmp_path):
    table = sit_down()
    table.close()
    shutil.copytree(RELEASED / "format-1-seats", table.data_dir, dirs_exist_ok=True)
    with card.full():
        table.restart()
        table.match.play(table.match.game.legal(table.match.state)[0])
        assert "Not saving" in table.says
    table.wait_until("Game saved", 10_000)
    assert exported(table.data_dir)["actions"] == ["roll 2", "roll 3", "roll 1"]


def change(folder, game, number, old, new):
    query = "UPDATE records SET body = replace(body, ?, ?) WHERE game_id = ? AND number = ?"
    before = in_the_old_file(folder)
    card.sql(folder, query, old, new, game, number)
    assert in_the_old_file(folder) != before


@pytest.mark.parametrize(("old", "new"), [("{", "["), ('"state"', '"stale"'), ('"kind"', '"kine"')])
def test_a_garbled_record_costs_only_itself(folder, old, new):
    change(folder, 3, 3, old, new)
    start_the_box(folder)
    assert [exported(folder, number)["damaged"] for number in (1, 2, 3, 4)] == [0, 0, 1, 0]
    assert exported(folder, 3)["actions"] == ["roll 3", "roll 2"]


def test_the_undo_of_a_garbled_throw_takes_no_sound_one(folder):
    actions = exported(folder, 4)["actions"]
    kinds = {
        n: json.loads(body)["kind"] for (g, n), body in in_the_old_file(folder).items() if g == 4
    }
    undo = max(number for number, kind in kinds.items() if kind == "undo")
    assert kinds[undo - 1] == "action"
    change(folder, 4, undo - 1, "{", "[")
    assert start_the_box(folder) == (["damaged"], 4)
    assert exported(folder, 4)["actions"] == actions


@pytest.mark.parametrize(
    ("number", "old", "new"), [(1, '"dakar"', '"ludo"'), (3, '"event":"', '"event":"goose-')]
)
def test_a_game_of_an_unknown_kind_arrives_untouched(folder, number, old, new):
    change(folder, 3, number, old, new)
    records = in_the_old_file(folder)
    assert start_the_box(folder) == ([], 4)
    assert in_the_logs(folder) == records
    with GameStore(folder) as store:
        assert store.game(3) == ClosedGame(3, Obstacle.NEWER)


def test_a_bad_page_costs_only_what_was_on_it(folder, tmp_path):
    records, content = in_the_old_file(folder), (folder / FORMAT_1).read_bytes()
    for start in range(0, len(content), PAGE):
        trial = shutil.copytree(folder, tmp_path / str(start))
        card.overwrite(trial / FORMAT_1, start, bytes(PAGE))
        start_the_box(trial)
        lost = records.items() - in_the_logs(trial).items()
        on_the_page = [body for _, body in lost if body.encode() in content[start : start + PAGE]]
        [(root,)] = card.sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'records'")
        assert len(on_the_page) == len(lost) or start == (root - 1) * PAGE


@pytest.mark.parametrize("seed", range(12))
def test_after_random_scratches_the_box_opens_and_saves(folder, seed):
    chance, path = Random(seed), folder / FORMAT_1
    for _ in range(chance.choice([1, 5, 40])):
        offset = chance.randrange(100, path.stat().st_size)
        card.overwrite(path, offset, chance.randbytes(chance.choice([1, 30, 3000])))
    scratched = path.read_bytes()
    with closing(DataFolder(folder, threaded=False)) as data:
        data.games.begin(new_game("speedway"), "speedway", seated(["red", "blue"])).throw(lambda: 3)
    assert exported(folder)["actions"] == ["roll 3"]
    assert (folder / f"{FORMAT_1}.set-aside-1").read_bytes() == scratched


def test_another_programs_database_is_set_aside(tmp_path):
    card.sql(tmp_path, "CREATE TABLE recipes (name TEXT)")
    theirs = (tmp_path / FORMAT_1).read_bytes()
    assert start_the_box(tmp_path) == (["damaged"], None)
    assert begin_a_game(tmp_path) == 1
    assert (tmp_path / f"{FORMAT_1}.set-aside-1").read_bytes() == theirs


def test_a_file_that_was_only_just_begun_is_not_damage(tmp_path):
    (tmp_path / FORMAT_1).touch()
    assert start_the_box(tmp_path) == ([], None)


START_UNDER_A_CAP = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (100_000_000, 100_000_000))
from device.saves.data_folder import DataFolder
data = DataFolder(Path(sys.argv[1]), threaded=False)
print(data.writer.failing, *data.games.take_findings())
"""


@pytest.mark.long
def test_migrating_and_mending_more_than_100_mb_fit_in_100_mb(folder):
    def start():
        command = [sys.executable, "-c", START_UNDER_A_CAP, folder]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    copy_game_2 = "INSERT INTO records SELECT ?, number, body || ? FROM records WHERE game_id = 2"
    for game in range(5, 305):
        card.sql(folder, copy_game_2, game, " " * 25_000)
    assert (folder / FORMAT_1).stat().st_size > 100_000_000
    assert start() == ["False"]
    (folder / FORMAT_1).unlink()
    for game in range(5, 305):
        card.spoil(folder, game, 3, COPIES[:1])
    assert start() == ["False", "worn"]
    assert filecmp.cmp(*(folder / copy / "5.log" for copy in COPIES), shallow=False)
    shutil.rmtree(folder)
