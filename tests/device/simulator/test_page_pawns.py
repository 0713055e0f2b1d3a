"""Pawns on the simulated table. Reeds are numbered in each board's natural order."""

from dataclasses import replace

import pytest

from device.simulator.page_pawns import PagePawns
from rules.catalogue import new_game
from rules.place import Place
from rules.speedway.board import Colour
from tests.device.simulator.views import view_of

SPEEDWAY, DAKAR, MILL = (new_game(name) for name in ("speedway", "dakar", "mill"))
ANNA, BEN = 1, 2


class Evening:
    def __init__(self, game, reeds=192):
        self.reeds = reeds
        self.table = PagePawns()
        self.now_ms = 0
        self.box_shows(view_of(game))

    def box_shows(self, view):
        self.view = view
        self.table.step(view, self.now_ms)

    def wait(self, ms=1000):
        self.now_ms += ms
        self.table.step(self.view, self.now_ms)

    def play(self, *actions):
        """The box shows the game after these actions from its start."""
        self.box_shows(view_of(self.view.position.game, *actions))
        self.wait()

    def drag(self, pawn, spot):
        self.table.lift(ANNA, pawn)
        self.table.drop(pawn, spot)

    @property
    def closed(self):
        return self.table.closed_reeds(self.reeds)

    def spots(self):
        return {pawn.id: pawn.spot for pawn in self.table.pawns if pawn.spot}


@pytest.fixture
def race():
    return Evening(SPEEDWAY)


def test_pawns_begin_on_their_starts(race):
    assert race.closed == {188, 189}


def test_a_pawn_moves_by_itself_shortly_after_the_box_asks(race):
    race.box_shows(view_of(SPEEDWAY, "roll 4"))
    race.wait(50)
    assert race.closed == {188, 189}
    race.wait(450)
    assert race.closed == {12, 189}


def test_a_lifted_pawn_opens_its_reed_and_closes_the_one_it_is_put_on(race):
    race.table.lift(ANNA, "2-1")
    assert race.closed == {188}
    race.table.drop("2-1", "12/2")
    assert race.closed == {188, 45}


def test_a_shared_reed_stays_closed_until_both_pawns_are_gone(race):
    race.drag("2-1", "0/1")
    race.drag("1-1", None)
    assert race.closed == {188}
    race.drag("2-1", None)
    assert race.closed == set()


def test_a_dragged_pawn_stays_until_the_box_wants_it_somewhere_new(race):
    race.drag("2-1", "30/3")
    race.play("roll 4")
    assert race.spots() == {"1-1": "4/1", "2-1": "30/3"}
    race.wait(10_000)
    assert race.spots() == {"1-1": "4/1", "2-1": "30/3"}
    race.play("roll 4", "roll 2")
    assert race.spots() == {"1-1": "4/1", "2-1": "2/2"}


def test_with_the_switch_off_pawns_wait_until_it_is_turned_on(race):
    race.box_shows(view_of(SPEEDWAY, "roll 4"))
    race.table.set_self_moving(False)
    race.play("roll 4", "roll 2")
    assert race.spots() == {"1-1": "0/1", "2-1": "0/2"}
    race.table.set_self_moving(True)
    race.wait()
    assert race.spots() == {"1-1": "4/1", "2-1": "2/2"}


def test_a_pawn_is_not_snatched_from_a_hand(race):
    race.table.lift(ANNA, "1-1")
    race.play("roll 4")
    assert race.closed == {189}


def test_a_viewer_who_leaves_puts_back_only_their_own_pawn(race):
    race.table.lift(ANNA, "1-1")
    race.table.lift(BEN, "2-1")
    race.table.let_go(BEN)
    assert race.closed == {189}


def test_a_page_that_is_a_board_behind_changes_nothing(race):
    race.drag("1-9", "4/1")
    race.drag("1-1", "d7")
    assert race.closed == {188, 189}


def test_a_finished_pawn_leaves_the_board():
    evening = Evening(new_game("dakar", players=3, board={"length": 10, "fields": {}}))
    evening.play("put 1 9", "roll 2", "roll 3")
    assert evening.spots() == {"2-1": "3", "3-1": "0"}


def test_a_single_track_has_no_reed_at_start_or_beyond_the_last_sensor():
    evening = Evening(DAKAR, reeds=24)
    assert evening.closed == set()
    evening.drag("1-1", "24")
    evening.drag("2-1", "25")
    assert evening.closed == {23}
    evening.drag("1-1", "0")
    assert (evening.spots(), evening.closed) == ({"1-1": "0", "2-1": "25"}, set())


def test_new_players_or_a_new_board_lay_the_pawns_out_afresh(race):
    race.table.set_self_moving(False)
    race.drag("1-1", "30/3")
    race.box_shows(view_of(new_game("speedway", players=3)))
    assert race.closed == {188, 189, 190}
    race.box_shows(view_of(new_game("mill-cross")))
    assert race.closed == {1, 7, 16, 22, 10, 13, 4, 19, 9, 11, 12, 14}


def test_learning_a_colour_is_no_new_board(race):
    race.drag("1-1", "30/3")
    board = SPEEDWAY.board.with_colour(Place(2, 2), Colour.RED)
    race.box_shows(view_of(replace(SPEEDWAY, board=board)))
    race.wait()
    assert race.spots()["1-1"] == "30/3"


def test_a_mill_move_slides_that_pawn_and_leaves_the_hand_alone():
    evening = Evening(new_game("mill-lasker"))
    evening.play("a7", "g1")
    evening.play("a7", "g1", "a7-d7")
    assert evening.spots() == {"1-1": "d7", "2-1": "g1"}
    assert len(evening.table.pawns) == 20


def test_a_captured_pawn_is_the_last_to_be_fetched_again():
    evening = Evening(MILL)
    opening = ("a7", "a1", "d7", "d1", "g7")
    evening.play(*opening)
    captured = next(pawn for pawn in evening.table.pawns if pawn.spot == "a1")
    evening.play(*opening, "xa1")
    evening.play(*opening, "xa1", "a1")
    assert evening.closed == {0, 1, 2, 21, 22}
    assert (evening.table.pawns[-1], captured.spot) == (captured, None)


def test_a_quick_reply_is_not_swept_away_when_the_box_takes_in_the_move_before():
    evening = Evening(MILL)
    evening.drag("1-5", "a7")
    evening.drag("2-5", "g1")
    evening.play("a7")
    assert evening.spots() == {"1-5": "a7", "2-5": "g1"}
