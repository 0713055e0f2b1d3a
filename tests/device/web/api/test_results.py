"""The results book's handlers."""

import pytest

from device.players import Seat, seated
from device.saves.database import FILE_NAME
from device.web.api import RefusalError
from rules import new_game
from tests.device.menus.test_results import play

PAIR = (Seat("red", "<b>{0}"), Seat("blue", "Jürgen"))


def test_the_tally_gives_wins_throws_and_the_fair_share(phone, table):
    play(table, PAIR, "roll 2", "roll 1", "roll 2", "roll 1", "roll 2")
    winner, loser = phone("tally")["players"]
    assert (winner["name"], winner["wins"], winner["games"]) == ("<b>{0}", 1, 1)
    assert (winner["throws"], winner["fair"]) == ([0, 3, 0, 0, 0, 0], "3 throws, fair share 0.5")
    assert (loser["wins"], loser["throws"]) == (0, [2, 0, 0, 0, 0, 0])
    table.box.data.preferences.choose("language", "pl")
    assert phone("tally")["players"][0]["fair"] == "3 rzuty, średnio po 0,5"


def test_past_games_come_a_page_at_a_time(phone, table):
    for _ in range(13):
        play(table, PAIR, "roll 6")
    page = phone("past-games")
    assert ([game["number"] for game in page["games"]], page["more"]) == ([*range(13, 1, -1)], True)
    page = phone("past-games", before=2)
    assert ([game["result"] for game in page["games"]], page["more"]) == (["<b>{0} wins"], False)


def test_a_replay_has_every_move_that_stands(phone, table):
    play(table, PAIR, "roll 2", "roll 1", "undo", "roll 3", "roll 4")
    steps = phone("replay", number=1)["steps"]
    assert [[player["wanted"] for player in step["players"]] for step in steps] == [
        [["0"], ["0"]],
        [["2"], ["0"]],
        [["2"], ["3"]],
        [[], ["3"]],
    ]
    assert "Jürgen" in steps[2]["words"]


def test_a_draw_and_an_unfinished_game_are_told_apart(phone, table):
    play(table, seated(["white", "black"]), "a7", "draw", game=new_game("mill"))
    play(table, PAIR, "roll 1")
    table.match.stop()
    assert [game["result"] for game in phone("past-games")["games"]] == ["Not finished", "A draw"]


def test_a_missing_game_and_an_unreadable_book_are_explained(phone, table, tmp_path):
    with pytest.raises(RefusalError, match="no game 7"):
        phone("replay", number=7)
    table.data_dir = tmp_path
    (tmp_path / FILE_NAME).write_text("not a database " * 100)
    with pytest.raises(RefusalError, match="restart the box"):
        phone("tally")
