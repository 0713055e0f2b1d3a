"""The Game of the Goose in real Chromium, against the real `boardside sim`."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import centre
from tests.device.simulator.test_page_meetings import THROW, spots

pytestmark = pytest.mark.long

# Each throw, the marks to which pawns are dragged, and where red and blue then stand.
GAME = [
    ((1, 4), ["5", "10"], ["10", "0"]),
    ((4, 5), ["53"], ["10", "53"]),
    ((1, 3), ["14", "18", "22"], ["22", "53"]),
    ((6, 6), ["63", "61"], ["22", "61"]),
    ((4, 5), ["31"], ["31", "61"]),
]


@pytest.mark.parametrize("drags", [False, True], ids=["self-moving", "dragged"])
def test_a_game_of_geese_a_bounce_and_the_well_is_played_over_reeds(start_sim, visit, drags):
    throws = [pips for dice, *_ in GAME for pips in dice]
    sim = start_sim("--game", "goose", rigged={"throws": (*throws, 1, 1), "hurried": not drags})
    user = visit(sim, reduced_motion="reduce")
    page = user.page
    user.switch.set_checked(not drags)
    user.reads(f"CZERWONY · {THROW} kostkami")
    for turn, (_, marks, stand_on) in enumerate(GAME):
        user.press("roll")
        for spot in marks if drags else ():
            user.drag(f"{turn % 2 + 1}-1", centre(page.locator(f'.mark[data-spot="{spot}"]')))
        user.reads(f"{('NIEBIESKI', 'CZERWONY')[turn % 2]} · {THROW}")
        assert spots(user) == stand_on
        expect(page.locator('#standings [data-place=""]')).to_have_count(2)
    expect(page.locator(".penalty")).to_have_text(["Studnia! Czeka na pomoc"])

    user.switch.check()
    user.press("roll")
    expect(page.locator('[data-place="1"]')).to_contain_text("NIEBIESKI")
    user.sees_pawn("2-1", "")
