"""Single flipped bits in a folder of several games. What was played says what must come back."""

import shutil
import threading
from contextlib import closing
from random import Random

import pytest

from device.players import seated
from device.saves.data_folder import DataFolder
from device.saves.game_store import GameStore
from device.saves.match import Match
from device.saves.results import past_games, tally
from rules import new_game
from tests.device.machine import card
from tests.device.machine.card import COPIES
from tests.device.waiting import eventually

FLIPS = [40, pytest.param(400, marks=pytest.mark.long)]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder of three games that are over and an unfinished fourth, and their matches."""
    folder, chance, matches = tmp_path_factory.mktemp("sound"), Random(1), {}
    with closing(DataFolder(folder, threaded=False)) as data:
        for name in ("rally", "mill", "dakar", "speedway"):
            match = data.games.begin(new_game(name), name, seated(["red", "blue"]))
            while not match.over and match.record_count < 40:
                if match.entries and chance.random() < 0.15:
                    match.undo()
                else:
                    match.play(chance.choice(match.game.legal(match.state)))
            if name != "speedway":
                match.stop()
            matches[match.number] = match
    return folder, matches


def facts(match):
    return match.game, match.seats, match.entries, match.state, match.status, match.damaged


def flipped(played, tmp_path, count, copies_each):
    """Each folder with a bit flipped, anywhere in that many copies of a file, and its game."""
    sound, chance = played[0], Random(count)
    names = sorted(path.name for path in (sound / COPIES[0]).iterdir())
    sizes = [(sound / COPIES[0] / name).stat().st_size for name in names]
    for _ in range(count):
        folder = shutil.copytree(sound, tmp_path / "data")
        [(name, size)] = chance.choices(list(zip(names, sizes, strict=True)), sizes)
        at, bit = chance.randrange(size), 1 << chance.randrange(8)
        for copy in chance.sample(COPIES, copies_each):
            path = folder / copy / name
            card.overwrite(path, at, bytes([path.read_bytes()[at] ^ bit]))
        yield folder, name.removesuffix(".log")
        shutil.rmtree(folder)


def games_in(folder):
    with GameStore(folder) as store:
        return {number: store.game(number) for number in store.numbers}


def start_the_box(folder):
    with closing(DataFolder(folder, threaded=False)) as data:
        assert not data.writer.failing
        return data.games.take_findings()


@pytest.mark.parametrize("count", FLIPS)
def test_a_flipped_bit_changes_nothing(played, tmp_path, count):
    expected, book = {n: facts(match) for n, match in played[1].items()}, tally(played[0])
    for folder, _ in flipped(played, tmp_path, count, copies_each=1):
        assert {n: facts(match) for n, match in games_in(folder).items()} == expected
        assert tally(folder) == book
        assert start_the_box(folder) in ([], ["worn"])
        for number in expected:
            first, second = (folder / copy / f"{number}.log" for copy in COPIES)
            assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("count", FLIPS)
def test_the_same_bit_flipped_in_both_copies_is_told_and_harms_one_game(played, tmp_path, count):
    for folder, name in flipped(played, tmp_path, count, copies_each=2):
        findings = start_the_box(folder)
        for number, game in games_in(folder).items():
            truth = played[1][number]
            if isinstance(game, Match) and facts(game) == facts(truth):
                continue
            assert (str(number), bool(findings)) == (name, True)
            if isinstance(game, Match):
                assert game.damaged
                assert len([e for e in truth.entries if e.state not in states_of(game)]) <= 1
        assert [game.number for game in past_games(folder)][-3:] == [3, 2, 1]
        assert any(any(each.throws) for each in tally(folder))


def states_of(match):
    return [entry.state for entry in match.entries]


def test_a_block_of_another_games_file_is_not_taken_for_this_games(played, tmp_path):
    folder = shutil.copytree(played[0], tmp_path / "data")
    shutil.copyfile(folder / COPIES[0] / "3.log", folder / COPIES[0] / "1.log")
    assert facts(games_in(folder)[1]) == facts(played[1][1])


def test_the_checking_thread_mends_old_games(played, tmp_path, monkeypatch):
    folder = shutil.copytree(played[0], tmp_path / "data")
    card.spoil(folder, 3, 7, COPIES[:1])
    monkeypatch.setattr("device.saves.background_check._DELAY_S", 0)
    with closing(DataFolder(folder)) as data:
        eventually(data.games.take_findings, "the old game was never checked")
    assert card.contents(played[0]).items() < card.contents(folder).items()


def test_switching_off_breaks_a_check_off(played, tmp_path):
    folder, threads = shutil.copytree(played[0], tmp_path / "data"), threading.active_count()
    card.spoil(folder, 3, 7, COPIES[:1])
    before = card.contents(folder)
    DataFolder(folder).close()
    assert (card.contents(folder), threading.active_count()) == (before, threads)
