"""The desk's tabs in real Chromium, against the real `boardside sim`."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from device.players import Seat, seated
from rules import new_game
from tests.device.menus.test_results import play
from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS, PHONE
from tests.device.table import QuickTable

pytestmark = pytest.mark.long

BY_FINGER = {"viewport": PHONE, "has_touch": True}
ON_TV = {"viewport": {"width": 1920, "height": 1080}}
SCREENS = pytest.mark.parametrize("screen", [BY_FINGER, ON_TV], ids=["phone", "tv"])
ODD_TEXT = "<b>{0}</b> \"a\" 'b'"


@pytest.fixture
def sit(start_sim, visit):
    def at(screen):
        return visit(start_sim(config=NO_LOCKOUT + NO_SENSORS), reduced_motion="reduce", **screen)

    return at


def click(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def was_refused(user, words):
    """Chromium notes every refused request in its console."""
    expect(user.page.locator(".fault")).to_contain_text(words)
    user.complaints[:] = [note for note in user.complaints if "status of 4" not in note]


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def saved(tmp_path, name):
    return tomllib.loads((tmp_path / "data" / "boards" / name).read_text("utf-8"))


@SCREENS
def test_paint_a_board_and_play_on_it(sit, screen):
    user = sit(screen)
    page = user.page
    click(page, "Plansze", "Zmień: Żużel")
    place = page.get_by_role("button", name="pole 1, tor 1: Bez koloru")
    assert min(place.bounding_box()[side] for side in ("width", "height")) >= 44
    expect(page.locator(".sketch .special")).to_have_count(0)
    page.get_by_role("radio", name="Zielone").check()
    for field in range(1, 7):
        page.locator(f'[data-place="{field}/1"]').click()
    page.get_by_role("radio", name="Czerwone").check()
    click(page, "Całe pole 47")
    expect(page.locator(".sketch .special")).to_have_count(10)
    assert fits_the_screen(page)
    click(page, "Zapisz")
    expect(page.locator(".done")).to_contain_text("Zapisano")

    click(page, "Gra")
    expect(page.locator("#board .special")).to_have_count(10)
    expect(page.locator("#example")).to_be_hidden()
    for question in ("Nowa gra", "W co gramy? · Żużel", "Ile osób gra?", "Gramy!", "Rzuć kostką"):
        user.answers(question, "roll")
    user.reads("NIEBIESKI · ◉ Rzuć")
    pips = int(re.search(r"(\d) ocz", page.locator("#log").text_content())[1])
    user.sees_pawn("1-1", f"{pips + 5}/1")

    click(page, "Plansze", "Zmień: Żużel")
    expect(page.locator(".note")).to_contain_text("Trwa gra na tej planszy")


def test_the_keyboard_alone_paints_and_sets_the_opening_and_presses_nothing_on_the_box(
    sit, tmp_path
):
    user = sit(ON_TV)
    page, before = user.page, user.caption.text_content()
    click(page, "Plansze", "Zmień: Żużel")
    page.get_by_role("radio", name="Zielone").focus()
    for key in ["Tab", "ArrowDown", "ArrowRight", "ArrowRight", "5", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".done")).to_be_visible()
    assert saved(tmp_path, "speedway.toml")["colours"] == {"red": ["2/2"]}

    click(page, "Zmień: Młynek krzyżowy")
    page.get_by_role("radio", name="Białe").focus()
    for key in ["Tab", "Space", "ArrowRight", "ArrowRight", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    was_refused(user, "Białe pionki: ma ich być 6, a nie 2")
    click(page, *(f"{point}: wolne" for point in ("c5", "e3", "a1", "g1")))
    page.get_by_role("radio", name="Czarne").check()
    black = ["d7", "b6", "e5", "c3", "f2", "d1"]
    click(page, *(f"{point}: wolne" for point in black), "Zapisz")
    expect(page.locator(".done")).to_be_visible()
    opening = saved(tmp_path, "mill-cross.toml")
    assert (opening["white"], opening["black"]) == (["a7", "g7", "c5", "e3", "a1", "g1"], black)
    assert user.caption.text_content() == before


@SCREENS
def test_make_a_game_mend_its_mistake_and_find_it_in_the_menu(sit, screen, tmp_path):
    user = sit(screen)
    page = user.page
    click(page, "Plansze", "Nowa gra")
    page.get_by_label("Nazwa").fill("<b>Zoo {0}")
    page.get_by_label("Numer ostatniego pola").fill("20")
    page.get_by_text("Zasady").click()
    page.get_by_label("Meta").select_option(label="trzeba trafić dokładnie")
    click(page, "+ Dodaj pole")
    page.keyboard.type("4")
    page.get_by_label("Co się dzieje").select_option(label="Skok na pole")
    target = page.get_by_label("Na które pole")
    target.fill("25")
    page.get_by_label("Opowieść").fill(ODD_TEXT)
    page.get_by_label("Obrazek").select_option(label="drabina")
    expect(target).to_have_attribute("aria-invalid", "true")
    with page.expect_response("**/board-save"):
        click(page, "Zapisz")
    was_refused(user, "Pole 4: podaj, na które pole jest skok: od 0 (START) do 20 (meta)")

    click(page, "Imiona", "Plansze", "← Plansze", "Anuluj")
    target.fill("15")
    expect(page.locator(".sketch .special")).to_have_text("4→15")
    expect(page.locator(".sketch .field")).to_have_count(21)
    assert fits_the_screen(page)
    click(page, "Zapisz")
    expect(page.locator(".done")).to_contain_text("„<b>Zoo {0}”")
    assert saved(tmp_path, "b-zoo-0.toml") == {
        "format": 1,
        "game": "dakar",
        "name": "<b>Zoo {0}",
        "length": 20,
        "fields": {"4": {"goto": 15, "text": ODD_TEXT, "picture": "ladder"}},
        "rules": {"exact_finish": True},
    }

    click(page, "Gra")
    user.answers("Nowa gra", "roll")
    user.answers("W co gramy? · Żużel", "previous")
    user.reads("<b>Zoo {0}")
    page.locator('#board [data-story="4"]').focus()
    expect(page.locator("#story")).to_contain_text(ODD_TEXT)


def test_upload_download_and_remove(sit, tmp_path):
    user = sit(BY_FINGER)
    page = user.page

    def upload(content):
        with page.expect_file_chooser() as chooser:
            click(page, "Wczytaj z pliku")
        chooser.value.set_files({"name": "żubry.toml", "mimeType": "", "buffer": content})

    click(page, "Plansze")
    upload(b"#" * 2_000_000)
    was_refused(user, "żubry.toml nie da się wczytać. Plik ma ponad 256 KB")
    upload('game = "rally"\r\nname = "Żubry"\r\nlength = 80\r\n'.encode("cp1250"))
    with page.expect_download() as download:
        click(page, "Pobierz: Żubry")
    assert download.value.suggested_filename == "zubry.toml"
    text = download.value.path().read_text("utf-8")
    assert text == 'format = 1\ngame = "rally"\nname = "Żubry"\nlength = 80\n'

    click(page, "Usuń: Żubry")
    expect(page.get_by_role("button", name="Anuluj")).to_be_focused()
    page.keyboard.press("Escape")
    click(page, "Usuń: Żubry", "Usuń")
    expect(page.locator(".done")).to_contain_text("odłożony")
    assert [path.name for path in (tmp_path / "data/boards").iterdir()] == [
        "zubry.toml.set-aside-1"
    ]


def test_names_typed_on_the_page_are_picked_on_the_box(sit):
    user = sit(BY_FINGER)
    page = user.page
    click(page, "Imiona")
    new_name = page.get_by_label("Nowe imię")
    for name in ("Olek", "<b>{0}", "Lucja"):
        new_name.press_sequentially(name + "\n")
        expect(page.locator(".done")).to_have_text(f"Dodano: {name}")
    new_name.press_sequentially("Anna Maria Wiktoria\n")
    was_refused(user, "nie mieści się na ekranie")
    expect(new_name).to_have_value("Anna Maria Wiktoria")
    page.get_by_role("textbox", name="Imię Lucja").fill("Łucja")
    click(page, "Zapisz imię Lucja")
    expect(page.locator(".done")).to_contain_text("Łucja")
    click(page, "Usuń imię Olek")
    expect(page.locator(".names li")).to_have_count(2)
    assert fits_the_screen(page)

    click(page, "Gra")
    for question in ("Nowa gra", "W co gramy?", "Ile osób gra?"):
        user.answers(question, "roll")
    user.answers("Bez imienia", "previous")
    user.answers("Łucja", "previous")
    user.reads("<b>{0}")


@SCREENS
def test_read_the_book_and_replay_finished_games(sit, screen, tmp_path):
    table = QuickTable(tmp_path)
    mill = ("a7", "b6", "d7", "d6", "g7", "xb6", "resign")
    play(table, seated(["white", "black"]), *mill, game=new_game("mill"))
    for _ in range(12):
        play(table, (Seat("red", "<b>{0}"), Seat("blue", "Jürgen")), "roll 2", "roll 3", "roll 4")
    table.close()
    page = sit(screen).page
    click(page, "Wyniki")
    expect(page.locator(".wins tbody tr").first.locator("> *")).to_have_text(["<b>{0}", "12", "12"])
    chart = page.locator(".chart").first
    expect(chart).to_contain_text("24 rzuty kostką; po równo byłoby 4 na każdą ściankę")
    expect(chart.locator("li b")).to_have_text(["0", "12", "0", "12", "0", "0"])
    heights = [bar.bounding_box()["height"] for bar in chart.locator("li i").all()]
    assert heights[0] == 0 < heights[1] == heights[3]
    assert fits_the_screen(page)

    def stand(*spots):
        pawns = page.locator('.sketch .pawn:not([data-spot=""])')
        assert [pawn.get_attribute("data-spot") for pawn in pawns.all()] == list(spots)

    page.get_by_role("button", name="Gra nr 13").click()
    expect(page.locator(".told")).to_contain_text("Ruch 0 z 3")
    stand("0", "0")
    click(page, "Następny ruch", "Następny ruch")
    stand("2", "3")
    expect(page.locator(".told")).to_contain_text("Jürgen: 3 oczka")
    click(page, "Odtwórz")
    expect(page.locator(".told")).to_contain_text("<b>{0} wygrywa!")
    stand("3")
    click(page, "Poprzedni ruch", "Poprzedni ruch")
    stand("2", "0")
    assert fits_the_screen(page)

    click(page, "← Wyniki", "Starsze gry")
    page.get_by_role("button", name="Młynek podwójny").click()
    click(page, "Na koniec")
    stand("a7", "d7", "g7", "d6")
    expect(page.locator(".sketch .pawn")).to_have_count(18)
