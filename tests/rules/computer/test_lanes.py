"""Advice in races. Expected turns are checked against plain sweeps over the rules."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from rules import GAMES, IllegalActionError, new_game
from rules.actions import ChangeLane, ClaimToken
from rules.computer.advice import JUST_THROW, REASONS, Advice, advise
from rules.computer.lane_forecast import Forecast, forecast_for
from rules.computer.lanes import throws_by_lane
from rules.place import Place
from rules.race.state import Pawn, RaceState
from rules.speedway.board import TRACK, Colour, SpeedwayBoard
from rules.speedway.game import Speedway, SpeedwaySettings
from tests.rules.computer.positions import ask
from tests.rules.table import Table
from tools.matches.races import advised, races_won, random_lanes, stays_in_lane


def never():
    return False


def speedway(colours, players=2, **rules):
    return Table("speedway", players, {"colours": colours}, **rules)


def crowded_game(seed, laps, tokens="auto"):
    chance = Random(seed)
    colours = {place: chance.choice(list(Colour)) for place in chance.sample(TRACK, 60)}
    settings = SpeedwaySettings(laps=laps, tokens=tokens)
    return Speedway(players=4, board=SpeedwayBoard(colours), settings=settings)


@pytest.mark.parametrize(
    ("colours", "others", "lane", "reason"),
    [
        ({"red": ["12/1"]}, "", 2, "no-red"),
        ({"red": ["12/1", "13/2", "16/3"]}, "", 4, "no-red"),
        ({"red": ["12/2"]}, "", 1, "no-red"),
        ({}, "put 2 14/1", 2, "no-crash"),
        ({"green": ["15/1"]}, "put 2 20/1", 2, "no-crash"),
        ({"green": ["13/3"]}, "", 3, "green-ahead"),
        ({"blue": ["13/4"]}, "", 4, "blue-ahead"),
        ({"yellow": ["12/1"]}, "", 2, "fewer-setbacks"),
        ({"red": [12, "13/1", "14/2", "15/3"]}, "", 4, "fewer-setbacks"),
        ({"yellow": ["12/1", "12/2", "12/4"], "violet": ["12/3"]}, "", 3, "best-chances"),
        ({"red": [12]}, "", 1, "same-everywhere"),
        ({"red": ["17/1"]}, "", 1, "same-everywhere"),
        ({"green": ["13/3"]}, "put 2 10/3", 1, "same-everywhere"),
    ],
)
def test_the_lane_and_its_reason_from_field_ten_in_lane_one(colours, others, lane, reason):
    table = speedway(colours).play(", ".join(filter(None, ["put 1 10/1", others])))
    assert ask(table) == Advice(ChangeLane(lane), reason)
    assert reason in REASONS


def test_nothing_beyond_the_finish_counts():
    colours = {"red": ["2/1"]}
    assert ask(speedway(colours, laps=2).play("put 1 45/1")).action == ChangeLane(2)
    assert ask(speedway(colours, laps=1).play("put 1 45/1")).action == ChangeLane(1)


def test_an_accident_weighs_more_the_more_laps_it_would_undo():
    colours = {"red": ["3/1"], "green": ["4/1", "5/1", "6/1"]}
    table = speedway(colours).play("put 1 1/1")
    assert ask(table).action == ChangeLane(1)
    table.state = table.state.with_pawn(1, laps=2, crossed_line=True)
    assert ask(table).action == ChangeLane(2)


def test_a_place_counts_as_plain_until_it_is_learnt():
    table = Table("speedway", board={"learning": True}).play("put 1 10/1")
    assert ask(table).reason == "same-everywhere"
    board = table.game.board.with_colour(Place(12, 1), Colour.RED)
    table.game = replace(table.game, board=board)
    assert ask(table) == Advice(ChangeLane(2), "no-red")


def test_the_mover_claims_their_own_token_and_nobody_elses():
    table = speedway({"blue": [1]}, tokens="strict").play("put 1 47/1, roll 1")
    assert ask(table) == Advice(ClaimToken(), "claim-token")
    assert ask(table.play("token")).action == ChangeLane(1)
    assert ask(speedway({}, tokens="claim").play("put 1 47/1, roll 1")).action == JUST_THROW


@pytest.mark.parametrize("name", ["speedway", "dakar", "rally"])
def test_with_nothing_to_choose_it_says_to_throw(name):
    assert ask(Table(name)) == Advice(JUST_THROW, "just-throw")


@pytest.mark.parametrize("name", GAMES)
def test_a_finished_game_and_an_unknown_level_are_refused(name):
    table = Table(name)
    with pytest.raises(ValueError, match="no level 6: choose 1 to 5"):
        ask(table, level=6)
    with pytest.raises(IllegalActionError, match="over"):
        ask(table.play("resign" if "mill" in name else "retire 1"))


def turns_by_sweeping(game):
    """For each state of a lone pawn. Lanes are free to change, so lane 1 stands for all."""
    parked = Pawn(Place(0, 2))

    def throws(pawn, lane):
        for roll in game.rolls:
            state = RaceState(1, (replace(pawn, place=Place(pawn.place.field, lane)), parked))
            after, _ = game.apply(state, roll)
            rest = after.pawn(1)
            rest = replace(rest, place=Place(rest.place.field, 1)) if rest.place else None
            yield after.turn != 1, rest

    choices, to_visit = {}, [game.start().pawn(1)]
    while to_visit:
        pawn = to_visit.pop()
        # A whole lap backwards is too unlikely to matter, and would never let this end.
        if pawn and pawn not in choices and pawn.laps_paid_ahead < 2:
            lanes = (1, 2, 3, 4) if pawn.place.field else (1,)
            choices[pawn] = [list(throws(pawn, lane)) for lane in lanes]
            to_visit += [rest for lane in choices[pawn] for _, rest in lane]
    index = {pawn: number for number, pawn in enumerate(choices)}
    table = [
        [
            (sum(cost for cost, _ in lane), [index.get(rest, -1) for _, rest in lane])
            for lane in lanes
        ]
        for lanes in choices.values()
    ]
    turns, change = [0.0] * (len(table) + 1), 1
    while change > 1e-6:
        before = turns.copy()
        for number, lanes in enumerate(table):
            turns[number] = min(cost + sum(turns[r] for r in rests) for cost, rests in lanes) / 6
        change = max(new - old for new, old in zip(turns, before, strict=True))
    return dict(zip(choices, turns, strict=False))


@pytest.mark.parametrize(
    "game",
    [new_game("speedway"), *(replace(crowded_game(s, 2), players=2) for s in range(2))],
    ids=["example", "crowded-0", "crowded-1"],
)
def test_expected_turns_agree_with_the_rules(game):
    for pawn, turns in turns_by_sweeping(game).items():
        if pawn.place.field:
            lanes = throws_by_lane(game, RaceState(1, (pawn, Pawn(Place(0, 2)))), 1, never)
            best = min(sum(throw.turns for throw in throws) / 6 for throws in lanes.values())
            assert best == pytest.approx(turns, abs=1e-3), pawn


@pytest.mark.parametrize("tokens", ["auto", "claim", "strict"])
def test_every_foreseen_throw_goes_as_the_rules_say(tokens):
    game, chance, crashes = crowded_game(3, 2, tokens), Random(1), 0
    state = game.start()
    for _ in range(250):
        state = state if state.turn else game.start()
        player = state.turn
        if state.unclaimed:
            state, _ = game.apply(state, ClaimToken())
        forecast = forecast_for(game, player)
        for lane, throws in throws_by_lane(game, state, player, never).items():
            for roll, throw in zip(game.rolls, throws, strict=True):
                after, events = game.apply(game.apply(state, ChangeLane(lane))[0], roll)
                after = game.apply(after, ClaimToken())[0] if after.unclaimed else after
                pawn, kinds = after.pawn(player), [event.kind for event in events]
                if pawn.place is None:
                    left = 0
                elif pawn.place.field:
                    laps = pawn.laps - pawn.laps_paid_ahead
                    left = forecast.turns_from(laps * 47 + pawn.place.field)
                else:
                    left = forecast.turns_from_start(pawn.laps)
                assert throw.crashes == ("crashed" in kinds)
                assert throw.turns == pytest.approx(left + ("extra-throw" not in kinds))
                crashes += throw.crashes
        state, _ = game.apply(state, ask_lane(game, state))
        state, _ = game.apply(state, chance.choice(game.rolls))
    assert crashes


def ask_lane(game, state):
    action = advise(game, state, level=4, seed=0, should_stop=never).action
    return ChangeLane(state.turn) if action == JUST_THROW else action


def test_a_forecast_that_keeps_being_stopped_ends_the_same():
    whole, pieced = Forecast(crowded_game(5, 9), 1), Forecast(crowded_game(5, 9), 1)
    whole.refine(never)
    for allowed in range(40):
        calls = count()
        pieced.refine(lambda calls=calls, allowed=allowed: next(calls) >= allowed)
    assert pieced.turns_from(100) == pytest.approx(whole.turns_from(100))


def test_stopped_at_once_it_still_avoids_red():
    table = speedway({"red": ["33/1"]}, laps=9).play("put 1 30/1")
    advice = advise(table.game, table.state, level=4, seed=0, should_stop=lambda: True)
    assert advice == Advice(ChangeLane(2), "no-red")


def test_a_learnt_board_that_cannot_be_finished_still_gets_advice():
    wall = {Place(field, lane): Colour.RED for field in range(20, 26) for lane in (1, 2, 3, 4)}
    table = Table("speedway", laps=9).play("put 1 10/1")
    table.game = replace(table.game, board=SpeedwayBoard(wall, learning=True))
    assert ask(table).action in [ChangeLane(lane) for lane in (1, 2, 3, 4)]


@pytest.mark.parametrize("rival", [stays_in_lane, random_lanes])
def test_advice_wins_most_of_a_few_races(rival):
    assert races_won(advised, rival, 24) > 16
