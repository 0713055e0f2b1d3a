"""A child invents a goose game in Chromium on a phone, and plays it."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS
from tests.device.web.api.test_editor_page import is_uncovered, marked
from tests.device.web.api.test_page import BY_FINGER, click, fits_the_screen, saved, was_refused

pytestmark = pytest.mark.long


@pytest.fixture
def sit(start_sim, visit):
    def at(throws=()):
        sim = start_sim(config=NO_LOCKOUT + NO_SENSORS, rigged={"throws": throws, "hurried": True})
        return visit(sim, reduced_motion="reduce", **BY_FINGER)

    return at


def answer(page, *labels):
    for label in labels:
        option = page.get_by_role("option", name=label, exact=True)
        page.locator(".rules select").filter(has=option).select_option(label=label)


def add_field(page, number, effect, value="", story="", picture="zwykły"):
    click(page, "+ Dodaj pole")
    row = page.locator(".fields li").nth(page.locator(".fields li").count() - 1)
    row.get_by_label("Pole", exact=True).fill(str(number))
    row.get_by_label("Co się dzieje").select_option(label=effect)
    if value:
        row.get_by_label("Na które pole").fill(str(value))
    row.get_by_role("textbox", name="Opowieść").fill(story)
    row.get_by_label("Obrazek").select_option(label=picture)
    return row


def fold_the_rules(page):
    page.get_by_text("Zasady", exact=True).click()
    expect(page.locator(".rules")).not_to_have_attribute("open", "")


# Each throw, by red and blue in turn, and where it leaves that pawn.
GAME = [
    ((3, 6), 14),  # The opening.
    ((1, 2), 3),  # Only a story.
    ((4, 4), 18),  # Six on to the finish, and two back.
    ((2, 3), 15),  # The bridge on 8 leads to the goose on 10, which gives five more.
    ((6, 6), 0),  # Back from the finish onto the goose, and back again as far as START.
    ((1, 1), 17),
    ((3, 4), 7),  # The well.
    ((2, 2), 19),
]
# Red is held, so this is blue's too: one on, and two back. Then two on.
LAST_THROWS = [(1, 2), (1, 1)]


def test_build_a_goose_mend_its_refusals_and_play_it_to_the_end(sit, tmp_path):
    throws = [dice for dice, _ in GAME] + LAST_THROWS
    user = sit([pips for dice in throws for pips in dice])
    page = user.page
    click(page, "Plansze", "Nowa gra")
    page.get_by_label("Nazwa").fill("Staw")
    page.get_by_label("Numer ostatniego pola").fill("20")
    page.get_by_text("Zasady", exact=True).click()
    answer(page, "dwie kostki", "resztę oczek liczysz do tyłu", "tamto pole też działa")
    answer(page, "nic nie daje")
    click(page, "+ Dodaj rzut", "+ Dodaj rzut", "Usuń rzut 1 2")
    page.get_by_label("Kostka 1").select_option("6")
    page.get_by_label("Kostka 2").select_option("3")
    opening = page.locator(".openings").get_by_label("Skok na")
    opening.fill("14")
    add_field(page, 3, "Tylko historyjka", story="Żaba mruga do ciebie.")
    add_field(page, 7, "Pułapka", picture="studnia")
    add_field(page, 8, "Skok na pole", 10, picture="most")
    add_field(page, 10, "Jeszcze raz tyle", picture="gęś")
    maze = add_field(page, 12, "Skok na pole", 8, picture="labirynt")

    click(page, "Zapisz")
    was_refused(user, "będzie bez końca krążyć po polach")
    expect(page.locator(".fault")).to_contain_text("Nie zapisano")
    expect(marked(page)).to_have_count(3)
    expect(page.locator(".expected")).to_be_hidden()
    maze.get_by_label("Na które pole").fill("4")
    expect(marked(page)).to_have_count(0)
    expect(page.locator(".expected")).to_contain_text("minut")
    assert is_uncovered(page.locator(".expected"))

    fold_the_rules(page)
    page.get_by_label("Numer ostatniego pola").fill("13")
    was_refused(user, "na które pole prowadzi specjalny rzut 3 6: od 1 do 13")
    expect(opening).to_be_visible()
    expect(opening).to_have_attribute("aria-invalid", "true")
    assert fits_the_screen(page)
    page.get_by_label("Numer ostatniego pola").fill("20")
    click(page, "Zapisz")
    expect(page.locator(".done")).to_contain_text("„Staw”")
    was_saved = saved(tmp_path, "staw.toml")
    assert was_saved["rules"] == {
        "six_repeats": False,
        "dice": 2,
        "bounce": True,
        "chain": True,
        "openings": {"3 6": 14},
    }
    assert was_saved["fields"] == {
        "3": {"text": "Żaba mruga do ciebie."},
        "7": {"hold": True, "picture": "well"},
        "8": {"goto": 10, "picture": "bridge"},
        "10": {"repeat": True, "picture": "goose"},
        "12": {"goto": 4, "picture": "maze"},
    }

    click(page, "Gra")
    user.answers("Nowa gra", "roll")
    user.answers("W co gramy? · Żużel", "previous")
    for question in ("Staw", "Ile osób gra?", "Gramy!"):
        user.answers(question, "roll")
    for turn, (_, end) in enumerate(GAME):
        user.answers(f"{('CZERWONY', 'NIEBIESKI')[turn % 2]} · ◉ Rzuć", "roll")
        user.sees_pawn(f"{turn % 2 + 1}-1", str(end))
    user.answers("NIEBIESKI · ◉ Rzuć", "roll")
    user.sees_pawn("2-1", "18")
    user.answers("NIEBIESKI · ◉ Rzuć", "roll")
    expect(page.locator("#log li").first).to_contain_text("NIEBIESKI: 1 i 1 · 18 → META")
    user.reads("NIEBIESKI · wygrywa!")
    user.sees_pawn("1-1", "7")


def test_start_from_the_goose_and_shorten_it_with_one_press(sit, tmp_path):
    user = sit()
    page = user.page
    rows, length = page.locator(".fields li"), page.get_by_label("Numer ostatniego pola")
    click(page, "Plansze", "Nowa gra")
    page.get_by_label("Nazwa").fill("Gąski")
    click(page, "Rajd samochodowy")
    expect(length).to_have_value("75")
    length.fill("80")
    click(page, "Gra w gęś", "Anuluj")
    expect(length).to_have_value("80")
    click(page, "Gra w gęś", "Zacznij od nowa")
    expect(rows).to_have_count(19)
    click(page, "Imiona", "Plansze")
    expect(page.get_by_role("button", name="Gra w gęś")).to_have_attribute("aria-pressed", "true")

    add_field(page, "20-22", "Tylko historyjka", story="Łąka")
    add_field(page, 2, "Skok na pole", 30)
    length.fill("21")
    expect(page.locator(".trim")).to_contain_text("59, 20-22, 2; specjalne rzuty 3+6, 4+5.")
    click(page, "Usuń to, co się nie mieści")
    expect(page.locator(".trim")).to_be_hidden()
    expect(page.locator(".sketch .field")).to_have_count(22)
    click(page, "Zapisz")
    expect(page.locator(".done")).to_contain_text("„Gąski”")
    file = saved(tmp_path, "gaski.toml")
    assert (file["game"], file["length"], file["rules"]) == ("goose", 21, {"openings": {}})
    assert list(file["fields"]) == ["5", "6", "9", "14", "18", "19", "20"]
    assert file["fields"]["19"]["picture"] == "inn"


def test_settings_that_clash_unfold_the_rules_and_are_marked(sit):
    user = sit()
    page = user.page
    click(page, "Plansze", "Zmień: Gra w gęś")
    page.get_by_text("Zasady", exact=True).click()
    answer(page, "trzeba trafić dokładnie")
    finish = page.locator(".rules").get_by_label("Meta")
    expect(finish).to_have_attribute("aria-invalid", "true")
    fold_the_rules(page)
    click(page, "Zapisz")
    expect(finish).to_be_in_viewport(ratio=1)
    was_refused(user, "z pola 62 nigdy nie da się trafić dokładnie do mety")
    assert is_uncovered(finish)

    answer(page, "jedna kostka")
    was_refused(user, "specjalny rzut 3 6 nie pasuje do liczby kostek")
    first_row = page.locator(".openings li").first
    expect(first_row.locator("[aria-invalid]")).to_have_count(2)
    expect(marked(page)).to_have_count(2)
    first_row.get_by_label("Kostka 2").select_option(label="–")
    expect(first_row.get_by_label("Kostka 2")).to_be_hidden()
    click(page, "Usuń rzut 4 5", "Zapisz")
    expect(page.locator(".done")).to_contain_text("Zapisano")
