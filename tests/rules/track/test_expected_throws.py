"""How many throws a lone pawn needs, against sums done on paper and the separate model."""

from math import inf

import numpy as np
import pytest

from rules import new_game
from rules.track.board import Special, TrackBoard
from rules.track.settings import TrackSettings
from rules.track.survey import expected_throws
from tests.rules.table import track
from tests.rules.track import model
from tests.rules.track.random_boards import random_track


def throws_of(game):
    return expected_throws(game.board, game.settings)


@pytest.mark.parametrize(
    ("length", "fields", "rules", "throws"),
    [
        pytest.param(2, {}, {}, 1 + 1 / 6, id="only a 1 needs a second throw"),
        pytest.param(6, {}, {}, (7 / 6) ** 5, id="each field further back costs a sixth more"),
        pytest.param(6, {}, {"exact_finish": True}, 6, id="one exact throw from anywhere"),
        pytest.param(6, {}, {"bounce": True}, 6, id="one throw from anywhere does not bounce"),
        pytest.param(2, {}, {"entry": [1]}, 6 + 1, id="six tries to enter, and one more"),
        pytest.param(2, {1: {"restart": True}}, {}, 6 / 5, id="five throws in six finish"),
        pytest.param(3, {1: {"hospital": 2}}, {"entry": [1]}, 6 + 6, id="entering twice"),
        pytest.param(2, {1: {"wait": 9}}, {}, 7 / 6, id="a missed turn is no throw"),
        pytest.param(2, {1: {"hold": True}}, {}, 7 / 6, id="a hold lets go at once"),
        pytest.param(2, {1: {"again": True}}, {}, 7 / 6, id="an extra throw is a throw"),
        pytest.param(2, {1: {"repeat": True}}, {}, 1, id="a goose carries a 1 home"),
        pytest.param(4, {}, {"dice": 2}, 1 + 3 / 36, id="a 2 falls one way and a 3 two ways"),
        pytest.param(4, {}, {"dice": 2, "openings": {"1 2": 4}}, 1 + 1 / 36, id="an opening"),
        pytest.param(3, {1: {"move": 1}, 2: {"move": 1}}, {}, 7 / 6, id="two moves, no chain"),
        pytest.param(3, {1: {"move": 1}, 2: {"move": 1}}, {"chain": True}, 1, id="chained"),
    ],
)
def test_a_tiny_board(length, fields, rules, throws):
    assert throws_of(track(fields, length=length, **rules).game) == pytest.approx(throws)


def test_a_board_that_takes_a_hundred_sixes_in_a_row():
    fields = {field: {"restart": True} for field in range(1, 600) if field % 6}
    throws = sum(6**run for run in range(1, 101))
    assert throws_of(track(fields, length=600).game) == pytest.approx(float(throws))


@pytest.mark.parametrize("sent_to", [0, 10], ids=["every pawn", "some pawns"])
def test_a_board_that_traps_a_pawn_takes_for_ever(sent_to):
    wall = dict.fromkeys(range(11, 17), Special("goto", sent_to))
    ladder = {2: Special("goto", 19)} if sent_to else {}
    assert expected_throws(TrackBoard(20, wall | ladder), TrackSettings()) == inf


def solved(modelled):
    """Each spot takes one throw more than the mean of the spots that it leads to."""
    onward = modelled.outcomes()
    row = {spot: number for number, spot in enumerate(onward)}
    equations = np.eye(len(row))
    for spot, ends in onward.items():
        for end in filter(None, ends):
            equations[row[spot], row[end]] -= 1 / len(ends)
    return np.linalg.solve(equations, np.ones(len(row)))[row[0, False]]


def test_the_goose():
    geese = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
    fields = {field: {"repeat": True} for field in geese}
    fields |= {6: {"goto": 12}, 42: {"goto": 30}, 58: {"goto": 0}}
    openings = {"3 6": 26, "4 5": 53}
    goose = model.Track(63, fields, dice=2, bounce=True, chain=True, openings=openings)
    assert throws_of(new_game("goose")) == pytest.approx(solved(goose))


def test_random_boards():
    for seed in range(80):
        board, game = random_track(seed)
        assert throws_of(game) == pytest.approx(solved(model.track_of(board))), board
