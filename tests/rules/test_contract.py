"""What every game must keep to, under seeded play."""

import json
import random

import pytest

import rules
from rules import GAMES, IllegalActionError, new_game, parse_action
from rules.actions import ChangeLane
from rules.catalogue import game_from_data
from rules.events import event_from_data
from rules.mill.board import POINTS
from rules.track.board import EFFECTS
from rules.track.named_settings import READERS
from tests.rules.track.random_boards import random_track

SETUPS = [
    *((name, 2, {}) for name in GAMES),
    ("speedway", 4, {"tokens": "claim", "lanes": "4,2,1,3", "first": 3}),
    ("speedway", 3, {"tokens": "strict", "laps": 2}),
    ("dakar", 4, {"bump": True, "entry": "1,2,6", "exact_finish": True}),
    ("rally", 4, {}),
    ("goose", 4, {"meeting": "swap", "throw_off": True}),
    ("goose", 3, {"dice": 1, "chain": False, "meeting": "bump", "six_repeats": True}),
    ("mill-lasker", 2, {"preset": "standard", "first": 2}),
    ("mill-rook", 2, {"preset": "standard", "double_capture": True}),
    ("mill-knight", 2, {"knight": "grid"}),
]
RANDOM_TRACKS = range(12)
ORDINARY_ACTIONS = [
    parse_action(text)
    for text in (
        *(f"{verb} {number}" for verb in ("roll", "lane") for number in range(8)),
        *(f"roll {one} {other}" for one in range(8) for other in range(one, 8)),
        "token",
        *(f"{prefix}{point}" for point in (*POINTS, "d4") for prefix in ("", "x")),
        *(f"{start}-{end}" for start in POINTS for end in POINTS),
    )
]


def setup_id(setup):
    return (
        f"track-{setup}" if setup in RANDOM_TRACKS else "-".join(map(str, (*setup[:2], *setup[2])))
    )


@pytest.fixture(params=[*SETUPS, *RANDOM_TRACKS], ids=setup_id)
def game(request):
    if request.param in RANDOM_TRACKS:
        return random_track(request.param)[1]
    name, players, settings = request.param
    return new_game(name, players=players, rules=settings)


def seeded_play(game, seed):
    """Each action of one whole game, with the state before it, the state after and the events."""
    chance, state = random.Random(seed), game.start()
    for _ in range(10_000):
        if state.turn is None:
            return
        action = chance.choice(game.legal(state))
        after, events = game.apply(state, action)
        yield state, action, after, events
        state = after
    pytest.fail(f"seed {seed} never ended")


def through_json(data):
    return json.loads(json.dumps(data))


def test_the_random_tracks_have_every_effect_and_every_setting_each_way():
    games = [random_track(seed)[1] for seed in RANDOM_TRACKS]
    effects = {special.effect for game in games for special in game.board.fields.values()}
    assert effects == {*EFFECTS, ""}
    assert {game.settings.meeting for game in games} == {"share", "bump", "return", "swap"}
    for setting in READERS:
        assert len({str(getattr(game.settings, setting)) for game in games}) > 1, setting


def test_play_ends_with_everyone_placed_or_held_or_a_draw(game):
    for seed in range(10):
        *_, (_, _, end, events) = seeded_play(game, seed)
        drawn = game.name.startswith("mill") and end.ending in ("repetition", "quiet")
        unplaced = range(1, game.players + 1) if drawn else []
        if "all-held" in (event.kind for event in events):
            unplaced = [player for player, pawn in enumerate(end.pawns, 1) if pawn.held]
        assert sorted((*end.places, *unplaced)) == list(range(1, game.players + 1))
        assert events[-1].kind in ("race-over", "mill-over")
        described = game.describe(end)
        assert (described["turn"], described["over"], described["legal"]) == (None, True, [])
        for action in ("roll 1", "d2", "resign", "retire 1"):
            with pytest.raises(IllegalActionError, match="over"):
                game.apply(end, parse_action(action))


def test_apply_takes_exactly_the_legal_actions_and_leaves_the_state_alone(game):
    for state, *_ in list(seeded_play(game, 1))[::7][:40]:
        saved = through_json(game.state_to_data(state))
        taken = []
        for action in ORDINARY_ACTIONS:
            try:
                after, _ = game.apply(state, action)
            except IllegalActionError:
                continue
            if not (isinstance(action, ChangeLane) and after == state):
                taken.append(action)
        assert sorted(map(str, taken)) == sorted(map(str, game.legal(state)))
        assert state == game.state_from_data(saved)


def test_replaying_the_notation_in_a_reloaded_game_equals_play(game):
    reloaded = game_from_data(through_json(game.to_data()))
    assert (reloaded, hash(reloaded)) == (game, hash(game))
    for seed in range(2):
        state = reloaded.start()
        for _, action, after, events in seeded_play(game, seed):
            assert parse_action(str(action)) == action
            state, replayed = reloaded.apply(state, parse_action(str(action)))
            assert (state, replayed) == (after, events)


def test_states_and_events_survive_being_saved(game):
    for _, _, state, events in seeded_play(game, 2):
        loaded = game.state_from_data(through_json(game.state_to_data(state)))
        assert (loaded, hash(loaded)) == (state, hash(state))
        assert tuple(event_from_data(through_json(event.to_data())) for event in events) == events


@pytest.mark.parametrize(
    ("name", "count", "numbered"),
    [
        ("speedway", 192, {0: "1/1", 45: "12/2", 187: "47/4", 188: "0/1", 191: "0/4"}),
        ("dakar", 115, {0: "1", 114: "115"}),
        ("goose", 63, {0: "1", 62: "63"}),
        ("mill", 24, {0: "a7", 9: "a4", 23: "g1"}),
    ],
)
def test_sensor_spots_are_in_natural_order(name, count, numbered):
    spots = new_game(name).spots()
    assert len(spots) == count
    assert {number: spots[number] for number in numbered} == numbered


def test_the_public_names_stay_few():
    public = {"GAMES", "Game", "new_game", "parse_action", "IllegalActionError", "SetupError"}
    assert set(rules.__all__) == public
    starred = {}
    exec("from rules import *", starred)
    assert public <= starred.keys() & set(dir(rules))
    assert not hasattr(rules, "no_such_name")
