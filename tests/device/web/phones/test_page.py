"""The family's page in Chromium, on a phone and on a TV."""

import pytest
from playwright.sync_api import expect

from device.players import Seat
from device.ui.menu import ask
from device.ui.prompt import Option
from tests.device.simulator.session import PHONE
from tests.device.table import BACK, NEXT, ROLL
from tests.device.web.phones.gallery import switch_on
from tests.device.web.phones.home import (
    ANY_PORT,
    back_to_the_game,
    free_port,
    invite,
    open_phones_menu,
    set_up,
    until_asked,
    until_unlocked,
)
from tests.device.web.phones.visitor import TV, address_of

pytestmark = pytest.mark.long

MEADOW = """game = "dakar"
length = 12
[rules]
entry = [1, 2, 3, 4, 5, 6]
[fields]
3 = { wait = 2, text = "<b>Mud</b>" }
"""
PLAIN = 'game = "speedway"\n[colours]\ngreen = [40]\n'
SIZES = pytest.mark.parametrize("viewport", [PHONE, TV], ids=["phone", "tv"])


@SIZES
def test_a_typed_code_pairs_and_the_page_follows_a_race_pressed_on_the_pins(
    sit_down, visit, viewport
):
    table = sit_down("--game", "dakar", config=ANY_PORT, board=MEADOW)
    invitation = invite(table)
    visitor = visit(table, address_of(invitation, scanned=False), viewport)
    page, field = visitor.page, visitor.page.get_by_label("The code on the box's screen")
    expect(field).to_be_focused()
    page.keyboard.type("12\n")
    visitor.reads("#pairing-refusal", "That code is wrong")
    assert visitor.spots() == []
    page.keyboard.type(f"{invitation.code[:3]} {invitation.code[3:]}\n")
    visitor.reads("#title", "Dakar")
    back_to_the_game(table)

    for pips, spots in [(3, ["3", "0"]), (5, ["3", "5"])]:
        table.throw(pips)
        table.wait_until("Throw")
        visitor.catches_up()
        assert visitor.spots() == spots
        expect(page.locator("#whose strong")).to_have_text("BLUE")
        expect(page.locator("#standings li").first).to_contain_text("Misses")
    expect(page.locator("#log li")).to_have_count(2)
    for pips in (6, 1):
        table.wait_until("Throw")
        table.throw(pips)
    table.wait_until("wins")
    visitor.catches_up()
    visitor.reads("#whose", "The winner")
    expect(page.locator("#standings li").last).to_contain_text("1st place")
    assert visitor.overflow()[0] == 0


def test_a_scanned_code_leaves_the_address_bar_and_the_pairing_stays(join):
    _, visitor = join("dakar")
    assert visitor.page.evaluate("location.pathname") == "/"
    visitor.page.reload()
    visitor.reads("#whose", "RED")


def test_a_phone_picks_a_lane_throws_and_claims_a_token(join):
    table, phone = join("speedway", "--rule", "tokens=claim", board=PLAIN)
    set_up(table, "put 1 45/1", "put 2 45/2")
    phone.catches_up()
    expect(phone.button("lane 2")).to_be_disabled()
    expect(phone.button("Throw the die")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator(".pawn.to-move")).to_be_in_viewport()
    phone.button("lane 3").tap()
    table.die.next.append(5)
    phone.acts(phone.button("Throw the die").tap)
    expect(phone.button("Throw the die")).to_be_disabled()
    table.wait_until(lambda: table.machine.view.offer.token)
    phone.catches_up()
    phone.acts(phone.button("Take the token").tap)
    assert table.actions[2:] == ["lane 3", "roll 5", "token"]


def test_a_keyboard_throws_turn_after_turn_and_a_screen_reader_hears_words(join):
    table, visitor = join("dakar", viewport=TV, board=MEADOW)
    visitor.button("Throw the die").focus()
    for name in ("RED", "BLUE"):
        spoken = visitor.page.locator("#spoken[aria-live=polite]")
        expect(spoken).to_contain_text(name)
        expect(spoken).not_to_contain_text("◉")
        table.die.next.append(2)
        visitor.acts(lambda: visitor.page.keyboard.press("Enter"))
        table.wait_until("Throw")
        visitor.catches_up()
    assert table.actions == ["roll 2", "roll 2"]


def test_a_phone_gives_a_real_dies_pips(join):
    table, phone = join("dakar")
    table.press(BACK)
    table.choose("Settings", "Die")
    back_to_the_game(table)
    phone.catches_up()
    assert phone.button("Pips: 5").locator(".pip").count() == 5
    phone.acts(phone.button("Pips: 5").tap)
    assert table.actions == ["roll 5"]


def test_a_tap_that_the_button_beat_is_refused_in_words(join):
    table, phone = join("dakar")
    held = []
    phone.page.route("**/play", lambda route: held.append(route))
    phone.button("Throw the die").tap()
    phone.until(lambda: held)
    table.press(ROLL)
    table.wait_until("Throw")
    held[0].continue_()
    phone.reads("#refusal", "The game had moved on")
    assert len(table.actions) == 1


def test_mill_moves_are_tapped_on_the_board(join):
    table, phone = join("mill-lasker", "--rule", "first=1")
    set_up(table, "a1", "b2", "d1", "d2", "g4", "b6")
    phone.catches_up()
    assert min(phone.button("g1: empty").bounding_box()[side] for side in ("width", "height")) > 43
    phone.button("g4: WHITE").tap()
    phone.reads("#prompt", "Where does the pawn on g4 go?")
    expect(phone.button("a7: empty")).to_be_disabled()
    phone.acts(phone.button("g1: empty").tap)
    phone.reads("#prompt", "Pick a pawn to capture")
    phone.acts(phone.button("b6: BLACK").tap)
    phone.acts(phone.button("a7: empty").tap)
    assert table.actions[6:] == ["g4-g1", "xb6", "a7"]
    assert sorted(filter(None, phone.spots())) == ["a1", "a7", "b2", "d1", "d2", "g1"]


def test_a_mill_move_by_keyboard_and_the_computers_reply(join):
    table, visitor = join("mill", "--rule", "first=1", viewport=TV)
    table.match.change_seats([Seat("white"), Seat("black", level=1)])
    set_up(table)
    visitor.catches_up()
    expect(visitor.page.locator("#standings li").last).to_contain_text("Computer")
    visitor.button("a7: empty").focus()
    visitor.page.keyboard.press("ArrowRight")
    visitor.acts(lambda: visitor.page.keyboard.press("Enter"))
    table.wait_until(lambda: table.machine.view.offer.confirm)
    visitor.catches_up()
    visitor.chooses(lambda: visitor.button("The computer's move is made").press("Enter"))
    visitor.reads("#prompt", "Pick an empty point")
    assert (table.actions[0], len(table.actions)) == ("d7", 2)


@SIZES
def test_a_question_and_a_rematch_are_answered_away_from_where_throw_was(join, viewport):
    table, visitor = join("dakar", "--players", "3", viewport=viewport, board=MEADOW)
    set_up(table, "put 1 11")
    visitor.catches_up()
    throw = visitor.button("Throw the die")
    throws_top = throw.bounding_box()["y"]
    visitor.page.evaluate("scrollTo(0, 10000)")
    table.die.next.append(1)
    visitor.acts(throw.click)
    until_asked(table)
    visitor.catches_up()
    expect(visitor.page.get_by_role("heading", name="Play on for places?")).to_be_in_viewport()
    expect(throw).to_be_hidden()
    expect(visitor.option("Yes")).to_be_disabled()
    options = visitor.page.locator("#options").bounding_box()
    assert options["y"] + options["height"] < throws_top

    until_unlocked(table)
    visitor.catches_up()
    visitor.chooses(visitor.option("the race is over").click)
    visitor.reads("#spoken", "wins")
    expect(visitor.page.locator("#whose")).to_contain_text("RED")
    until_unlocked(table)
    visitor.catches_up()
    visitor.chooses(visitor.option("Rematch").click)
    assert (table.match.over, table.actions) == (False, [])
    expect(throw).to_be_in_viewport(ratio=1)


def test_a_double_tap_answers_one_menu_but_leafs_two_pages(join):
    table, phone = join("dakar")
    page = phone.page
    phone.button("Menu").tap()
    phone.until(lambda: len(table.box.stage.scenes) > 1)
    phone.catches_up(hastily=True)
    with page.expect_response("**/play") as answer:
        phone.option("Back to the game").tap(force=True)
        phone.until(answer.is_done)
    assert len(table.box.stage.scenes) > 1
    expect(page.locator("#refusal")).to_be_empty()

    table.wait(800)
    phone.catches_up()
    phone.chooses(phone.option("Rules").tap)
    for _ in range(2):
        phone.chooses(phone.button("Next").tap)
    screen = page.locator("#menu").get_by_role("img")
    expect(screen).to_have_accessible_name(page.locator("#spoken").inner_text())
    assert phone.table.screen.index == 2


def test_a_double_tap_on_a_capture_leaves_the_opponent_their_turn(join):
    table, phone = join("mill", "--rule", "first=1")
    set_up(table, "a7", "a1", "d7", "d2", "g7")
    phone.catches_up()
    point = phone.page.locator('[data-point="a1"]')
    point.tap()
    phone.until(lambda: table.actions[-1] == "xa1")
    phone.catches_up(hastily=True)
    with phone.page.expect_response("**/play") as answer:
        point.tap(force=True)
        phone.until(answer.is_done)
    assert (answer.value.status, table.actions[-1]) == (409, "xa1")


def test_a_first_speedway_race_leads_a_phone_to_painting_the_board(sit_down, visit):
    table = sit_down(config=ANY_PORT)
    table.choose("New game", "Speedway", "2", "On a phone")
    table.wait_until("Code:")
    phone = visit(table, address_of(table.screen), PHONE)
    phone.reads("#menu", "Paint the board")
    phone.button("Paint the board").tap()
    place = phone.page.get_by_role("button", name="field 4, lane 1:")
    phone.until(place.count)
    place.tap()
    phone.button("Save").tap()
    phone.until(lambda: table.box.data.boards.get("speedway").is_given)
    table.choose("Speedway", "2", "Let's play!")
    assert list(map(str, table.match.game.board.colours)) == ["4/1"]


@SIZES
def test_a_long_list_follows_the_oled_and_is_answered_by_keyboard(join, viewport):
    table, visitor = join("dakar", viewport=viewport)
    throws_top = visitor.button("Throw the die").bounding_box()["y"]
    visitor.button("Throw the die").focus()
    chosen = []
    numbers = [Option(str(n), "flag", lambda n=n: chosen.append(n)) for n in range(200)]
    ask(table.box.stage, "Length", numbers, 150)
    table.press(NEXT)
    visitor.catches_up()
    marked = visitor.page.locator("#options [aria-current=true]")
    expect(marked).to_have_text("151")
    for button in (marked, visitor.button("Back")):
        expect(button).to_be_in_viewport(ratio=0.99)
        assert button.bounding_box()["y"] + button.bounding_box()["height"] < throws_top
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        visitor.page.keyboard.press(key)
    visitor.until(lambda: chosen)
    assert chosen == [152]


def test_names_and_field_texts_stay_plain_text(join):
    table, phone = join("dakar", board=MEADOW)
    table.match.change_seats([Seat("red", "<i>Ola"), Seat("blue")])
    set_up(table, "roll 3")
    phone.catches_up()
    phone.page.locator('[data-story="3"]').focus()
    phone.reads("#standings", "<i>Ola")
    phone.reads("#log", "<i>Ola")
    phone.reads("#story", "<b>Mud</b>")


@pytest.mark.parametrize("game", ["speedway", "dakar", "mill"])
def test_a_tv_shows_everything_at_once_in_large_type(join, game):
    table, tv = join(game, "--players", "2" if game == "mill" else "4", viewport=TV)
    while len(table.actions) < 14:
        set_up(table, str(table.match.game.legal(table.state)[0]))
    tv.catches_up()
    assert tv.overflow() == [0, 0]
    for part in ("#board", "#whose", "#standings", "#legend", "#controls"):
        expect(tv.page.locator(part)).to_be_in_viewport(ratio=0.99)
    sizes = tv.page.locator("#spoken, #log li, .facts, #legend li").evaluate_all(
        "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) > 22
    symbols = tv.page.locator("#standings .badge").evaluate_all(
        "all => all.map(each => each.dataset.symbol)"
    )
    assert len(set(symbols)) == len(table.match.seats)


def test_the_page_comes_back_by_itself_and_asks_again_once_forgotten(join):
    table, phone = join("dakar", config=f"[phones]\nport = {free_port()}\n")
    open_phones_menu(table)
    table.choose("Switch off")
    phone.reads("#link", "The box is out of reach")
    back_to_the_game(table)
    switch_on(table).restart(*table.flags)
    phone.catches_up()
    phone.acts(phone.button("Throw the die").tap)

    table.wait_until("Throw")
    open_phones_menu(table)
    table.choose("Forget", "Yes")
    expect(phone.page.locator("#pairing")).to_be_visible()
    expect(phone.page.locator("#board")).to_be_hidden()


def test_a_silent_connection_is_given_up_for_a_new_one(sit_down, visit):
    table = sit_down("--game", "dakar", config=ANY_PORT)
    tv = visit(table, address_of(invite(table)), TV)
    tv.reads("#title", "Dakar")
    tv.page.clock.install()
    tv.page.reload()
    tv.reads("#title", "Dakar")
    with tv.page.expect_websocket():
        tv.page.clock.fast_forward(16_000)


@SIZES
def test_the_desks_tabs_open_and_follow_the_boxs_language(join, viewport):
    table, visitor = join("dakar", viewport=viewport)
    visitor.button("Names").click()
    visitor.until(lambda: visitor.page.locator("#desk input").count())
    expect(visitor.page.locator("#board")).to_be_hidden()
    english = visitor.page.locator("#desk").inner_text()
    table.press(BACK)
    table.choose("Settings", "Polski")
    visitor.until(lambda: visitor.page.locator("#desk").inner_text() not in ("", english))
    visitor.button("Gra").click()
    expect(visitor.page.locator("#board")).to_be_visible()
