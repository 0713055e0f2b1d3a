"""What holds in any race, on any board, whatever the players do."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import IllegalActionError, SetupError, new_game, parse_action
from rules.race.events import Moved, PawnPut, Retired
from rules.speedway.events import ChangedLane
from tests.rules.track import model
from tests.rules.track.random_boards import random_board, random_track

PLAYERS = st.integers(2, 4)
CHANCE = st.randoms(use_true_random=True)
COLOURS = ("green", "red", "violet", "yellow", "blue")
SEEDS = st.integers(0, 2**32)


def playable(name, **options):
    try:
        return new_game(name, **options)
    except SetupError as error:
        assume("the finish" not in str(error))
        raise


@st.composite
def speedways(draw):
    # Crowded round the line, where the hard cases are.
    fields = st.sampled_from([1, 2, 3, 4, 5, 6, 20, 42, 43, 44, 45, 46, 47])
    painted = draw(st.dictionaries(fields, st.sampled_from(COLOURS)))
    colours = {colour: [f for f in painted if painted[f] == colour] for colour in COLOURS}
    rules = {"laps": draw(st.integers(1, 4)), "tokens": draw(st.sampled_from(["auto", "claim"]))}
    return playable("speedway", players=draw(PLAYERS), board={"colours": colours}, rules=rules)


def tracks():
    return SEEDS.map(lambda seed: random_track(seed)[1])


def play(game, chance, meddling=False):
    state = game.start()
    for _ in range(250):
        if state.turn is None:
            return
        action = chance.choice(game.legal(state))
        if meddling and chance.random() < 0.05:
            player, place = chance.randint(1, 4), chance.choice([*game.spots(), "0"])
            action = parse_action(
                chance.choice([f"retire {player}", *[f"put {player} {place}"] * 4])
            )
        with suppress(IllegalActionError):
            state, events = game.apply(state, action)
            yield state, events


@settings(max_examples=50)
@given(speedways(), CHANCE)
def test_no_two_riders_ever_share_a_place(game, chance):
    for state, _ in play(game, chance, meddling=True):
        assert len(set(state.racing().values())) == len(state.racing())


@settings(max_examples=50)
@given(speedways(), CHANCE)
def test_each_lap_is_paid_once_by_the_furthest_distance_ridden(game, chance):
    players = range(1, game.players + 1)
    ridden, laps = dict.fromkeys(players, 0), dict.fromkeys(players, 0)
    for state, events in play(game, chance):
        for move in (event for event in events if isinstance(event, Moved)):
            rider = move.player
            ridden[rider] += move.steps
            laps[rider] = max(laps[rider], (ridden[rider] - 1) // 47)
            if move.end and move.end.field == 0:
                laps[rider] *= move.cause != "red"
                ridden[rider] = 47 * laps[rider]
        for player, pawn in enumerate(state.pawns, 1):
            assert pawn.laps == laps[player]
            assert (pawn.place is None) == (pawn.laps == game.settings.laps)
            assert pawn.tokens == pawn.laps or game.settings.tokens == "claim"
            assert pawn.tokens <= pawn.laps


@settings(max_examples=100)
@given(speedways() | tracks(), CHANCE)
def test_a_hand_that_follows_the_events_sets_every_pawn_right(game, chance):
    board = game.start().racing()
    for state, events in play(game, chance, meddling=True):
        for event in events:
            if isinstance(event, Moved):
                assert board[event.player] == event.start
                board[event.player] = event.end
            elif isinstance(event, ChangedLane | PawnPut):
                board[event.player] = event.place
            elif isinstance(event, Retired):
                board[event.player] = None
        assert list(board.values()) == [pawn.place for pawn in state.pawns]


@settings(max_examples=50)
@given(tracks(), CHANCE)
def test_the_turn_is_always_with_someone_who_can_throw(game, chance):
    for state, _ in play(game, chance, meddling=True):
        if state.turn is not None:
            assert state.turn in state.racing()
            assert (state.pawn(state.turn).wait, state.pawn(state.turn).held) == (0, False)
        elif len(state.racing()) == 1:
            assert sorted(state.places) == list(range(1, game.players + 1))
        else:
            assert all(state.pawn(player).held for player in state.racing())
            unplaced = {*state.racing(), *state.retired}
            assert set(state.places) == set(range(1, game.players + 1)) - unplaced


@settings(max_examples=50)
@given(tracks(), CHANCE)
def test_a_hold_field_holds_one_pawn_at_most_and_no_other_field_holds(game, chance):
    for state, _ in play(game, chance, meddling=True):
        held = [pawn.place.field for pawn in state.pawns if pawn.held]
        assert len(set(held)) == len(held)
        assert all(game.board.fields[field].effect == "hold" for field in held)


@settings(max_examples=50)
@given(tracks(), CHANCE)
def test_unless_pawns_share_they_meet_only_on_start_and_hold_fields(game, chance):
    assume(game.settings.meeting != "share")
    shared = {0, *(field for field, it in game.board.fields.items() if it.effect == "hold")}
    for state, _ in play(game, chance):
        alone = [place for place in state.racing().values() if place.field not in shared]
        assert len(set(alone)) == len(alone)


def play_against_the_model(seed):
    """Take the same 80 actions in both, starting afresh when a race ends. Gives the events."""
    (board, game), chance = random_track(seed), Random(seed)
    state, race, actions = None, None, []
    for _ in range(80):
        if state is None or state.turn is None:
            state, race, actions = game.start(), model.Race(model.track_of(board), game.players), []
        player, kind = chance.choice(list(race.at)), chance.random()
        if kind < 0.02:
            actions.append(f"retire {player}")
            race.retire(player)
        elif kind < 0.08:
            field = chance.randrange(board["length"])
            actions.append(f"put {player} {field}")
            race.put(player, field)
        else:
            dice = chance.choice(race.track.throws())
            actions.append(" ".join(map(str, ("roll", *dice))))
            race.throw(dice)
        state, events = game.apply(state, parse_action(actions[-1]))
        pawns = dict(enumerate(state.pawns, 1))
        assert (
            (state.turn, list(state.places)),
            {player: place.field for player, place in state.racing().items()},
            {player: pawn.wait for player, pawn in pawns.items()},
            {player for player, pawn in pawns.items() if pawn.held},
            {player for player, pawn in pawns.items() if pawn.in_hospital},
        ) == ((race.turn, race.places), race.at, race.wait, race.held, race.in_hospital), (
            f"{game.players} players, {board}: {', '.join(actions)}"
        )
        yield from events


@pytest.mark.parametrize("boards", [200, pytest.param(3000, marks=pytest.mark.long)])
def test_the_engine_agrees_with_a_separate_model_throw_by_throw(boards):
    events = (event for seed in range(boards) for event in play_against_the_model(seed))
    # The agreement is worth something only if the games got round to every rule.
    seen = Counter(event.cause if isinstance(event, Moved) else event.kind for event in events)
    expected = (
        *("throw", "opening", "bounce", "move", "goto", "restart", "hospital", "repeat"),
        *("bump", "return", "swap", "held", "freed", "passed-over", "all-held", "visited"),
        *("waits", "still-held", "overshot", "extra-throw", "throw-off-tied", "finished"),
    )
    assert [name for name in expected if seen[name] < 10] == []


def chains_for_ever(track, field, dice):
    try:
        track.travel(field, dice)
    except model.EndlessChainError:
        return True
    return False


def has_a_trap(track):
    """Whether a lone pawn can get to where no run of throws finishes."""
    onward, safe = track.outcomes(), {None}
    while more := {spot for spot in onward.keys() - safe if safe.intersection(onward[spot])}:
        safe |= more
    return bool(onward.keys() - safe)


@pytest.mark.parametrize("boards", [400, pytest.param(4000, marks=pytest.mark.long)])
def test_a_board_is_refused_exactly_if_it_can_chain_for_ever_or_has_a_trap(boards):
    verdicts = Counter()
    for seed in range(boards):
        board = random_board(Random(seed))
        board["rules"]["chain"] = seed % 8 > 0
        track = model.track_of(board)
        try:
            new_game("dakar", board=board)
            refusal = ""
        except SetupError as error:
            refusal = str(error)
        # `put` can stand a pawn anywhere, so every field counts, and so does every throw.
        anywhere = replace(track, entry=())
        endless = [
            (sum(dice), field)
            for field in range(track.length)
            for dice in track.throws()
            if chains_for_ever(anywhere, field, dice)
        ]
        if endless:
            named = re.search(r"a throw of (\d+) from field (\d+) .* for ever", refusal)
            assert named, board
            assert tuple(map(int, named.groups())) in endless, board
            verdicts["endless"] += 1
        elif has_a_trap(track):
            assert "could never reach the finish" in refusal, board
            verdicts["trap"] += 1
        else:
            assert refusal == "", board
            verdicts["accepted"] += 1
    assert min(verdicts[name] for name in ("endless", "trap", "accepted")) >= 5
