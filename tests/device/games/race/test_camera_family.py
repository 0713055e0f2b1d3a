"""A family that knows only the screen races under a camera: see `--camera-games`."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from device.box.box import SpotsSeen
from tests.device.camera_tables import FilmedTable, IdealCameraTable
from tests.device.games.race.camera_judge import CameraJudge
from tests.device.games.race.judge import MEETINGS

GAMES_IN_TURN = ("speedway", "rally", "dakar")
PLAYERS_IN_TURN = (2, 3, 2, 4)
USUAL_CAMERA_GAMES = 18


def race(sit_down, kind, seed, meeting=None):
    """With a `meeting`, it is the Goose."""
    game = "goose" if meeting else GAMES_IN_TURN[seed % len(GAMES_IN_TURN)]
    turn = seed if meeting else seed // len(GAMES_IN_TURN)
    players = PLAYERS_IN_TURN[turn % len(PLAYERS_IN_TURN)]
    rules = {"speedway": ("--rule", "laps=1"), "goose": ("--rule", f"meeting={meeting}")}.get(
        game, ()
    )
    flags = ("--game", game, "--players", str(players), *rules)
    table = sit_down(*flags, kind=kind, simulated=True, seed=seed)
    if seed % 7 == 6:
        *people, last = table.match.seats
        table.match.change_seats([*people, replace(last, level=1)])
        table.box.current.show()
    counts = CameraJudge(table, Random(seed), clumsy=seed % 11 < 10).watch_a_race()
    table.close()
    return counts


def races(sit_down, kind, seeds, meeting=None):
    """The counts of the sound races, and the fault of each other one."""
    totals, faults = Counter(), []
    for seed in seeds:
        try:
            totals.update(race(sit_down, kind, seed, meeting))
        except AssertionError as fault:
            faults.append(f"seed {seed}: {fault}")
    return totals, "\n\n".join(faults)


def in_words(counts):
    return ", ".join(f"{n} {name}" for name, n in counts.items())


def test_whoever_follows_the_screen_ends_with_the_right_board(sit_down, request, report):
    seeds = range(45 if request.config.getoption("--long") else 6)
    totals, faults = races(sit_down, IdealCameraTable, seeds)
    report(f"race family, ideal camera: {in_words(totals)}")
    assert not faults, faults
    assert totals["misread"] == totals["overrulings"] == 0
    assert all(totals[mishap] for mishap in ("swaps", "spare pawns", "heads", "dice", "outages"))


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES_IN_TURN)
def test_the_same_in_pictures(game, sit_down, request, report):
    games = max(request.config.getoption("--camera-games") or USUAL_CAMERA_GAMES, 9)
    mills = games // 9 * 6
    seeds = range(GAMES_IN_TURN.index(game), games - mills, len(GAMES_IN_TURN))
    totals, faults = races(sit_down, FilmedTable, seeds)
    report(f"{game}, filmed: {in_words(totals)}")
    assert not faults, faults
    assert totals["overrulings"] <= 0.02 * totals["throws"]
    assert totals["throws vouched for"] >= 0.85 * totals["throws"]


@pytest.mark.parametrize("meeting", MEETINGS)
def test_the_goose_under_an_ideal_camera(meeting, sit_down, request, report):
    seeds = range(10 if request.config.getoption("--long") else 1)
    totals, faults = races(sit_down, IdealCameraTable, seeds, meeting)
    report(f"goose, {meeting}, ideal camera: {in_words(totals)}")
    assert not faults, faults
    assert totals["misread"] == totals["overrulings"] == 0
    assert totals[MEETINGS[meeting]] >= len(seeds)


@pytest.mark.long
@pytest.mark.parametrize("meeting", MEETINGS)
def test_the_goose_in_pictures(meeting, sit_down, request, report):
    """One game for every 40 of the others."""
    games = max((request.config.getoption("--camera-games") or USUAL_CAMERA_GAMES) // 40, 1)
    first = list(MEETINGS).index(meeting) * games
    totals, faults = races(sit_down, FilmedTable, range(first, first + games), meeting)
    report(f"goose, {meeting}, filmed: {in_words(totals)}")
    assert not faults, faults
    assert totals["overrulings"] <= 0.02 * totals["throws"]
    assert totals["throws vouched for"] >= 0.8 * totals["throws"]


class RedBlindTable(IdealCameraTable):
    def _reading(self):
        reading = super()._reading()
        if not isinstance(reading, SpotsSeen):
            return reading
        spots = reading.spots.items()
        return SpotsSeen({at: on and tuple(c for c in on if c != "red") for at, on in spots})


class CoveredTable(IdealCameraTable):
    """Its camera calls every spot hidden that a pawn has moved to."""

    def _reading(self):
        reading = super()._reading()
        if not isinstance(reading, SpotsSeen) or not self.actions:
            return reading
        return SpotsSeen({at: None if on else on for at, on in reading.spots.items()})


class DarkTable(IdealCameraTable):
    def spoil(self, trouble):
        super().spoil(trouble or "dark")


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        pytest.param(RedBlindTable, "the camera is overruled", marks=pytest.mark.long),
        pytest.param(CoveredTable, "played by buttons", marks=pytest.mark.long),
        (DarkTable, "played by buttons"),
    ],
)
def test_a_useless_camera_stalls_nothing_but_the_race_does_not_count(sit_down, kind, fault):
    table = sit_down("--game", "speedway", "--rule", "laps=1", kind=kind, simulated=True)
    judge = CameraJudge(table, Random(0), clumsy=False)
    table.spoil(None)
    with pytest.raises(AssertionError, match=fault):
        judge.watch_a_race()
