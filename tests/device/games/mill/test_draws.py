"""The computer takes a draw only when it is not ahead."""

import pytest

from tests.device.games.mill.players import against_the_computer, seated, skip_to
from tests.device.table import BACK


def offer_a_draw(table):
    table.press(BACK)
    table.choose("Agree a draw", "Yes")


@pytest.mark.parametrize(
    ("position", "accepts"),
    [
        ("", True),
        ("a7 a1 d7 d2 g7 xa1 c3", True),  # White has taken a pawn
        ("a1 a7 b2 d7 c3 g7 xa1", False),  # Black has
        ("b2 d7 c3 a4 e5 a7", False),  # Black threatens g7 and a1, and White can block only one
        ("b2 a7 c3 d7", True),  # one threat can be blocked
        ("a1 a7 d1 d7 c3 g7 xc3 g1", True),  # White is about to take a pawn back
    ],
)
def test_the_computer_declines_when_it_is_ahead_and_says_so(sit_down, position, accepts):
    table = seated(sit_down)
    skip_to(table, position)
    against_the_computer(table)
    offer_a_draw(table)
    assert table.match.over == accepts
    assert ("The computer is ahead" in table.says) != accepts
    table.read_notices()
    assert table.says.startswith("A draw" if accepts else "WHITE")


def test_two_people_may_agree_a_draw_whoever_is_ahead(sit_down):
    table = seated(sit_down)
    skip_to(table, "a1 a7 b2 d7 c3 g7 xa1")
    offer_a_draw(table)
    assert table.actions[-1] == "draw"
