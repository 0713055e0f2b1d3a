"""Damaged games and a later release's, on the page, in real Chromium at a phone's size."""

import pytest
from playwright.sync_api import expect

from device.players import Seat
from tests.device.machine import card
from tests.device.menus.test_results import play
from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS
from tests.device.table import QuickTable
from tests.device.web.api.test_page import BY_FINGER, click, fits_the_screen, was_refused

pytestmark = pytest.mark.long


def test_the_game_in_hand_and_the_book_say_what_is_damaged(start_sim, visit, tmp_path):
    table = QuickTable(tmp_path)
    seats = (Seat("red", "Ola"), Seat("blue", level=4))
    for _ in range(3):
        play(table, seats, "roll 2", "roll 3", "roll 4")
    play(table, seats, "roll 1", "roll 2")
    card.rewrite(table.data_dir, 1, '"dakar"', '"ludo"')
    card.spoil(table.data_dir, 2, 3)
    card.spoil(table.data_dir, 4, 2)
    # This start mends the files, and so keeps the simulator's log empty.
    table.restart()
    table.close()

    user = visit(start_sim(config=NO_LOCKOUT + NO_SENSORS), **BY_FINGER)
    page = user.page
    expect(page.get_by_text("Część zapisu tej gry przepadła")).to_be_visible()
    click(page, "Wyniki")
    whole, damaged, newer = map(page.locator(".games li").nth, range(3))
    expect(whole).to_contain_text("Ola wygrywa!")
    expect(whole).not_to_contain_text("uszkodzony")
    expect(damaged).to_contain_text("Zapis uszkodzony")
    expect(newer).to_contain_text("Zapisała ją nowsza wersja")
    assert fits_the_screen(page)
    damaged.get_by_role("button").click()
    expect(page.locator(".told")).to_contain_text("Ruch 0 z 2")
    expect(page.get_by_text("Zapis uszkodzony: karta")).to_be_visible()
    page.go_back()
    newer.get_by_role("button").click()
    was_refused(user, "zaktualizuj pudełko")
