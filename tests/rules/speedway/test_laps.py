"""Żużel's laps, tokens and places."""

import pytest

from rules.speedway.events import Accident, TokenForfeited
from tests.rules.table import Table

LAP = "put 1 47/1, roll 1"
PASS = "put 2 20/2, roll 1"


def race(colours=None, players=2, **rules):
    return Table("speedway", players, {"colours": colours or {}}, **rules)


def score(table):
    """Player 1's laps and tokens."""
    return table.each("laps")[0], table.each("tokens")[0]


def test_a_lap_ends_on_passing_47_not_on_reaching_it():
    table = race().play("put 1 44/1, roll 3")
    assert (table.pawns[0], score(table)) == ("47/1", (0, 0))
    table.play("roll 1, roll 1")
    assert (table.pawns[0], score(table)) == ("1/1", (1, 1))


def test_green_carries_a_pawn_over_the_line():
    table = race({"green": [45]}).play("put 1 44/1, roll 1")
    assert (table.pawns[0], score(table)) == ("3/1", (1, 1))


@pytest.mark.parametrize(("rules", "laps"), [({}, 3), ({"laps": 1}, 1), ({"laps": 9}, 9)])
def test_the_race_takes_47_fields_a_lap_and_one_more(rules, laps):
    table = race(**rules)
    for _ in range(47 * laps):
        table.play("roll 1, roll 1")
    assert table.pawns == ["47/1", "47/2"]
    table.play("roll 1")
    assert (table.turn, table.state.places, score(table)) == (None, (1, 2), (laps, laps))


@pytest.mark.parametrize("colour", ["red", "yellow", "violet", "blue"])
def test_nothing_beyond_the_finish_counts(colour):
    table = race({colour: [2]}, players=3, laps=1).play("put 1 46/1, put 2 2/1, roll 3")
    assert (table.pawns, table.state.places, table.turn) == ([None, "2/1", "0/3"], (1,), 2)


def test_green_can_finish_the_race():
    assert race({"green": [43]}, laps=1).play("put 1 42/1, roll 1").state.places == (1, 2)


def test_an_accident_returns_every_token_and_the_race_begins_anew():
    table = race({"red": [4]}).play(f"{LAP}, {PASS}, {LAP}, {PASS}, roll 3")
    assert (table.pawns[0], score(table)) == ("0/1", (0, 0))
    assert Accident(1, (4, 1), 2) in table.events
    assert table.play(f"{PASS}, {LAP}").state.places == ()


def test_an_accident_just_past_the_line_takes_the_new_token_too():
    assert score(race({"red": [1]}).play(LAP)) == (0, 0)


def test_completed_laps_stand_after_a_crash():
    table = race(laps=2).play(f"{LAP}, put 2 47/1, roll 1")
    assert (table.pawns, table.each("laps")) == (["0/1", "0/2"], [1, 1])
    assert table.play(LAP).state.places == (1, 2)


@pytest.mark.parametrize(
    ("colour", "field", "end"), [("yellow", 2, 44), ("yellow", 5, 47), ("violet", 1, 44)]
)
def test_going_back_over_the_line_keeps_the_token_and_crossing_again_earns_none(colour, field, end):
    table = race({colour: [field]}, laps=2).play(f"put 1 47/1, roll {field}")
    assert (table.pawns[0], score(table)) == (f"{end}/1", (1, 1))
    table.play(f"{PASS}, roll 6")
    assert (table.pawns[0], score(table)) == (f"{end + 6 - 47}/1", (1, 1))
    assert table.play(f"{PASS}, {LAP}").state.places == (1, 2)


def test_bouncing_over_the_line_again_and_again_pays_once():
    table = race({"violet": [1]}).play(LAP)
    for _ in range(3):
        table.play(f"{PASS}, roll 4")
    assert (table.pawns[0], score(table)) == ("44/1", (1, 1))


def test_after_a_crash_the_line_is_out_of_reach_backwards():
    table = race({"yellow": [2]}).play(f"{LAP}, put 2 47/1, roll 1, roll 2")
    assert (table.pawns[0], score(table)) == ("0/1", (1, 1))


def test_a_crash_behind_the_line_does_not_cost_the_next_lap():
    table = race({"yellow": [2]}).play("put 2 44/1, put 1 47/1, roll 2")
    assert (table.pawns, score(table)) == (["0/1", "0/2"], (1, 1))
    assert score(table.play(f"{PASS}, {LAP}")) == (2, 2)


def test_a_pawn_put_past_the_line_again_is_paid_for_its_next_lap():
    table = race({"yellow": [2]}).play("put 1 47/1, roll 2, put 1 3/1")
    assert score(table.play(f"{PASS}, {LAP}")) == (2, 2)


def test_by_default_there_is_nothing_to_claim():
    table = race().play(LAP)
    assert "token" not in table.legal
    assert "no token" in table.refusal("token")


@pytest.mark.parametrize(("mode", "unclaimed"), [("claim", (1, 0)), ("strict", (0, 0))])
def test_a_claim_credits_the_earner_although_the_turn_has_passed(mode, unclaimed):
    table = race(tokens=mode).play(f"put 2 9/2, {LAP}")
    assert (score(table), table.turn) == (unclaimed, 2)
    assert "token" in table.play("lane 3").legal
    table.play("token")
    assert (score(table), table.each("tokens"), table.turn) == ((1, 1), [1, 0], 2)
    assert "no token" in table.refusal("token")


@pytest.mark.parametrize(("mode", "laps"), [("claim", 1), ("strict", 0)])
def test_anyones_next_throw_forfeits_the_token(mode, laps):
    table = race(tokens=mode).play(f"{LAP}, roll 1")
    assert TokenForfeited(1, lap_lost=not laps) in table.events
    assert score(table) == (laps, 0)
    assert "no token" in table.refusal("token")


def test_your_own_extra_throw_forfeits_it_too():
    table = race({"blue": [1]}, tokens="claim").play(f"{LAP}, roll 1")
    assert "token" not in table.legal
    assert score(table) == (1, 0)


@pytest.mark.parametrize(("mode", "places"), [("claim", (1, 2)), ("strict", ())])
def test_a_forgotten_token_costs_the_lap_only_when_strict(mode, places):
    assert race(tokens=mode, laps=2).play(f"{LAP}, {PASS}, {LAP}").state.places == places


@pytest.mark.parametrize("mode", ["claim", "strict"])
def test_the_finishing_token_needs_no_claim(mode):
    table = race(players=3, tokens=mode, laps=1).play(LAP)
    assert (table.state.places, score(table)) == ((1,), (1, 1))
    assert "token" not in table.legal


@pytest.mark.parametrize("mode", ["claim", "strict"])
def test_an_unclaimed_token_survives_a_crash_but_not_an_accident(mode):
    assert score(race(tokens=mode).play(f"put 2 1/1, {LAP}, token")) == (1, 1)
    assert "no token" in race({"red": [1]}, tokens=mode).play(LAP).refusal("token")


def test_a_leavers_token_goes_with_them():
    assert "token" not in race(players=3, tokens="claim").play(f"{LAP}, retire 1").legal


def test_the_others_play_on_for_places_until_one_is_left():
    table = race(players=4, laps=1).play("put 2 47/2, put 4 46/4, put 1 45/1, roll 1, roll 1")
    assert (table.state.places, table.turn) == ((2,), 3)
    table.play("roll 1, roll 1, roll 1")
    assert table.turn == 3
    table.play("roll 1, roll 1")
    assert (table.state.places, table.turn) == ((2, 4), 1)
    table.play("roll 1")
    assert (table.state.places, table.turn, table.legal) == ((2, 4, 1, 3), None, set())
    assert "over" in table.refusal("roll 1")


def test_each_leaver_takes_the_last_free_place():
    table = race(players=4, laps=1).play("retire 3")
    assert (table.turn, table.state.places) == (1, ())
    assert "left the track" in table.refusal("retire 3")
    assert table.play("retire 1").turn == 2
    assert table.play("roll 1, put 4 47/4, roll 1").state.places == (4, 2, 1, 3)


def test_when_one_of_two_retires_the_other_wins():
    table = race().play("retire 1")
    assert (table.turn, table.state.places) == (None, (2, 1))


def test_a_bare_put_leaves_laps_and_tokens_alone_even_across_the_line():
    assert score(race().play(f"{LAP}, put 1 46/1")) == (1, 1)
    assert score(race().play("put 1 46/1, put 1 2/1")) == (0, 0)


def test_a_put_can_name_the_lap_and_the_tokens():
    table = race().play("put 1 47/1 lap 3 tokens 1")
    assert (score(table), table.happened, table.turn) == ((2, 1), ["put", "score-set"], 1)
    assert table.play("roll 1").state.places == (1, 2)


def test_a_pawn_put_with_its_present_laps_token_earns_none_at_the_line():
    assert score(race().play("put 1 47/1 lap 1 tokens 1, roll 1")) == (1, 1)


def test_a_pawn_put_into_a_later_lap_can_be_sent_back_over_the_line():
    assert race({"yellow": [2]}).play("put 1 1/1 lap 2 tokens 1, roll 1").pawns[0] == "44/1"
    assert race({"yellow": [2]}).play("put 1 0 lap 2 tokens 1, roll 2").pawns[0] == "0/1"


def test_naming_a_players_tokens_ends_only_their_own_claim():
    table = race(tokens="claim").play(f"{LAP}, put 2 9/2 lap 2 tokens 1")
    assert "token" in table.legal
    assert "token" not in table.play("put 1 1/1 lap 2 tokens 1").legal


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("put 1 5/1 lap 0 tokens 0", "no lap 0"),
        ("put 1 5/1 lap 4 tokens 0", "no lap 4"),
        ("put 1 5/1 lap 2 tokens 2", "at most 1"),
        ("put 1 45/1 lap 3 tokens 3", "at most 2"),
        ("put 1 5/1 lap 2", "not an action"),
    ],
)
def test_an_impossible_score_is_refused(action, reason):
    assert reason in race().refusal(action)


def test_a_single_track_has_no_score_to_put():
    assert "no laps" in Table("dakar").refusal("put 1 5 lap 1 tokens 0")
