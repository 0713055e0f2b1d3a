"""The family's page in Chromium, in hurried hands: sideways, tapped twice, and out of date."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import PHONE, centre
from tests.device.table import BACK
from tests.device.web.phones.home import ANY_PORT, invite, server_of, set_up, until_unlocked
from tests.device.web.phones.visitor import address_of
from tests.device.web.test_signs import left_to_a_font

pytestmark = pytest.mark.long

SMALL, LARGE = {"width": 640, "height": 320}, {"width": 932, "height": 400}
SIDEWAYS = pytest.mark.parametrize("viewport", [SMALL, LARGE], ids=["small", "large"])
# Nothing lies over any of the board's corners, or its middle.
_IS_UNCOVERED = """(board) => {
    const { x, y, width, height } = board.getBoundingClientRect();
    const points = [[0.05, 0.05], [0.95, 0.05], [0.5, 0.5], [0.05, 0.95], [0.95, 0.95]];
    return points.every(([across, down]) =>
        board.contains(document.elementFromPoint(x + across * width, y + down * height)));
}"""


@SIDEWAYS
@pytest.mark.parametrize("game", ["speedway", "dakar", "mill"])
def test_a_phone_on_its_side_shows_the_whole_board_and_plays(join, game, viewport):
    table, phone = join(game, "--rule", "first=1", viewport=viewport)
    board = phone.page.locator("#board")
    expect(board).to_be_in_viewport(ratio=0.99)
    assert board.evaluate(_IS_UNCOVERED)
    assert board.bounding_box()["height"] > 0.6 * viewport["height"]
    move = phone.page.get_by_role("button", name="g1" if game == "mill" else "Throw the die")
    expect(move).to_be_in_viewport(ratio=1)
    phone.acts(move.tap)
    assert len(table.actions) == 1
    assert phone.overflow()[0] == 0


@SIDEWAYS
def test_a_phone_on_its_side_answers_menus(join, viewport):
    table, phone = join("dakar", viewport=viewport)
    table.press(BACK)
    phone.catches_up()
    phone.chooses(phone.option("Rules").tap)
    for name in ("Previous", "OK", "Next", "Go back"):
        expect(phone.button(name)).to_be_in_viewport(ratio=1)
    assert left_to_a_font(phone.page) == []


def stop_the_clock(phone):
    """However busy the machine is, the next tap comes at once."""
    phone.page.evaluate("() => { Object.defineProperty(Event.prototype, 'timeStamp', {value: 0}) }")


def open_names(table, phone, *names):
    table.box.data.preferences.choose("names", list(names))
    phone.button("Names").tap()
    phone.reads("#desk", f"Names: {len(names)} of 12")


def listed(phone):
    return phone.page.locator(".names input").evaluate_all("all => all.map(each => each.value)")


def test_a_double_tap_removes_one_name(join):
    table, phone = join("dakar")
    open_names(table, phone, "Ola", "Kuba", "Zosia", "Jan")
    phone.button("Remove the name Jan").tap()
    phone.reads("#desk", "Removed: Jan")
    stop_the_clock(phone)
    place = centre(phone.button("Remove the name Ola"))
    phone.page.touchscreen.tap(*place)
    phone.reads("#desk", "Removed: Ola")
    assert centre(phone.button("Remove the name Kuba")) == pytest.approx(place, abs=5)
    phone.page.touchscreen.tap(*place)
    phone.button("Remove the name Zosia").tap()
    phone.until(lambda: len(listed(phone)) == 1)
    assert listed(phone) == ["Kuba"]


def test_a_rename_from_a_stale_page_is_refused_and_the_next_reaches_the_game(join):
    table, phone = join("dakar")
    open_names(table, phone, "Ola", "Kuba")
    table.box.data.preferences.choose("names", ["Aleksandra", "Kuba"])
    phone.page.get_by_role("textbox", name="The name Ola").fill("Olka")
    phone.page.keyboard.press("Enter")
    phone.reads("#desk", "“Ola” is no longer on the list")
    phone.until(lambda: listed(phone) == ["Aleksandra", "Kuba"])
    table.press(BACK)
    table.choose("Who plays?", "RED", "Aleksandra")
    phone.page.get_by_role("textbox", name="The name Aleksandra").fill("Olka")
    phone.page.keyboard.press("Enter")
    phone.reads("#desk", "Changed to: Olka")
    phone.button("Game").tap()
    phone.reads("#whose", "Olka")


@pytest.fixture
def unpaired(sit_down, visit):
    table = sit_down("--game", "dakar", config=ANY_PORT)
    invitation = invite(table)
    phone = visit(table, address_of(invitation, scanned=False), PHONE)
    expect(phone.button("Pair")).to_be_visible()
    return table, phone, invitation.code


def test_a_double_tap_pairs_once_and_does_nothing_in_the_game(unpaired):
    table, phone, code = unpaired
    posts = []
    phone.page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    phone.page.locator("#code").fill(code)
    stop_the_clock(phone)
    place = centre(phone.button("Pair"))
    for _ in range(2):
        phone.page.touchscreen.tap(*place)
    phone.reads("#title", "Dakar")
    assert len(table.box.data.paired_phones.hashes) == 1
    phone.page.evaluate("() => { onclick = () => document.body.classList.add('tapped'); }")
    phone.page.touchscreen.tap(*place)
    assert phone.page.locator(".tapped").count() == 0
    assert [url.rsplit("/")[-1] for url in posts] == ["pair"]


def test_an_unpaired_page_follows_the_language_and_keeps_what_is_typed(unpaired):
    table, phone, code = unpaired
    phone.page.locator("#code").fill(code[:3])
    table.box.data.preferences.choose("language", "pl")
    with phone.page.expect_response("**/hello") as greeting:
        phone.reads("#pairing", "Połącz się z pudełkiem")
    assert set(greeting.value.json()) == {"paired", "texts"}
    expect(phone.page.locator("#code")).to_have_value(code[:3])
    assert left_to_a_font(phone.page) == []
    assert phone.spots() == []


def test_the_headline_names_the_winner_of_a_stopped_race_and_then_nobody(join):
    table, phone = join("speedway", "--rule", "laps=1", "--players", "3")
    set_up(table, "put 1 47/1", "roll 1")
    until_unlocked(table)
    table.choose("No")
    phone.catches_up()
    expect(phone.page.locator("#whose")).to_have_text("The winnerRED")
    expect(phone.page.locator('#standings [aria-current="true"]')).to_have_count(0)
    table.press(BACK)
    table.choose("Another game")
    phone.catches_up()
    assert phone.page.locator("#whose").get_attribute("hidden") is not None


def test_a_draw_and_a_damaged_record_are_told_in_the_familys_language(join):
    table, phone = join("mill")
    note = phone.page.locator("#damaged")
    expect(note).to_be_hidden()
    table.match.damaged = True
    phone.catches_up()
    expect(note).to_be_in_viewport()
    expect(note).to_have_text("Part of this game's record was lost: check the pawns.")
    table.box.data.preferences.choose("language", "pl")
    set_up(table, "draw")
    phone.catches_up()
    expect(phone.page.locator("#whose")).to_have_text("Remis")
    expect(note).to_contain_text("Część zapisu tej gry przepadła")


def test_eight_tabs_of_one_browser_fit_under_the_limit_for_an_address(join, browser):
    table, phone = join("dakar")
    with browser.new_context(storage_state=phone.page.context.storage_state()) as context:
        failures = []
        context.on("requestfailed", failures.append)
        tabs = [context.new_page() for _ in range(8)]
        for tab in tabs:
            tab.goto(phone.page.url, wait_until="commit")
        for tab in tabs:
            expect(tab.locator("#whose")).to_contain_text("RED")
        assert (failures, len(server_of(table)._viewers)) == ([], 9)
