"""The desk on the real box's page: paired in Chromium, beside buttons on mock pins."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import PHONE, centre
from tests.device.web.phones.home import ANY_PORT, back_to_the_game, invite
from tests.device.web.phones.visitor import TV, Visitor, address_of


@pytest.fixture(params=[PHONE, TV], ids=["phone", "tv"])
def visitor(request, sit_down, browser):
    table = sit_down(config=ANY_PORT)
    visitor = Visitor(browser, table, address_of(invite(table)), request.param)
    visitor.reads("#spoken", "Paired!")
    back_to_the_game(table)
    yield visitor
    visitor.page.close()
    assert visitor.errors == []


def press(visitor, *names):
    for name in names:
        button = visitor.button(name)
        visitor.until(button.count)
        button.tap() if visitor.page.viewport_size == PHONE else button.click()


@pytest.mark.long
def test_paint_a_board_play_on_it_to_the_end_and_replay_the_game(visitor):
    table, page = visitor.table, visitor.page
    press(visitor, "Boards", "Change: Speedway", "field 6, lane 1: No colour")
    on_the_oval = page.locator('.sketch [data-story="6/1"] .ground')
    on_the_oval.scroll_into_view_if_needed()
    page.get_by_role("radio", name="Red").check()
    page.mouse.click(*centre(on_the_oval))
    expect(visitor.button("field 6, lane 1: Red")).to_have_count(1)
    page.get_by_role("radio", name="Green").check()
    press(visitor, "field 6, lane 1: Red")

    table.box.data.preferences.choose("language", "pl")
    table.wait(100)
    visitor.until(visitor.button("pole 6, tor 1: Zielone").count)
    assert visitor.overflow()[0] == 0
    press(visitor, "Zapisz")
    visitor.reads("#desk", "Zapisano")

    table.choose("Nowa gra", "Żużel", "2", "Okrążenia", "1", "Gramy!")
    for pips in [6, 1] * 7:
        table.throw(pips)
        table.wait_until("Rzuć kostką")
    table.throw(1)
    table.wait_until("wygrywa")

    press(visitor, "Wyniki")
    visitor.reads("#desk", "CZERWONY wygrywa!")
    page.get_by_role("button", name="Gra nr 1").click()
    press(visitor, "Następny ruch")
    red = page.locator('.sketch .pawn[data-colour="red"]')
    expect(red).to_have_attribute("data-spot", "11/1")
    press(visitor, "Na koniec", "Poprzedni ruch")
    expect(red).to_have_attribute("data-spot", "47/1")
    expect(page.locator(".told")).to_contain_text("Ruch 14 z 15")
    assert visitor.overflow()[0] == 0
