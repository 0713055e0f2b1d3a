"""Penalties are shown large, the strip gives nothing away, and every extra throw is explained."""

import pytest

from device.art.font import FIGURES
from device.art.pictures import picture
from device.screens import Cell
from tests.device.games.race.steps import PLAIN, stand, turn

RALLY = ("--game", "rally", "--rule", "throw_off=false")
AGAIN = "length = 90\n[fields]\n6 = { again = true }\n8 = { wait = 1 }\n9 = { restart = true }"


def shows(table, bitmap):
    glass, (width, height) = table.bench.oled.image(), bitmap.size
    corners = ((x, y) for y in range(65 - height) for x in range(129 - width))
    wanted = bitmap.tobytes()
    return any(glass.crop((x, y, x + width, y + height)).tobytes() == wanted for x, y in corners)


@pytest.mark.parametrize(
    ("flags", "board", "start", "throws", "words", "drawing", "figure"),
    [
        (("--game", "dakar"), None, "103", [1], "Miss 3 turns", "hourglass", "3"),
        (("--game", "dakar"), None, "27", [1, 1], "You miss this turn", "hourglass", "2→1"),
        (RALLY, None, "0", [3], "Not yet!", "key", "6"),
        (RALLY, None, "26", [1, 3, 3], "Still in hospital", "hospital", "6"),
        (RALLY, None, "73", [5], "Too many pips!", "flag", "2"),
        (("--game", "speedway"), PLAIN + "red = [2]", "47/1", [2], "Give back", "token-lost", "−1"),
        (
            ("--game", "speedway", "--rule", "tokens=claim"),
            PLAIN,
            "47/1",
            [2, 1],
            "Token lost",
            "token-lost",
            "−1",
        ),
    ],
)
def test_a_penalty_shows_whose_it_is_its_picture_and_a_large_figure(
    sit_down, flags, board, start, throws, words, drawing, figure
):
    table = sit_down(*flags, board=board)
    stand(table, start)
    for pips in throws[:-1]:
        turn(table, pips)
    table.throw(throws[-1])
    table.wait_until(words)
    assert shows(table, picture("player-red"))
    assert shows(table, picture(drawing))
    assert shows(table, FIGURES.render(figure))


def test_the_strip_shows_a_wait_only_once_its_story_has_been_told(sit_down):
    table = sit_down("--game", "dakar")
    stand(table, "27")
    table.throw(1)
    table.wait_until("A dune!")
    assert table.screen.footer[0] == Cell("♥", "", "28", to_move=True)
    table.wait_until("Miss 2 turns")
    assert table.screen.footer[0] == Cell("♥", "hourglass", "2", to_move=True)


def test_the_strip_counts_another_players_wait_down_only_when_that_is_told(sit_down):
    table = sit_down("--game", "dakar")
    stand(table, "103", "27")
    turn(table, 1)
    table.throw(1)
    table.wait_until("Miss 2 turns")
    assert [cell.figure for cell in table.screen.footer] == ["3", "2"]
    table.wait_until("3→2")
    assert [cell.figure for cell in table.screen.footer] == ["2", "2"]


def test_the_strip_keeps_the_tokens_until_an_accident_has_been_told(sit_down):
    table = sit_down("--game", "speedway", board=PLAIN + "red = [2]")
    stand(table, "47/1")
    table.throw(2)
    table.wait_until("Accident!")
    assert table.screen.footer[0].figure == "1"
    table.wait_until("Give back")
    assert table.screen.footer[0].figure == ""


def test_two_stacked_extra_throws_are_counted_and_the_second_is_explained(sit_down):
    table = sit_down("--game", "dakar", board=AGAIN)
    assert turn(table, 6)[-1] == "And a six too! | 2 | RED"
    assert turn(table, 1)[-1] == "One throw is left | 1 | RED"
    assert turn(table, 4)[-1].startswith("Move 4 fields")
    assert table.says.startswith("BLUE")


@pytest.mark.parametrize("pips", [2, 3], ids=["a wait", "a restart"])
def test_a_stacked_throw_that_is_lost_is_not_promised(sit_down, pips):
    table = sit_down("--game", "dakar", board=AGAIN)
    turn(table, 6)
    assert "left" not in " ".join(turn(table, pips))


def test_a_familys_field_with_a_picture_and_no_text_shows_its_picture(sit_down):
    table = sit_down("--game", "dakar", board='[fields]\n3 = { move = 2, picture = "cow" }')
    table.throw(3)
    table.wait_until("Onwards!")
    assert shows(table, picture("cow"))
