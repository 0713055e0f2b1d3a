"""Families who know only the screen play the six mill games: 24 games, or 600 with --long."""

from collections import Counter, defaultdict

import pytest

from device.games.mill.tracking.verdict import Ranking
from tests.device.games.mill.judge import judge_a_game
from tests.device.games.mill.players import MILLS

CAREFUL = {"clumsy": False}
CLUMSY = {"clumsy": True}
COMPANY = {
    "careful": CAREFUL,
    "careful, against the computer": CAREFUL | {"rival": True},
    "clumsy": CLUMSY,
    "clumsy, against the computer": CLUMSY | {"rival": True},
    "clumsy, one point with no sensor": CLUMSY | {"blind": True},
    "clumsy, against the computer, one point with no sensor": CLUMSY
    | {"blind": True, "rival": True},
}
# Of each hundred games, in the same order.
SHARES = (8, 4, 56, 20, 8, 4)


def seating(long):
    """Who plays which game, with which seed."""
    if long:
        companies = [name for name, n in zip(COMPANY, SHARES, strict=True) for _ in range(6 * n)]
    else:
        careful, careful_alone, clumsy, alone, blind, blind_alone = COMPANY
        companies = [*[clumsy] * 12, *[alone] * 4, *[careful] * 3, careful_alone, *[blind] * 3]
        companies.append(blind_alone)
    return [(name, MILLS[seed % len(MILLS)], seed) for seed, name in enumerate(companies)]


def test_whoever_follows_the_screen_ends_with_the_right_board_and_record(sit_down, request, report):
    totals, faults = defaultdict(Counter), {}
    for company, game, seed in seating(request.config.getoption("--long")):
        counts, fault = judge_a_game(sit_down, game, seed, **COMPANY[company])
        totals[company].update(counts)
        if fault:
            faults[game, seed] = fault
    for company, counts in totals.items():
        report(f"mill, {company}: " + ", ".join(f"{n} {what}" for what, n in counts.items()))
    assert not faults
    assert not any(counts["sensors blamed"] for counts in totals.values())
    careful = totals["careful"] + totals["careful, against the computer"]
    assert careful["actions"]
    assert (careful["questions"], careful["revised"]) == (0, 0)
    # Beside a free point with no sensor every placement is asked about, however carefully made.
    clumsy = totals["clumsy"] + totals["clumsy, against the computer"]
    assert 0 < clumsy["questions"] <= clumsy["actions"] / 20


@pytest.mark.parametrize("fault", ["swapped colours", "wrong record"])
def test_the_judge_catches_a_box_that_guesses(sit_down, monkeypatch, fault):
    monkeypatch.setattr(Ranking, "_is_likely", lambda self, reading, doubt: reading is self.best)
    faults = (judge_a_game(sit_down, "mill", seed, clumsy=True)[1] for seed in range(60))
    assert any(each and each.args[0] == fault for each in faults)
