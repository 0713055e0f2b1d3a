"""Families who know only the screen play under a camera. Each mill is a ninth of --camera-games."""

from collections import Counter

import pytest

from device.box.box import SpotsSeen
from device.games.mill.tracking.camera.pictures import Pictures
from device.games.mill.tracking.camera.ranking import Ranking
from tests.device.camera_tables import FilmedTable, IdealCameraTable
from tests.device.games.mill.camera_judge import judge_a_game
from tests.device.games.mill.players import MILLS

USUAL_CAMERA_GAMES = 18


def judged(sit_down, kind, seeds):
    """Counts of all that happened, and each game's fault."""
    totals, faults = Counter(), {}
    for seed in seeds:
        game = MILLS[seed % len(MILLS)]
        company = {"clumsy": seed % 11 != 10, "rival": seed // 6 % 4 == 1, "blot": seed % 13 == 12}
        counts, fault = judge_a_game(sit_down, kind, game, seed, **company)
        totals.update(counts)
        if fault:
            faults[seed] = fault.args
    return totals, faults


def in_words(counts):
    return ", ".join(f"{n} {what}" for what, n in sorted(counts.items()))


def test_whoever_follows_the_screen_ends_with_the_right_board_and_record(sit_down, request, report):
    seeds = range(150 if request.config.getoption("--long") else 13)
    totals, faults = judged(sit_down, IdealCameraTable, seeds)
    report(f"mills, ideal camera: {in_words(totals)}")
    assert not faults
    assert totals["confirmed late"] == totals["spots misread"] == 0
    assert totals["confirmed in 1 s"] > totals["actions"] / 2
    assert totals["questions"] <= totals["actions"] / 20
    mishaps = ("mistakes", "in one breath", "head", "die", "outage", "undo", "restart", "blot")
    assert [mishap for mishap in mishaps if not totals[mishap]] == []


@pytest.mark.long
@pytest.mark.parametrize("game", MILLS)
def test_the_same_in_pictures(sit_down, request, report, game):
    each = max((request.config.getoption("--camera-games") or USUAL_CAMERA_GAMES) // 9, 1)
    seeds = range(MILLS.index(game), each * len(MILLS), len(MILLS))
    totals, faults = judged(sit_down, FilmedTable, seeds)
    report(f"{game}, filmed: {in_words(totals)}")
    assert not faults
    assert totals["confirmed late"] <= totals["confirmed in 1 s"] / 50
    assert totals["questions"] + totals["instructions after a misreading"] <= totals["actions"] / 10


class DarkTable(IdealCameraTable):
    def _reading(self):
        self.trouble = "dark"
        reading = super()._reading()
        self.trouble = None
        return reading


class BlindToBlackTable(IdealCameraTable):
    def _reading(self):
        spots = super()._reading().spots
        return SpotsSeen({spot: () if on == ("black",) else on for spot, on in spots.items()})


class HidingTable(IdealCameraTable):
    def _reading(self):
        return SpotsSeen(
            {spot: None if on else on for spot, on in super()._reading().spots.items()}
        )


@pytest.mark.parametrize(
    ("kind", "why"),
    [(DarkTable, "buttons"), (HidingTable, "overruling"), (BlindToBlackTable, "overruling")],
)
def test_a_useless_camera_stalls_nothing_but_the_game_does_not_count(sit_down, kind, why):
    _, fault = judge_a_game(sit_down, kind, "mill", 0, clumsy=False)
    assert fault.args[0] == f"played by {why}"


def test_the_judge_catches_a_box_that_guesses(sit_down, monkeypatch):
    monkeypatch.setattr(Ranking, "_is_likely", lambda self, fit: fit is self.best)
    faults = (judge_a_game(sit_down, IdealCameraTable, "mill", seed)[1] for seed in range(30))
    assert any(fault and fault.args[0] == "wrong record" for fault in faults)


def test_the_judge_catches_a_box_that_overlooks_a_wrong_colour(sit_down, monkeypatch):
    wrong = Pictures.wrong

    def colour_blind(self, state):
        taken = state.white | state.black
        return {p: pawn for p, pawn in wrong(self, state).items() if not (pawn and p in taken)}

    monkeypatch.setattr(Pictures, "wrong", colour_blind)
    faults = (judge_a_game(sit_down, IdealCameraTable, "mill", seed)[1] for seed in range(30))
    assert any(faults)
