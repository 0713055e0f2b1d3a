"""The results book's handlers."""

import pytest

from device.players import Seat, seated
from device.web.api import RefusalError
from rules import new_game
from tests.device.machine import card
from tests.device.machine.steps import exported
from tests.device.menus.test_results import play

PAIR = (Seat("red", "<b>{0}"), Seat("blue", "Jürgen"))


def test_the_tally_gives_wins_throws_and_the_fair_share(phone, table):
    play(table, PAIR, "roll 2", "roll 1", "roll 2", "roll 1", "roll 2")
    winner, loser = phone("tally")["players"]
    assert (winner["name"], winner["wins"], winner["games"]) == ("<b>{0}", 1, 1)
    assert winner["throws"] == [0, 3, 0, 0, 0, 0]
    assert winner["fair"] == "3 throws of a die; an even share is 0.5 for each face"
    assert (loser["wins"], loser["throws"]) == (0, [2, 0, 0, 0, 0, 0])
    table.box.data.preferences.choose("language", "pl")
    fair = phone("tally")["players"][0]["fair"]
    assert fair == "3 rzuty kostką; po równo byłoby 0,5 na każdą ściankę"


def test_two_dice_are_both_in_the_replay_and_each_counts_in_the_tally(phone, table):
    to_the_well, to_prison = ("roll 6 3", "roll 1 1", "roll 2 3"), ("put 2 50", "roll 1 1")
    play(table, PAIR, *to_the_well, *to_prison, game=new_game("goose"))
    red, blue = sorted(phone("tally")["players"], key=lambda each: each["name"])
    assert (red["throws"], blue["throws"]) == ([0, 1, 2, 0, 0, 1], [4, 0, 0, 0, 0, 0])
    assert blue["fair"] == "4 throws of a die; an even share is 0.7 for each face"
    replay = phone("replay", number=1)
    assert replay["result"] == "A draw. All the pawns are stuck, so nobody wins."
    assert "3 and 6 · START → 26" in replay["steps"][1]["words"]
    assert [step["players"][0]["penalty"] for step in replay["steps"][2:]] == [
        None,
        *["The well! Waits for help"] * 2,
        "The well! No help came",
    ]


def test_past_games_come_a_page_at_a_time(phone, table):
    for _ in range(13):
        play(table, PAIR, "roll 6")
    page = phone("past-games")
    assert ([game["number"] for game in page["games"]], page["more"]) == ([*range(13, 1, -1)], True)
    page = phone("past-games", before=2)
    assert [game["result"] for game in page["games"]] == ["<b>{0} wins! First to reach the finish."]
    assert not page["more"]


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
    results = [game["result"] for game in phone("past-games")["games"]]
    assert results == ["Not finished", "A draw. Both players agreed to it."]


def test_a_missing_game_and_an_unreadable_book_are_explained(phone, table):
    play(table, PAIR, "roll 6")
    with pytest.raises(RefusalError, match="no game 7"):
        phone("replay", number=7)
    table.box.data.preferences.choose("language", "pl")
    with card.unreadable(table.data_dir), pytest.raises(RefusalError) as refusal:
        phone("tally")
    assert str(refusal.value).endswith("sprawdź kartę pamięci.")


def test_damaged_and_newer_games_say_so_and_hide_no_other(phone, table):
    for _ in range(6):
        play(table, PAIR, "roll 2", "roll 1", "roll 4")
    card.spoil(table.data_dir, 2, 3)
    card.spoil(table.data_dir, 3, 4)
    card.spoil(table.data_dir, 4, 1)
    card.rewrite(table.data_dir, 5, '"dakar"', '"ludo"')
    games = {game["number"]: game for game in phone("past-games")["games"]}
    assert [(games[n]["result"].split("!")[0], games[n]["damaged"]) for n in (1, 2, 3, 6)] == [
        ("<b>{0} wins", False),
        ("<b>{0} wins", True),
        ("No ending", True),
        ("<b>{0} wins", False),
    ]
    for number, why in ((4, "lost its beginning"), (5, "A later release")):
        assert why in games[number]["result"]
        with pytest.raises(RefusalError, match=why):
            phone("replay", number=number)
    assert len(phone("replay", number=2)["steps"]) == 3
    winner, loser = phone("tally")["players"]
    assert (winner["wins"], winner["throws"]) == (3, [0, 4, 0, 3, 0, 0])
    assert (loser["games"], loser["throws"]) == (3, [3, 0, 0, 0, 0, 0])


def test_a_renamed_player_is_one_person_in_the_book_and_the_export(phone, table):
    phone("name-change", new="Ola")
    play(table, (Seat("red", "Ola"), Seat("blue")), "roll 6")
    phone("name-change", old="Ola", new="Olka")
    play(table, (table.match.seat(1), Seat("blue")), "roll 6")
    phone("name-change", new="Ola")
    new_ola = table.box.data.preferences.with_name(Seat("red"), "Ola")
    play(table, (new_ola, Seat("blue")), "roll 6")
    players = phone("tally")["players"]
    assert [(each["name"], each["wins"], sum(each["throws"])) for each in players[:2]] == [
        ("Olka", 2, 2),
        ("Ola", 1, 1),
    ]
    names = [game["players"][0]["name"] for game in phone("past-games")["games"]]
    assert names == ["Ola", "Olka", "Olka"]
    assert "Olka" in phone("replay", number=1)["steps"][1]["words"]
    assert exported(table.data_dir, 1)["seats"][0]["name"] == "Olka"
