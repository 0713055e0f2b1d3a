"""A family that knows only the screen races over the sensors: 20 games, or 1,200 with --long."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.device.games.race.judge import MEETINGS, play_a_race
from tests.device.table import SENSORS, QuickTable, Table

GAMES_IN_TURN = ("speedway", "rally", "speedway", "rally", "dakar")
BATCHES = 4


def seat(sit_down, seed, kind=QuickTable):
    game = GAMES_IN_TURN[seed % len(GAMES_IN_TURN)]
    rules = ("--rule", f"laps={1 + seed % 2}") if game == "speedway" else ()
    flags = ("--game", game, "--players", str(2 + seed % 3), *rules)
    return seated(sit_down, flags, seed, kind)


def seated(sit_down, flags, seed, kind):
    table = sit_down(*flags, kind=kind, config=SENSORS, simulated=True, seed=seed)
    if seed % 7 == 0:
        *people, last = table.match.seats
        table.match.change_seats([*people, replace(last, level=1)])
        table.box.current.show()
    return table


def goose(sit_down, meeting, seed, kind=QuickTable):
    flags = ("--game", "goose", "--players", str(2 + seed % 3), "--rule", f"meeting={meeting}")
    table = seated(sit_down, flags, seed, kind)
    counts = play_a_race(table, Random(f"{meeting} {seed}"), clumsy=seed % 11 > 0)
    table.close()
    return counts


@pytest.mark.parametrize("batch", range(BATCHES))
def test_whoever_follows_the_screen_ends_with_the_right_board(batch, sit_down, request, report):
    games = (400 if request.config.getoption("--long") else 12) // BATCHES
    totals = Counter()
    for seed in range(batch * games, (batch + 1) * games):
        table = seat(sit_down, seed)
        totals.update(play_a_race(table, Random(seed), clumsy=seed % 11 > 0))
        table.close()
    report("race family: " + ", ".join(f"{n} {name}" for name, n in totals.items()))
    assert totals["crashes and bumps"] >= 5 * games


@pytest.mark.parametrize("meeting", MEETINGS)
@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(range(6, 8), id="few"),
        *(
            pytest.param(range(n, n + 50), id=str(n), marks=pytest.mark.long)
            for n in range(0, 200, 50)
        ),
    ],
)
def test_the_same_in_the_goose(meeting, seeds, sit_down, report):
    totals = sum((goose(sit_down, meeting, seed) for seed in seeds), Counter())
    report(f"goose family, {meeting}: " + ", ".join(f"{n} {name}" for name, n in totals.items()))
    assert totals[MEETINGS[meeting]] >= 2 * len(seeds)
    assert min(totals["flights of geese"], totals["bounces"]) >= len(seeds)


@pytest.mark.parametrize("seed", [2, 6], ids=["speedway", "rally"])
def test_the_same_through_the_real_drivers(seed, sit_down):
    table = seat(sit_down, seed, kind=Table)
    assert play_a_race(table, Random(seed))["crashes and bumps"]
