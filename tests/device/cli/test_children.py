"""Whole games through `boardside headless`, for players who depend on the voice."""

import re
from functools import partial
from random import Random

import pytest

from tests.device.cli.children import COLOURS, Children, oled_of

VOICE = "voice = true\n"
SENSORS = '[sensors]\nkind = "shift"\n'
# Invented, with every colour.
SPEEDWAY = """
[colours]
red = [20]
green = [6, 28, 39]
blue = [9, 33]
violet = [12, 36]
yellow = [25, 42]
"""
GAMES = ("speedway", "dakar", "rally")


def start(headless, tmp_path, game, *flags, **options):
    if game == "speedway":
        (board := tmp_path / "speedway.toml").write_text(SPEEDWAY)
        flags = (*flags, "--board", board, "--rule", "laps=2")
    return headless("--game", game, *flags, **options)


def cases(quick, every):
    return [pytest.param(*case, marks=[] if case in quick else pytest.mark.long) for case in every]


def race_of_children(box, code, seed):
    """Gives the count of throws, and what went wrong. Only this judge reads the box's state."""
    chance, faults, meant = Random(seed), [], []

    def do(line):
        assert box.last["ms"] < 3 * 3_600_000, box.last
        return [sentence["text"] for sentence in box.do(line)["spoken"]]

    def on_tap(colour):
        state = box.last["state"]
        if colour is None:
            return
        meant.append(colour)
        if COLOURS[state["turn"] - 1] != colour or len(box.last["actions"]) != len(meant) - 1:
            faults.append("a throw in another's turn")
        if [pawn["field"] for pawn in state["pawns"]] != list(children.fields.values()):
            faults.append("a pawn left behind")

    def on_move(colour):
        if (box.last["asks"] or {}).get("pawn") != colour:
            faults.append("gone before it was done")

    box.do("die " + " ".join(str(chance.randint(1, 6)) for _ in range(3000)))
    children = Children(partial(oled_of, box), do, code, chance, on_tap, on_move)
    children.play()
    assert box.last["state"]["over"]
    assert len(box.last["actions"]) == len(meant)
    return len(meant), faults


@pytest.mark.parametrize(
    ("game", "code", "pace"),
    cases(
        [("rally", "pl", "normal")],
        [(game, code, "normal") for game in GAMES for code in ("pl", "en")]
        + [("speedway", "pl", "slow")],
    ),
)
def test_children_who_cannot_read_finish_a_race(headless, tmp_path, report, game, code, pace):
    box = start(headless, tmp_path, game, "--players", 3, config=VOICE, language=code, pace=pace)
    throws, faults = race_of_children(box, code, seed=len(game))
    report(f"children, {game}, {code}, {pace}: {throws} throws in {box.last['ms'] // 60_000} min")
    assert faults == []
    assert all(sentence["whole"] for sentence in box.spoken)


def test_the_quick_pace_outruns_those_children(headless, tmp_path):
    (board := tmp_path / "short.toml").write_text("length = 12\n[fields]")
    box = headless("--game", "dakar", "--players", 3, "--board", board, config=VOICE, pace="quick")
    assert "gone before it was done" in race_of_children(box, "en", seed=5)[1]


def play_at_once(box):
    """A family that waits for nothing: it moves and presses as soon as the box allows."""
    spot_of = {}
    while not box.last["state"]["over"] or box.last["waits_for"] != "answer":
        assert box.last["ms"] < 3 * 3_600_000, box.last
        asks = box.last["asks"]
        if asks and (spot := spot_of.get(asks["pawn"])) != asks["to"]:
            spot_of[asks["pawn"]] = asks["to"]
            box.do(*[f"lift {spot}"] * bool(spot), *[f"set {asks['to']}"] * bool(asks["to"]))
        elif box.last["waits_for"] in ("throw", "turn", "answer"):
            box.do("press roll")
        box.do("wait 500")
    box.do("wait 60000")


@pytest.mark.parametrize(
    ("game", "sensors", "code", "pace"),
    cases(
        [("speedway", True, "pl", "quick"), ("mill", False, "en", "quick")],
        [
            (game, sensors, code, pace)
            for game, sensors in [*((game, False) for game in (*GAMES, "mill")), ("speedway", True)]
            for code in ("pl", "en")
            for pace in ("quick", "normal", "slow")
        ],
    ),
)
def test_no_sentence_of_a_whole_game_is_cut_off(headless, tmp_path, game, sensors, code, pace):
    config = VOICE + SENSORS * sensors
    box = start(headless, tmp_path, game, config=config, language=code, pace=pace)
    play_at_once(box)
    assert len(box.spoken) > 8
    assert [sentence for sentence in box.spoken if not sentence["whole"]] == []
    # Nor is any step left unsaid, to spare it.
    pips = [each for each in box.spoken if re.fullmatch(r"\w+ (pips?|ocz\w+)\.", each["text"])]
    assert len(pips) == sum(action.startswith("roll") for action in box.last["actions"])
