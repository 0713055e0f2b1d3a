"""The simulator's desk tabs, and its phones' menu, which serves the family's page on loopback."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS, PHONE
from tests.device.web.phones.home import ANY_PORT

CONFIG = f'language = "en"\n{NO_LOCKOUT}{NO_SENSORS}{ANY_PORT}'


def choose(user, label, way):
    while label not in (shown := user.caption.inner_text()).split(" · ")[1:]:
        user.press(way)
        expect(user.caption).not_to_have_text(shown)
    user.press("roll")
    expect(user.caption).not_to_have_text(shown)


@pytest.mark.long
def test_a_phone_pairs_with_the_simulated_box_and_throws(start_sim, visit, browser):
    user = visit(start_sim("--game", "dakar", config=CONFIG))
    user.answers("Throw", "back")
    user.reads("Back to the game")
    for label in ("Settings", "Phones, TV", "Switch on"):
        choose(user, label, "previous")
    user.reads("Code:")
    code, address = user.caption.inner_text().split(" · ")[1:]
    assert re.fullmatch(r"127\.0\.0\.1:\d+", address)
    with browser.new_page(viewport=PHONE) as phone:
        phone.goto(f"http://{address}/{code.replace(' ', '')}")
        expect(phone.locator("#spoken")).to_contain_text(code)
        expect(phone.locator("#title")).to_have_text("Dakar")
        while "Throw" not in (shown := user.caption.inner_text()):
            user.press("back")
            expect(user.caption).not_to_have_text(shown)
        phone.get_by_role("button", name="Throw the die").click()
        expect(user.page.locator("#log li").first).to_contain_text("RED")


def test_keys_typed_on_a_desk_tab_do_not_reach_the_box(start_sim, visit):
    user = visit(start_sim("--game", "dakar", config=CONFIG))
    user.page.get_by_role("button", name="Names").press("Enter")
    field = user.page.locator("#desk input").first
    field.press_sequentially("Ola Ex")
    for key in ("Backspace", "ArrowLeft", "Enter"):
        field.press(key)
    expect(user.page.locator("#desk .names input")).to_have_value("Ola E")
    user.page.get_by_role("button", name="Game", exact=True).click()
    user.answers("Throw", "back")
    user.reads("Back to the game")
    expect(user.page.locator("#log")).to_have_text("Nobody has moved yet.")
