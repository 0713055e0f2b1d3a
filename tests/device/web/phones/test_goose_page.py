"""The Game of the Goose on the family's page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import PHONE, centre
from tests.device.table import BACK
from tests.device.web.phones.home import back_to_the_game, set_up
from tests.device.web.phones.test_thumbs import SMALL
from tests.device.web.phones.visitor import TV
from tests.device.web.test_signs import left_to_a_font

pytestmark = pytest.mark.long

SMALL_UPRIGHT = {"width": 320, "height": 568}
_IS_ON_TOP = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture
def with_real_dice(join):
    def with_real_dice(viewport=PHONE):
        table, phone = join("goose", viewport=viewport)
        table.press(BACK)
        table.choose("Settings", "Die")
        back_to_the_game(table)
        phone.catches_up()
        return table, phone

    return with_real_dice


def face(phone, die, pips):
    row = phone.page.get_by_role("group", name=f"{die} die")
    return row.get_by_role("button", name=f"Pips: {pips}")


def until_a_throw(table, phone):
    table.wait_until(lambda: table.machine.view.offer.throw or table.match.over)
    phone.catches_up()


@pytest.mark.parametrize("viewport", [SMALL_UPRIGHT, SMALL], ids=["upright", "sideways"])
def test_either_real_die_can_be_corrected_on_a_small_phone(with_real_dice, viewport):
    table, phone = with_real_dice(viewport)
    parts = phone.page.locator("#pips button, #go, #whose, .pawn.to-move")
    assert [part.evaluate(_IS_ON_TOP) for part in parts.all()] == [True] * 15
    assert phone.overflow()[0] == 0
    for die, pips in (("First", 2), ("Second", 1), ("First", 6)):
        face(phone, die, pips).tap()
    expect(phone.page.locator('#pips [aria-pressed="true"]')).to_have_count(2)
    phone.acts(phone.button("6 and 1: move!").tap)
    assert table.actions == ["roll 1 6"]


def test_double_taps_enter_no_throw_but_the_one_that_is_sent(with_real_dice):
    table, phone = with_real_dice()
    posts = []
    phone.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    send = centre(phone.page.locator("#go"))

    def tap_twice(point):
        for _ in range(2):
            phone.page.touchscreen.tap(*point)

    tap_twice(centre(face(phone, "First", 4)))
    tap_twice(send)
    expect(phone.page.locator("#go")).to_have_text("Pick both dice")
    tap_twice(centre(face(phone, "Second", 4)))
    expect(phone.page.locator("#go")).to_have_text("4 and 4: move!")
    assert posts == []
    phone.acts(lambda: tap_twice(send))
    until_a_throw(table, phone)
    assert table.actions == ["roll 4 4"]
    expect(phone.page.locator("#go")).to_have_text("Pick both dice")


def test_picks_are_dropped_when_the_throw_is_entered_elsewhere(with_real_dice):
    table, phone = with_real_dice()
    face(phone, "First", 3).tap()
    face(phone, "Second", 5).tap()
    set_up(table, "roll 3 5")
    until_a_throw(table, phone)
    expect(phone.page.locator('#pips [aria-pressed="true"]')).to_have_count(0)


def test_a_tv_shows_the_pictures_the_openings_and_who_is_held(join):
    table, tv = join("goose", "--players", "4", viewport=TV)
    set_up(table, "put 1 28", "roll 1 2")
    tv.catches_up()
    page = tv.page
    assert (tv.overflow(), left_to_a_font(page)) == ([0, 0], [])
    expect(page.locator("#example")).to_contain_text("Printed boards differ")
    drawn = page.locator(".special .picture").evaluate_all("all => all.map(p => p.outerHTML)")
    assert (len(drawn), len(set(drawn))) == (13 + 6, 1 + 6)
    expect(page.locator('[data-look="repeat"].field')).to_have_count(13)
    expect(page.locator(".field:has(.die-face)")).to_have_text(["26", "53"])
    expect(page.locator("#legend li:has(.die-face)")).to_have_count(2)
    expect(page.locator(".penalty")).to_have_text(["The well! Waits for help"])


def test_a_phone_plays_to_a_draw_and_replays_it(join):
    table, phone = join("goose")
    page = phone.page
    # Red takes an opening to 26 and then the well; blue goes 53, 55, 63, 59, 47 and to prison.
    for dice in ((3, 6), (4, 5), (2, 3), (1, 1), (6, 6), (1, 4)):
        table.die.next.extend(dice)
        phone.acts(phone.button("Throw the dice").tap)
        expect(page.locator("#go")).to_have_text("Throw the dice")
        until_a_throw(table, phone)
    table.wait_until("A draw")
    phone.catches_up()
    assert phone.spots() == ["31", "52"]
    expect(page.locator("#whose")).to_have_text("A draw")

    phone.button("Results").tap()
    phone.reads("#desk", "A draw. All the pawns are stuck")
    expect(page.locator(".wins td")).to_have_text(["0", "1", "0", "1"])
    page.locator(".games button").tap()
    phone.reads("#desk", "Move 0 of")
    phone.button("To the end").tap()
    expect(page.locator(".told")).to_contain_text("1 and 4")
    expect(page.locator(".company")).to_contain_text("The prison! No help came")
    expect(page.locator('.sketch .pawn[data-spot="52"]')).to_be_in_viewport()
    assert phone.overflow()[0] == 0
