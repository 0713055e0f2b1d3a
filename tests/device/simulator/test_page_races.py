"""Races in real Chromium, against the real `boardside sim`."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS, PHONE, centre


def board_file(tmp_path, text):
    path = tmp_path / "board.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.long
def test_four_players_race_three_laps_from_the_first_screen_to_the_last_place(start_sim, visit):
    user = visit(start_sim(config=NO_LOCKOUT + NO_SENSORS), reduced_motion="reduce")
    page = user.page
    user.answers("Nowa gra", "roll")
    user.answers("W co gramy? · Żużel", "roll")
    user.answers("Ile osób gra? · 2", "next", "next", "roll")
    user.answers("Gramy!", "roll")
    user.reads("Rzuć kostką")
    expect(page.locator("#example")).to_contain_text("Przykładowe kolory")
    expect(page.locator("#standings .facts")).to_have_text(["Okrążenie 1 z 3"] * 4)

    while not page.locator('[data-place="4"]').count():
        user.hurries_on()

    for place in (1, 2, 3):
        card = page.locator(f'[data-place="{place}"]')
        expect(card).to_contain_text(f"{place}. miejsce")
        expect(card.locator(".tokens i")).to_have_count(3)
    expect(page.locator('[data-place="4"]')).to_contain_text("4. miejsce")
    user.reads(page.locator('[data-place="1"] strong').text_content() + " · wygrywa")
    expect(page.locator('.pawn[data-spot=""]')).to_have_count(3)


def test_a_pawn_that_moves_by_itself_satisfies_the_sensors(start_sim, visit, tmp_path):
    plain = board_file(tmp_path, 'game = "speedway"\n[colours]\n')
    user = visit(start_sim("--game", "speedway", "--board", plain))
    expect(user.page.locator("#example")).to_be_hidden()
    user.reads("CZERWONY · ◉ Rzuć")
    user.page.get_by_role("button", name="RZUT").click()
    user.reads("NIEBIESKI · ◉ Rzuć")
    pips = re.search(r"(\d) ocz", user.page.locator("#log").text_content())[1]
    user.sees_pawn("1-1", f"{pips}/1")


@pytest.mark.long
def test_on_the_oval_the_box_waits_for_a_dragged_pawn_and_corrects_a_wrong_one(
    start_sim, visit, tmp_path
):
    board = board_file(tmp_path, 'game = "speedway"\n[colours]\ngreen = ["28/3"]\n')
    user = visit(start_sim("--game", "speedway", "--board", board))
    mark = user.page.locator(".mark")
    user.page.get_by_label("Pionki ruszają się same").click()
    user.answers("CZERWONY · ◉ Rzuć", "roll")
    expect(mark).to_have_attribute("data-spot", re.compile("[1-6]/1"))
    landing = mark.get_attribute("data-spot")

    user.drag("1-1", centre(user.page.locator('[data-story="28/3"]')))
    user.sees_pawn("1-1", "28/3")
    user.reads("Przestaw pionek · 28")

    user.drag("1-1", centre(mark))
    user.sees_pawn("1-1", landing)
    user.reads("NIEBIESKI · ◉ Rzuć")
    expect(mark).to_have_count(0)


@pytest.mark.long
def test_a_pawn_rides_round_the_bend_and_not_across_the_grass(start_sim, visit):
    user = visit(start_sim("--game", "speedway"))
    user.switch.uncheck()
    user.drag("1-1", centre(user.page.locator('[data-story="22/1"]')))
    user.reads("CZERWONY · Przestaw pionek")
    user.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (frames, timing) {
                window.trip = frames.map(({left, top}) => [parseFloat(left), parseFloat(top)]);
                return animate.call(this, frames, timing);
            };
        }"""
    )
    user.switch.check()
    user.sees_pawn("1-1", "0/1")
    grass_crossings = user.page.evaluate(
        """() => {
            const grass = document.querySelector(".infield");
            const {width, height} = grass.ownerSVGElement.viewBox.baseVal;
            return trip.slice(1).map(([x, y], index) => grass.isPointInFill(new DOMPoint(
                (x + trip[index][0]) / 200 * width, (y + trip[index][1]) / 200 * height)));
        }"""
    )
    assert set(grass_crossings) == {False}


@pytest.mark.long
def test_a_pawn_can_be_moved_by_keyboard_and_taken_off_the_board(start_sim, visit):
    user = visit(start_sim("--game", "speedway"))
    user.switch.uncheck()
    user.reads("CZERWONY · ◉ Rzuć")
    user.pawn("2-1").focus()
    for key in ("Enter", "ArrowLeft", "ArrowLeft", "ArrowDown", "Enter"):
        user.page.keyboard.press(key)
    expect(user.pawn("2-1")).to_have_accessible_name("NIEBIESKI: pole 46, tor 3")
    user.reads("NIEBIESKI · Przestaw pionek")
    user.reads("→ START · tor 2")
    for key in ("Enter", "ArrowLeft", "Escape"):
        user.page.keyboard.press(key)
    user.sees_pawn("2-1", "46/3")
    for key in ("Enter", "Delete"):
        user.page.keyboard.press(key)
    user.sees_pawn("2-1", "")
    for key in ("Enter", "Enter"):
        user.page.keyboard.press(key)
    user.sees_pawn("2-1", "0/2")
    user.reads("CZERWONY · ◉ Rzuć")


@pytest.mark.long
def test_on_a_single_track_a_finger_drags_a_pawn_and_the_switch_brings_it_back(start_sim, visit):
    user = visit(start_sim("--game", "dakar"), viewport=PHONE, has_touch=True)
    page = user.page
    user.switch.uncheck()
    user.reads("CZERWONY · ◉ Rzuć")
    page.locator("#standings").scroll_into_view_if_needed()
    touch = page.context.new_cdp_session(page)
    for kind, target in (
        ("touchStart", user.pawn("1-1")),
        ("touchMove", page.locator('[data-story="7"]')),
        ("touchMove", page.locator('[data-story="19"]')),
        ("touchEnd", None),
    ):
        points = [dict(zip("xy", centre(target), strict=True))] if target else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    user.sees_pawn("1-1", "19")
    user.reads("19")
    user.switch.check()
    user.sees_pawn("1-1", "0")
    user.reads("CZERWONY · ◉ Rzuć")


@pytest.mark.long
def test_a_thousand_fields_open_at_start_and_a_familys_story_stays_plain_text(
    start_sim, visit, tmp_path
):
    story = "<b>Drabina</b> & {smok}"
    board = board_file(
        tmp_path, f'game = "dakar"\nlength = 1000\n[fields]\n8 = {{ goto = 990, text = "{story}" }}'
    )
    sim = start_sim("--game", "dakar", "--board", board)
    page = visit(sim).page
    expect(page.locator(".field")).to_have_count(1001)
    expect(page.locator(".jump")).to_have_count(1)
    expect(page.locator(".pawn").first).to_be_in_viewport()
    field, tooltip = page.locator('[data-story="8"]'), page.get_by_role("tooltip")
    for reach, leave in ((field.hover, page.locator("h1").hover), (field.focus, field.blur)):
        reach()
        expect(tooltip).to_contain_text(story + "Jedziesz na pole 990")
        leave()
        expect(tooltip).to_be_hidden()
    page.set_viewport_size(PHONE)
    page.locator("#standings").scroll_into_view_if_needed()
    expect(page.locator(".pawn").first).to_be_in_viewport()
