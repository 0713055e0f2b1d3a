"""Self-moving pawns beside a hand, and where only a hand may act. In real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import NO_LOCKOUT
from tests.device.simulator.test_page_mill import WHITE_HAND, WHITE_STARTS, pawns_in_tray, point
from tests.device.simulator.test_page_races import board_file

pytestmark = pytest.mark.long

WHITE = ["a7", "d6", "e5", "g4", "f2", "c3"]
BLACK = ["g7", "b6", "c4", "e3", "d2", "a1"]


def on_board(user, pawns=".pawn"):
    return user.page.locator(f'{pawns}:not([data-spot=""])')


def spots(pawns):
    return {pawn.get_attribute("data-spot") for pawn in pawns.all()}


def test_a_pawn_let_go_after_it_was_asked_for_catches_up(start_sim, visit, tmp_path):
    plain = board_file(tmp_path, 'game = "speedway"\n[colours]\n')
    user = visit(start_sim("--game", "speedway", "--board", plain))
    user.pawn("1-1").hover()
    user.page.mouse.down()
    user.answers("CZERWONY · ◉ Rzuć", "roll")
    expect(user.page.locator('.mark:not([data-spot="0/1"])')).to_have_count(1)
    user.page.mouse.up()
    user.reads("NIEBIESKI · ◉ Rzuć")


def test_teaching_waits_for_a_hand_and_marks_the_place(start_sim, visit):
    user = visit(start_sim(config=NO_LOCKOUT))
    user.chooses("Ustawienia", "Czujniki", "Młynki", "Naucz")
    user.reads("Postaw pionek na · a7")
    expect(user.page.locator(".mark")).to_have_attribute("data-spot", "a7")
    expect(on_board(user)).to_have_count(0)
    user.drag("1-1", point(user, "a7"))
    user.reads("Postaw pionek na · d7")
    expect(user.page.locator(".mark")).to_have_attribute("data-spot", "d7")


def test_a_familys_opening_is_set_on_an_empty_board_and_stays_on_the_page(start_sim, visit):
    user = visit(start_sim(*WHITE_STARTS, config=NO_LOCKOUT))
    user.chooses("Nowa gra", "Młynek krzyżowy", "Z drugą osobą", "Podam teraz")
    user.reads("0 z 6")
    expect(on_board(user)).to_have_count(0)
    user.press("roll")
    expect(user.page.locator(".mark")).to_have_attribute("data-spot", "a7")
    assert pawns_in_tray(user, WHITE_HAND) == 6
    for player, side, then in ((1, WHITE, "Teraz ustaw czarne"), (2, BLACK, "Gotowe?")):
        for number, name in enumerate(side, 1):
            user.drag(f"{player}-{number}", point(user, name))
        user.reads(then)
    user.press("roll")
    user.answers("Gramy!", "next", "next")
    user.reads("podane przez was")
    expect(user.page.locator("#example")).to_be_hidden()
    assert spots(on_board(user, ".pawn[data-colour=white]")) == set(WHITE)
    assert spots(on_board(user, ".pawn[data-colour=black]")) == set(BLACK)
