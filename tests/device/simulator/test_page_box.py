"""The box on the page, in real Chromium: buttons, glass, sound, the link and the layout."""

from base64 import b64decode

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.device.simulator.session import LAPTOP, NO_LOCKOUT, PHONE

GLASS = """() => {
    const copy = new OffscreenCanvas(128, 64).getContext("2d");
    copy.drawImage(document.getElementById("oled"), 0, 0);
    return [...copy.getImageData(0, 0, 128, 64).data.filter((_, index) => index % 4 == 3)];
}"""
MEMORY = """() => new Promise(done => {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onmessage = ({data}) => (socket.close(), done(JSON.parse(data).oled.pixels));
})"""


def reach_laps(user):
    """The question "how many laps?" has nine answers in a ring, and opens on 3."""
    user.answers("Nowa gra", *["roll"] * 3)
    user.reads("Gramy!")
    user.chooses("Okrążenia")
    user.reads("Ile okrążeń? · 3")


@pytest.mark.long
def test_every_tap_counts_once_however_quick(start_sim, visit):
    user = visit(start_sim(config=NO_LOCKOUT))
    reach_laps(user)
    user.page.evaluate(
        """() => {
            const next = document.querySelector("[data-button=next]");
            for (let tap = 0; tap < 7; tap++) next.click();
        }"""
    )
    user.page.get_by_role("button", name="W lewo").click(click_count=2)
    user.answers("Ile okrążeń? · 8", "roll")
    user.reads("Okrążenia · 8")
    expect(user.page.locator("#standings .facts").first).to_have_text("Okrążenie 1 z 8")


@pytest.mark.long
@pytest.mark.parametrize("mishap", ["blur", "close"])
def test_a_page_that_loses_the_focus_or_is_closed_lets_go_of_everything(start_sim, visit, mishap):
    sim = start_sim(config=NO_LOCKOUT)
    user, holder = visit(sim), visit(sim)
    reach_laps(user)
    holder.pawn("1-1").hover()
    holder.page.mouse.down()
    expect(user.page.locator(".lifted")).to_have_count(1)
    holder.page.keyboard.down("ArrowRight")
    user.waits_until("() => /· [6-9]/.test(document.getElementById('caption').textContent)")
    if mishap == "blur":
        holder.page.evaluate("dispatchEvent(new Event('blur'))")
    else:
        holder.page.close()
    expect(user.page.locator(".lifted")).to_have_count(0)
    # Were ▶ still held, no other hand could push it.
    user.press("back")
    user.answers("Nasze zasady · Okrążenia", "next")
    user.reads("Nasze zasady · Kostka")


@pytest.mark.long
def test_the_glass_shows_the_memory_crisply_and_the_lamp_whose_turn_it_is(start_sim, visit):
    user = visit(start_sim("--game", "speedway", "--rule", "first=2"), device_scale_factor=1.5)
    user.reads("NIEBIESKI")
    # The glass may be a frame behind the caption.
    for _ in range(100):
        memory = Image.frombytes("1", (128, 64), b64decode(user.page.evaluate(MEMORY)))
        glass = bytes(user.page.evaluate(GLASS))
        if any(glass) and glass == memory.convert("L").tobytes():
            break
    else:
        pytest.fail("the glass never showed the controller's memory")
    assert user.page.locator("#oled").bounding_box()["width"] * 1.5 == pytest.approx(512, abs=0.1)
    expect(user.page.locator("#lamp.lit")).to_have_css("--light", "rgb(0 0 255)")


@pytest.mark.long
def test_the_piezo_is_heard_unless_the_sound_is_switched_off(start_sim, visit):
    user = visit(start_sim())
    user.page.evaluate(
        """() => {
            window.notes = 0;
            const fade = AudioParam.prototype.setTargetAtTime;
            AudioParam.prototype.setTargetAtTime = function (volume, ...timing) {
                notes += volume > 0;
                return fade.call(this, volume, ...timing);
            };
        }"""
    )
    for _ in range(100):
        if user.page.evaluate("notes"):
            break
        user.press("next")
    user.waits_until("() => notes > 0")
    user.page.get_by_label("Dźwięk").click()
    notes, before = user.page.evaluate("notes"), user.caption.text_content()
    user.press("previous")
    expect(user.caption).not_to_have_text(before)
    assert user.page.evaluate("notes") == notes
    user.page.reload()
    expect(user.page.get_by_label("Dźwięk")).not_to_be_checked()


def test_the_page_follows_the_box_into_english(start_sim, visit):
    user = visit(start_sim())
    user.answers("Nowa gra", "next")
    user.answers("English", "roll")
    expect(user.page.locator("html")).to_have_attribute("lang", "en")
    expect(user.page.get_by_role("button", name="ROLL")).to_be_visible()
    expect(user.page.locator("#example")).to_have_text("Example colours, not the publisher's")


@pytest.mark.long
def test_the_page_says_that_the_box_is_off_and_finds_it_again(start_sim, visit):
    sim = start_sim()
    user = visit(sim)
    user.switches_off(sim)
    assert not any(user.page.evaluate(GLASS))
    start_sim("--game", "dakar", port=sim.port)
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Dakar")
    expect(user.page.locator("#link")).to_be_empty()
    user.answers("CZERWONY · ◉ Rzuć", "back")
    expect(user.caption).not_to_contain_text("Rzuć")


@pytest.mark.parametrize("language", ["pl", "en"])
@pytest.mark.long
def test_every_board_fits_a_laptop_unscrolled_and_a_phones_width(start_sim, visit, language):
    user = visit(start_sim(config=f'language = "{language}"'))
    page, title = user.page, user.page.get_by_role("heading", level=1)
    user.press("roll")
    user.reads("?")
    titles = []
    while title.text_content() not in titles:
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        page.set_viewport_size(LAPTOP)
        assert page.evaluate("document.documentElement.scrollWidth") == LAPTOP["width"]
        assert page.evaluate("document.documentElement.scrollHeight") == LAPTOP["height"]
        expect(page.locator("#board")).to_be_in_viewport(ratio=1)
        titles.append(title.text_content())
        user.press("next")
        expect(title).not_to_have_text(titles[-1])
    assert len(titles) >= 9
