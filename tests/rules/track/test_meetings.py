"""When a pawn comes to rest on another."""

import pytest

from rules.place import Place
from rules.race.events import Moved
from rules.track.events import Swapped, TurnedBack
from tests.rules.table import Table, track

MEETINGS = ("share", "bump", "return", "swap")


def goose(meeting, players=2, **rules):
    return Table("goose", players, meeting=meeting, **rules)


@pytest.mark.parametrize(
    ("meeting", "pawns"),
    [("share", "13 13"), ("bump", "13 0"), ("return", "10 13"), ("swap", "13 10")],
)
def test_each_meeting(meeting, pawns):
    table = goose(meeting).play("put 1 10, put 2 13, roll 1 2")
    assert (table.pawns, table.turn) == (pawns.split(), 2)


@pytest.mark.parametrize(
    ("meeting", "events"),
    [
        ("return", (TurnedBack(1, 2, Place(13)), Moved(1, Place(13), Place(10), 0, "return"))),
        ("swap", (Swapped(1, 2, Place(13)), Moved(2, Place(13), Place(10), 0, "swap"))),
    ],
)
def test_a_meeting_is_told_before_its_move(meeting, events):
    assert goose(meeting).play("put 1 10, put 2 13, roll 1 2").events[2:] == events


@pytest.mark.parametrize(
    ("meeting", "pawns"), [("bump", "13 0 5"), ("return", "1 13 5"), ("swap", "13 1 5")]
)
def test_a_chain_meets_only_at_its_end_and_began_where_the_throw_did(meeting, pawns):
    table = goose(meeting, 3).play("put 1 1, put 2 13, put 3 5, roll 1 3")
    assert table.pawns == pawns.split()


@pytest.mark.parametrize(
    ("meeting", "pawns", "waits", "turn"),
    [
        ("share", "19 19", [0, 0], 1),
        ("bump", "0 19", [0, 1], 1),
        ("return", "19 15", [0, 0], 2),
        ("swap", "15 19", [0, 1], 1),
    ],
)
def test_meeting_a_guest_at_the_inn(meeting, pawns, waits, turn):
    """Under `share` both miss a turn, and under `return` only the guest does."""
    table = goose(meeting).play("put 1 16, put 2 15, roll 1 2, roll 2 2")
    assert (table.pawns, table.each("wait"), table.turn) == (pawns.split(), waits, turn)
    assert table.happened.count("missed-turn") == {"share": 2, "return": 1}.get(meeting, 0)


def test_a_pawn_turned_back_earns_no_throw_from_the_field():
    table = track({3: {"again": True}}, meeting="return").play("put 2 3, roll 3")
    assert (table.pawns, table.turn) == (["0", "3"], 2)


def test_a_six_that_is_turned_back_still_repeats():
    table = track({6: {"wait": 1}}, meeting="return").play("put 2 6, roll 6")
    assert (table.pawns, table.each("wait"), table.turn) == (["0", "6"], [0, 0], 1)


@pytest.mark.parametrize("meeting", MEETINGS)
def test_start_is_always_shared(meeting):
    table = goose(meeting).play("put 1 55, roll 1 2")
    assert (table.pawns, table.happened) == (["0", "0"], ["threw", "moved", "moved"])


@pytest.mark.parametrize("meeting", MEETINGS)
def test_a_hold_field_is_always_shared(meeting):
    table = goose(meeting).play("put 1 28, put 2 29, roll 1 2, roll 1 1")
    assert (table.pawns, table.held) == (["31", "31"], [2])


@pytest.mark.parametrize(("meeting", "sent"), [("return", 1), ("swap", 2)])
@pytest.mark.parametrize("field", [5, 6, 19, 31, 42, 58])
def test_no_field_acts_on_a_pawn_so_sent(meeting, sent, field):
    table = goose(meeting).play(f"put 1 {field}, put 2 {field + 2}, roll 1 1")
    assert (table.pawns[sent - 1], table.each("wait"), table.held) == (str(field), [0, 0], [])


@pytest.mark.parametrize(("meeting", "pawns"), [("return", "31 31 34"), ("swap", "34 31 31")])
def test_a_pawn_sent_to_the_well_frees_nobody(meeting, pawns):
    table = goose(meeting, 3, first=2).play("put 1 31, put 2 28, put 3 30, roll 1 2, roll 2 2")
    table.play("roll 1 2")
    assert (table.pawns, table.held, table.turn) == (pawns.split(), [2], 3)


@pytest.mark.parametrize("meeting", ["return", "swap"])
def test_coming_to_rest_where_the_throw_began_is_no_meeting(meeting):
    table = goose(meeting).play("put 1 61, put 2 61, roll 2 2")
    assert (table.pawns, table.happened) == (["61", "61"], ["threw", "moved", "moved"])


def test_a_bump_happens_even_where_the_throw_began():
    assert goose("bump").play("put 1 61, put 2 61, roll 2 2").pawns == ["61", "0"]


def test_a_swap_sends_everyone_who_was_put_there():
    assert goose("swap", 3).play("put 1 10, put 2 13, put 3 13, roll 1 2").pawns == [
        "13",
        "10",
        "10",
    ]


def test_a_swap_from_start_sends_the_other_to_start():
    assert goose("swap").play("roll 1 2, roll 1 2").pawns == ["0", "3"]


@pytest.mark.parametrize(
    ("meeting", "pawns", "in_hospital"),
    [("return", "3 10", [True, False]), ("swap", "10 3", [False, True])],
)
def test_meeting_a_patient_in_hospital(meeting, pawns, in_hospital):
    table = track({12: {"hospital": 3}}, meeting=meeting, entry=[6])
    table.play("put 1 11, put 2 10, roll 1, roll 2")
    assert table.pawns == pawns.split()
    assert [pawn.in_hospital for pawn in table.state.pawns] == in_hospital


def test_a_pawn_turned_back_to_the_hospital_that_it_left_is_not_held_again():
    table = track({12: {"hospital": 3}}, meeting="return", entry=[6])
    table.play("put 1 11, put 2 8, roll 1, roll 1, roll 6")
    assert (table.way, table.game.needs_entry(table.state, 1)) == ([9, 3], False)


@pytest.mark.parametrize(
    ("game", "in_file", "flags", "meeting"),
    [
        ("dakar", {"bump": True}, {}, "bump"),
        ("rally", {"bump": False}, {}, "share"),
        ("rally", {"meeting": "swap"}, {}, "swap"),
        ("goose", {"bump": True}, {}, "bump"),
        ("goose", {"bump": False}, {}, "return"),
        ("dakar", {"bump": True, "meeting": "bump"}, {}, "bump"),
        ("rally", {"bump": False, "meeting": "swap"}, {}, "swap"),
        ("dakar", {"bump": True}, {"meeting": "swap"}, "swap"),
        ("dakar", {"bump": False}, {"meeting": "bump"}, "bump"),
        ("dakar", {"meeting": "swap"}, {"bump": True}, "bump"),
        ("dakar", {"meeting": "bump"}, {"bump": False}, "share"),
        ("dakar", {"meeting": "swap"}, {"bump": False}, "swap"),
    ],
)
def test_bump_names_a_meeting_and_a_flag_wins_over_the_file(game, in_file, flags, meeting):
    settings = Table(game, board={"rules": in_file}, **flags).game.settings
    assert (settings.meeting, settings.bump) == (meeting, meeting == "bump")
