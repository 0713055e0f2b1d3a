"""The cursor: its order is fixed, an arrow goes the way it points, and few presses are needed."""

from math import dist
from random import Random
from statistics import median

import pytest

from rules import new_game
from rules.actions import Capture, Move
from rules.computer.advice import advise
from rules.mill import POINTS, coordinates
from tests.device.games.mill.players import cursor, from_the_left, seated, skip_to
from tests.device.games.mill.positions import ALL_PLACED, MILL_AHEAD
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, QuickTable


def aim_at(table, choice):
    """Press the arrow that points to the choice until the cursor is on it. Gives the presses."""
    presses = 0
    while (here := cursor(table)) != choice:
        table.press(NEXT if from_the_left(choice) > from_the_left(here) else PREVIOUS)
        presses += 1
        assert presses < 10, (here, choice)
    return presses


@pytest.mark.parametrize("position", ["", "d2", "a7 g1 d5", MILL_AHEAD])
def test_following_the_arrows_reaches_any_point_in_five_presses(sit_down, position):
    table = seated(sit_down, kind=QuickTable)
    skip_to(table, position)
    for point in set(POINTS) - set(position.split()):
        assert aim_at(table, point) <= 5
        table.press(BACK, BACK)


@pytest.mark.parametrize("position", ["d2", "a7 g1 d5", ALL_PLACED])
@pytest.mark.parametrize(("arrow", "way"), [(NEXT, 1), (PREVIOUS, -1)])
def test_an_arrow_goes_its_way_to_the_edge_and_then_round_through_every_choice(
    sit_down, position, arrow, way
):
    table = seated(sit_down, kind=QuickTable)
    skip_to(table, position)
    choices = sorted(map(str, table.match.game.legal(table.state)), key=from_the_left)[::way]
    seen = [cursor(table)]
    while seen[-1] != choices[-1]:
        table.press(arrow)
        seen.append(cursor(table))
    assert seen == [choice for choice in choices if choice in seen]
    assert [table.press(arrow) or cursor(table) for _ in choices] == choices


def test_a_wrong_arrow_leaves_every_point_within_reach(sit_down):
    table = seated(sit_down, kind=QuickTable)
    table.press(NEXT)
    seen = {table.press(PREVIOUS) or cursor(table) for _ in range(30)}
    assert seen == set(POINTS)


def recorded_game(seed):
    """Each state and action of a game between two computers of level 1, 2 or 3."""
    game, chance, steps = new_game("mill"), Random(seed), []
    state = game.start()
    while state.turn:
        options = {"level": 1 + seed % 3, "seed": chance.getrandbits(30), "max_depth": 2}
        action = advise(game, state, should_stop=lambda: False, **options).action
        steps.append((game.legal(state), action))
        state, _ = game.apply(state, action)
    return steps


def presses_by_nearness(steps):
    """The yardstick: a pawn and then its end, each the shorter way round a ring, nearest first."""
    near, presses = POINTS[0], 0

    def reach(point, points):
        ring = sorted(
            set(points), key=lambda p: (dist(coordinates(near), coordinates(p)), POINTS.index(p))
        )
        return min(ring.index(point), len(ring) - ring.index(point)) + 1

    for legal, action in steps:
        if isinstance(action, Move):
            presses += reach(action.start, (each.start for each in legal))
            presses += reach(action.end, (each.end for each in legal if each.start == action.start))
            near = action.end
        else:
            presses += reach(action.point, (each.point for each in legal))
            near = near if isinstance(action, Capture) else action.point
    return presses


def test_whole_games_take_far_fewer_presses_than_stepping_by_nearness(sit_down, request, report):
    ours, yardstick = [], []
    for seed in range(1000, 1300 if request.config.getoption("--long") else 1015):
        steps, table = recorded_game(seed), seated(sit_down, kind=QuickTable)
        presses = 0
        for _, action in steps:
            presses += aim_at(table, str(action).removeprefix("x")) + 1
            table.press(ROLL)
        assert table.actions == [str(action) for _, action in steps]
        table.close()
        ours.append(presses)
        yardstick.append(presses_by_nearness(steps))
    report(f"mill by buttons: median {median(ours)} presses, by nearness {median(yardstick)}")
    assert median(ours) <= 0.7 * median(yardstick)
