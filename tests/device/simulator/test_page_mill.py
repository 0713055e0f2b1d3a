"""The mill board in real Chromium, against the real `boardside sim`."""

import pytest
from playwright.sync_api import expect

from rules.mill.board import POINTS
from tests.device.simulator.session import NO_SENSORS, centre

WHITE_STARTS = ("--rule", "first=1")
WHITE_HAND, WHITE_LOST, BLACK_HAND, BLACK_LOST = range(4)


def point(user, name):
    return centre(user.page.locator(".point").nth(POINTS.index(name)))


def pawns_in_tray(user, tray):
    user.waits_until(
        "() => !document.querySelector('#pawns').getAnimations({subtree: true}).length"
    )
    box = user.page.locator(".tray rect").nth(tray).bounding_box()
    centres = [centre(pawn) for pawn in user.page.locator(".pawn").all()]
    return sum(
        0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] for x, y in centres
    )


@pytest.mark.long
def test_a_pawn_dragged_off_the_cross_mill_leaves_a_mark_until_it_is_back(start_sim, visit):
    user = visit(start_sim("--game", "mill-cross", *WHITE_STARTS, config=NO_SENSORS))
    page = user.page
    expect(page.locator("#example")).to_contain_text("Przykładowe ustawienie")
    pawn = page.get_by_role("button", name="CZARNY: a4").get_attribute("data-pawn")
    user.drag(pawn, centre(page.locator("#legend")))
    expect(page.locator(".mark")).to_have_attribute("data-spot", "a4")
    assert pawns_in_tray(user, BLACK_LOST) == 1
    user.drag(pawn, point(user, "a4"))
    user.sees_pawn(pawn, "a4")
    expect(page.locator(".mark")).to_have_count(0)


@pytest.mark.long
def test_a_pawn_placed_by_buttons_leaves_the_hand_by_itself(start_sim, visit):
    user = visit(start_sim("--game", "mill", *WHITE_STARTS, config=NO_SENSORS))
    user.answers("Postaw pionek", "roll")
    expect(user.page.locator("#log")).to_contain_text("stawia na")
    user.sees_pawn("1-1", user.page.locator("#log").text_content()[-2:])
    assert [pawns_in_tray(user, tray) for tray in (WHITE_HAND, WHITE_LOST, BLACK_HAND)] == [8, 0, 9]


@pytest.mark.long
def test_dragging_alone_closes_a_mill_and_captures(start_sim, visit):
    user = visit(start_sim("--game", "mill", *WHITE_STARTS))
    user.reads("Postaw pionek")
    last_move = user.page.locator("#log li").first
    for pawn, name in (("1-1", "a7"), ("2-1", "a1"), ("1-2", "d7"), ("2-2", "d1"), ("1-3", "g7")):
        user.drag(pawn, point(user, name))
        expect(last_move).to_contain_text(f"stawia na {name}")
    user.drag("2-1", centre(user.page.locator("#legend")))
    expect(last_move).to_contain_text("zbija z a1")
    assert [pawns_in_tray(user, tray) for tray in (WHITE_HAND, BLACK_HAND, BLACK_LOST)] == [6, 7, 1]
