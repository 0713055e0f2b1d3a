"""Every field of Dakar and Rajd, against the publisher's sheets."""

import pytest

from rules.place import Place
from rules.race.events import Moved
from rules.track.events import MissedTurn, Waits
from tests.rules.table import Table, track

# field: story, where the pawn comes to rest, turns to miss
DAKAR = {
    7: ("clutch", 7, 1),
    19: ("head", 15, 0),
    28: ("dune", 28, 2),
    29: ("dune", 29, 2),
    35: ("gas", 35, 0),
    36: ("gas", 36, 0),
    40: ("rollover", 0, 0),
    53: ("gearbox", 53, 2),
    54: ("gearbox", 54, 2),
    66: ("downhill", 73, 0),
    67: ("downhill", 74, 0),
    78: ("momentum", 78, 0),
    83: ("tyre", 83, 1),
    89: ("speed-up", 94, 0),
    96: ("overheat", 96, 2),
    97: ("overheat", 97, 2),
    104: ("sand", 104, 3),
}
DAKAR_EXTRA_THROWS = (35, 36, 78)
RALLY = {
    3: ("speed-up", 14, 0),
    17: ("wrong-way", 1, 0),
    18: ("stage-prize", 22, 0),
    20: ("ball", 20, 1),
    24: ("cow", 24, 1),
    27: ("hospital", 5, 0),
    30: ("shortcut", 48, 0),
    32: ("smooth-road", 38, 0),
    42: ("puddle", 42, 1),
    46: ("tyre", 46, 1),
    55: ("verge", 55, 1),
    58: ("shortcut", 67, 0),
    64: ("cat", 53, 0),
    70: ("off-road", 10, 0),
    72: ("engine-repair", 72, 1),
}


@pytest.mark.parametrize(
    ("game", "length", "sheet", "extra_throws"),
    [("dakar", 115, DAKAR, DAKAR_EXTRA_THROWS), ("rally", 75, RALLY, ())],
)
def test_every_field_does_what_the_sheet_says(game, length, sheet, extra_throws):
    seen, expected = {}, {}
    for field in range(1, length):
        table = Table(game, throw_off=False).play(f"put 1 {field - 1}, roll 1")
        special = table.game.board.fields.get(field)
        rest = int(table.pawns[0])
        seen[field] = (special and special.story, rest, table.each("wait")[0], table.turn)
        expected[field] = (*sheet.get(field, (None, field, 0)), 1 if field in extra_throws else 2)
    assert seen == expected
    last_step = Table(game, throw_off=False).play(f"put 1 {length - 1}, roll 1")
    assert last_step.state.places == (1, 2)


def test_only_rajds_length_is_an_example():
    assert not Table("dakar").game.board.example
    assert Table("rally").game.board.example
    assert not Table("rally", board={"length": 75}).game.board.example


def test_a_wait_drops_by_one_each_time_the_turn_comes_round():
    table = Table("dakar").play("put 1 103, roll 1")
    assert table.events[-1] == Waits(1, 104, 3)
    for left in (2, 1, 0):
        table.play("roll 1")
        assert (table.events[-1], table.turn) == (MissedTurn(1, 104, left), 2)
    assert table.play("roll 1").turn == 1


def test_when_everyone_waits_the_turn_goes_round_until_someone_is_free():
    table = track({1: {"wait": 3}, 2: {"wait": 1}}).play("roll 1, roll 2")
    assert table.events[-3:] == (MissedTurn(1, 1, 2), MissedTurn(2, 2, 0), MissedTurn(1, 1, 1))
    assert (table.turn, table.each("wait")) == (2, [1, 0])


@pytest.mark.parametrize("sender", [{"move": 7}, {"goto": 9}, {"hospital": 9}])
@pytest.mark.parametrize("second", [{"wait": 1}, {"again": True}, {"restart": True}, {"move": 2}])
def test_a_field_does_not_act_on_a_pawn_that_another_field_sent(sender, second):
    table = track({2: sender, 9: second}).play("roll 2")
    assert (table.pawns[0], table.each("wait")[0], table.turn) == ("9", 0, 2)


def test_a_move_stops_at_start():
    table = track({3: {"move": -9}}).play("roll 3")
    assert table.events[-1] == Moved(1, Place(3), Place(0), -3, "move")


@pytest.mark.parametrize("field", [{"move": 99}, {"goto": 30}])
def test_a_field_can_finish_the_race_even_when_the_throw_must_be_exact(field):
    table = track({3: field}, exact_finish=True).play("roll 3")
    assert (table.pawns[0], table.state.places) == (None, (1, 2))


@pytest.mark.parametrize(
    ("field", "end", "steps", "cause"),
    [
        ({"move": 4}, 7, 4, "move"),
        ({"goto": 9}, 9, 0, "goto"),
        ({"restart": True}, 0, 0, "restart"),
        ({"hospital": 1}, 1, 0, "hospital"),
    ],
)
def test_each_displacement_is_told_in_the_order_a_hand_makes_it(field, end, steps, cause):
    assert track({3: field}).play("roll 3").events[1:] == (
        Moved(1, Place(0), Place(3), 3, "throw"),
        Moved(1, Place(3), Place(end), steps, cause),
    )


def test_put_triggers_nothing_and_bumps_nobody():
    table = Table("rally", throw_off=False).play("put 1 27, put 2 27")
    assert (table.pawns, table.turn) == (["27", "27"], 1)


def test_a_wait_goes_only_if_the_pawn_is_put_on_another_field():
    table = Table("dakar").play("put 1 103, roll 1, put 1 104")
    assert table.each("wait") == [3, 0]
    assert table.play("put 1 105").each("wait") == [0, 0]


@pytest.mark.parametrize("place", ["115", "116", "12/2"])
def test_put_refuses_the_finish_and_lanes(place):
    assert "1 to 114" in Table("dakar").refusal(f"put 1 {place}")


@pytest.mark.parametrize("action", ["lane 2", "token", "d2", "resign"])
def test_other_games_actions_are_refused(action):
    assert "not an action of dakar" in Table("dakar").refusal(action)
