"""The editor under a hurried thumb: mistakes, double taps and Back, in Chromium on a phone."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS, centre
from tests.device.web.api.test_page import BY_FINGER, click, fits_the_screen, was_refused

pytestmark = pytest.mark.long


@pytest.fixture
def user(start_sim, visit):
    return visit(start_sim(config=NO_LOCKOUT + NO_SENSORS), reduced_motion="reduce", **BY_FINGER)


def marked(page):
    return page.locator(".desk [aria-invalid]")


def is_uncovered(element):
    """Whether a finger could touch it: it is on the screen, and no bar lies over it."""
    return element.evaluate(
        """it => {
            const { x, y, width, height } = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def save_and_be_shown(user, words, culprit):
    """Save from the page's far end."""
    culprit.evaluate("it => scrollTo(0, it.getBoundingClientRect().top + scrollY > 1000 ? 0 : 1e6)")
    assert not is_uncovered(culprit)
    click(user.page, "Zapisz")
    expect(culprit).to_be_in_viewport(ratio=1)
    expect(culprit).to_have_attribute("aria-invalid", "true")
    was_refused(user, words)
    assert is_uncovered(culprit)
    assert is_uncovered(user.page.locator(".fault"))
    assert fits_the_screen(user.page)


def test_a_refused_save_scrolls_to_the_wrong_row_and_marks_it(user):
    page = user.page
    click(page, "Plansze", "Zmień: Dakar")
    rows = page.locator(".fields li")
    turns = rows.nth(14).get_by_label("Ile kolejek")
    turns.fill("12")
    save_and_be_shown(user, "Pole 96: podaj, ile kolejek się czeka: od 1 do 9, a nie „12”.", turns)
    expect(marked(page)).to_have_count(1)
    turns.fill("2")
    expect(marked(page)).to_have_count(0)

    number = rows.nth(12).get_by_label("Pole", exact=True)
    for typed, words, count in [("", "podaj numer pola", 1), ("5-8", "pole 7 jest na liście", 2)]:
        number.fill(typed)
        save_and_be_shown(user, words, number)
        expect(marked(page)).to_have_count(count)
    number.fill("83")
    length = page.get_by_label("Numer ostatniego pola")
    length.fill("sto")
    save_and_be_shown(user, "Numer ostatniego pola: podaj liczbę", length)


def test_the_painted_wall_and_the_standing_mill_are_marked_too(user):
    page = user.page
    click(page, "Plansze", "Zmień: Żużel")
    page.get_by_role("radio", name="Czerwone").check()
    click(page, *(f"Całe pole {field}" for field in range(31, 37)))
    save_and_be_shown(user, "sześć pól za polem 30", page.get_by_label("Całe pole 31"))
    expect(marked(page)).to_have_text([str(field) for field in range(31, 37)])
    click(page, "Całe pole 33")
    expect(marked(page)).to_have_count(0)

    click(page, "← Plansze", "Porzuć zmiany", "Zmień: Młynek krzyżowy")
    click(page, *(f"{point}: wolne" for point in ("a7", "d7", "g7", "g1", "c5", "e3")), "Zapisz")
    expect(marked(page)).to_have_count(3)
    was_refused(user, "Białe pionki: a7 d7 g7 to już młynek")


def test_a_warning_stands_in_its_row_and_then_beside_the_board(user):
    page = user.page
    click(page, "Plansze", "Nowa gra")
    page.get_by_label("Nazwa").fill("Las")
    click(page, "+ Dodaj pole")
    page.keyboard.type("4/5")
    page.get_by_label("Opowieść").fill("Choinka 🌲")
    expect(page.locator(".fields li .warning")).to_contain_text(["nie umie pokazać 🌲"])
    click(page, "Zapisz")
    expect(page.locator(".cards .warning")).to_contain_text(["Pole 4, opowieść", "Pole 5"])


def test_back_steps_out_one_level_at_a_time_and_asks_before_it_loses_work(user):
    page = user.page
    name, question = page.get_by_label("Nazwa"), page.get_by_text("Zmiany nie są zapisane")
    click(page, "Imiona", "Plansze", "Nowa gra")
    name.fill("Zoo")
    for _ in range(2):
        page.go_back()
        expect(question).to_be_visible()
        click(page, "Anuluj")
        expect(name).to_have_value("Zoo")
        user.waits_until("() => history.state?.depth === 2")

    page.go_back()
    expect(question).to_be_visible()
    page.go_back()
    expect(page.locator("#game")).to_be_visible()
    click(page, "Plansze")
    expect(name).to_have_value("Zoo")

    page.go_back()
    click(page, "Porzuć zmiany", "Zmień: Dakar")
    expect(page.locator(".fields")).to_be_visible()
    page.go_back()
    click(page, "Zmień: Dakar", "Zapisz")
    expect(page.locator(".done")).to_be_visible()
    user.waits_until("() => history.state?.depth === 1")
    page.go_back()
    expect(page.locator("#game")).to_be_visible()
    page.go_back()
    assert page.url == "about:blank"


def double_tap(page, name):
    """How many of its two clicks get through to the page, wherever the second lands."""
    button = page.get_by_role("button", name=name, exact=True).last
    button.scroll_into_view_if_needed()
    page.evaluate("() => { window.clicks = 0; document.onclick = (it) => clicks += it.isTrusted }")
    page.mouse.move(*centre(button))
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
    return page.evaluate("clicks")


def test_a_double_tap_acts_once(user, tmp_path):
    page = user.page
    page.on("filechooser", lambda chooser: None)
    click(page, "Plansze", "Zmień: Dakar")
    rows = page.locator(".fields li")
    assert double_tap(page, "Usuń pole 19") == 1
    expect(rows).to_have_count(16)
    assert double_tap(page, "+ Dodaj pole") == 1
    expect(rows).to_have_count(17)
    rows.last.get_by_label("Pole", exact=True).fill("2")
    assert double_tap(page, "Zapisz") == 1
    expect(page.locator(".done")).to_contain_text("Zapisano")
    assert double_tap(page, "Usuń: Dakar") == 1
    assert double_tap(page, "Usuń") == 1
    expect(page.locator(".done")).to_contain_text("Usunięto")
    assert [path.name for path in (tmp_path / "data/boards").iterdir()] == [
        "dakar.toml.set-aside-1"
    ]
    assert double_tap(page, "Wczytaj z pliku") == 1


def test_two_taps_of_a_finger_are_a_double_tap_only_when_close_in_time(user):
    page = user.page
    click(page, "Plansze", "Zmień: Dakar")
    rows = page.locator(".fields li")
    rows.nth(1).evaluate("it => it.scrollIntoView({ block: 'center' })")
    x, y = centre(rows.nth(1).locator(".bin"))
    touch = page.context.new_cdp_session(page)

    def tap(at_s):
        # The browser is told when each tap was, so a busy machine changes nothing.
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": now_s + at_s}
            touch.send("Input.dispatchTouchEvent", event)

    now_s = page.evaluate("Date.now() / 1000")
    for at_s in (0, 0.35, 2):
        tap(at_s)
    expect(rows.nth(1).get_by_label("Pole", exact=True)).to_have_value("29")
    expect(rows).to_have_count(15)
