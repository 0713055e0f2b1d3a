"""The log of a game gives back exactly what was played."""

import json
from dataclasses import replace
from random import Random

import pytest

from device.players import seated
from device.saves.match import Match
from rules import GAMES, IllegalActionError, new_game, parse_action
from rules.place import Place
from rules.speedway.board import Colour


def begin(game):
    records = []
    seats = seated(["red", "blue"])
    match = Match.begin(1, game, game.name, seats, lambda _, r: records.append(json.dumps(r)))
    return match, records


def reopened(records):
    return Match(1, map(json.loads, records))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_undos_and_revisions_reopens_as_it_stood(name):
    match, records = begin(new_game(name))
    chance, standing = Random(name), []
    while not match.over and len(records) < 150:
        luck = chance.random()
        if luck < 0.15 and standing:
            match.undo()
            standing.pop()
        elif luck < 0.25 and standing:
            standing[-1] = chance.choice(match.game.legal(match.state_before_last))
            match.revise(standing[-1])
        else:
            standing.append(chance.choice(match.game.legal(match.state)))
            match.play(standing[-1])
    replayed = match.game.start()
    for action in standing:
        replayed, _ = match.game.apply(replayed, action)
    again = reopened(records)
    assert [entry.action for entry in again.entries] == standing
    assert (again.state, again.game, again.entries) == (replayed, match.game, match.entries)


def test_an_illegal_action_leaves_no_record():
    match, records = begin(new_game("speedway"))
    with pytest.raises(IllegalActionError):
        match.play(parse_action("lane 3"))
    assert (len(records), match.entries) == (1, [])


def test_a_saved_game_opens_as_played_whatever_the_rules_say_later():
    match, records = begin(new_game("speedway"))
    match.play(parse_action("roll 2"))
    records[-1] = records[-1].replace('"2/1"', '"40/1"')
    assert reopened(records).state.pawn(1).place == Place(40, 1)


def test_a_corrected_board_and_the_redone_throw_are_one_record():
    match, records = begin(new_game("speedway"))
    match.play(parse_action("roll 2"))
    board = match.game.board.with_colour(Place(2, 1), Colour.GREEN)
    match.change_game(replace(match.game, board=board), match.entries[-1:])
    assert len(records) == 3
    assert reopened(records).state.pawn(1).place == Place(7, 1)


def test_only_the_boxs_own_throws_come_back_after_an_undo():
    match, _ = begin(new_game("speedway"))
    match.play(parse_action("roll 2"))
    match.undo()
    assert str(match.throw(lambda: 5).action) == "roll 5"
    match.undo()
    assert str(match.throw(lambda: 1).action) == "roll 5"


def play_with_undos(name):
    """The match, its records, and of each action that stands: its player, state before, record."""
    match, records = begin(new_game(name))
    chance, stood = Random(name), []
    while not match.over and len(records) < 50:
        if chance.random() < 0.3 and stood:
            match.undo()
            stood.pop()
        else:
            action = chance.choice(match.game.legal(match.state))
            stood.append((action, match.state.turn, match.state, len(records)))
            match.play(action)
    return match, records, stood


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("name", ["speedway", "rally", "mill"])
def test_lost_records_cost_their_own_actions_and_no_undo_goes_past_them(name, count):
    whole, records, stood = play_with_undos(name)
    for first in range(1, len(records) - count):
        gap = json.dumps({"kind": "lost", "records": count})
        match = reopened([*records[:first], gap, *records[first + count :]])
        kept = [each for each in stood if each[3] not in range(first, first + count)]
        assert (match.damaged, match.state) == (True, whole.state)
        entries = [(entry.action, entry.player) for entry in match.entries]
        remaining = iter(entries)
        assert all(each[:2] in remaining for each in kept)
        # If an undo and the action after it are both lost, nothing shows what was taken back.
        assert len(entries) < len(kept) + count
        for _, _, state_before, _ in reversed(stood):
            if match.history:
                match.undo_last()
                assert match.state == state_before
        assert not match.history
