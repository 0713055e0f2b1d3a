"""The Camera tab in Chromium, at a phone's size, beside a box under the simulated camera."""

import pytest
from playwright.sync_api import expect

from tests.device.camera_tables import CameraTable
from tests.device.machine import card
from tests.device.simulator.session import PHONE
from tests.device.table import BACK
from tests.device.web.camera.on_a_phone import ParentOnAPhone
from tests.device.web.camera.parent import lay
from tests.device.web.phones.home import ANY_PORT

pytestmark = pytest.mark.long

ON_ITS_SIDE = {"width": 740, "height": 360}


@pytest.fixture
def begin(sit_down, browser):
    """A game under a camera that knows nothing, and a parent at the photo of its empty board."""
    parents = []

    def begin(game, title, *flags, viewport=PHONE):
        config = 'language = "pl"\n' + ANY_PORT
        table = sit_down("--game", game, *flags, kind=CameraTable, taught=False, config=config)
        points = lay(table, game)
        parents.append(parent := ParentOnAPhone(browser, table, viewport))
        parent.press("Kamera", f"Naucz: {title}")
        parent.reaches("aim")
        parent.press("Zrób zdjęcie")
        parent.reaches("mark")
        return table, parent, points

    yield begin
    for parent in parents:
        parent.page.close()
        assert parent.errors == []


def show_the_pawns_and_save(table, parent):
    assert parent.page.locator(".instruction").evaluate("e => e.scrollHeight <= e.clientHeight")
    parent.press("Dalej")
    parent.reaches("pawns")
    rings = parent.rings()
    table.set(*((spot, colour) for colour, spot in rings.items()))
    parent.press("Zrób zdjęcie")
    parent.reaches("check")
    parent.until(lambda: parent.rings() == rings)
    parent.press("Zapisz")
    parent.reads("#desk", "Zapisano")
    table.lift(*table.pawns)


def test_a_mill_is_taught_by_four_corners_and_played_on(begin, report):
    table, parent, points = begin("mill", "Młynki", "--rule", "first=1")
    parent.tap_corners(points)
    parent.adjust(points)
    show_the_pawns_and_save(table, parent)
    report(f"Teaching a mill in Chromium: {parent.touches} touches, {parent.drags} of them drags")
    assert parent.touches <= 12

    table.wait(3000)
    for pawn in [("a7", "white"), ("d5", "black"), ("g1", "white")]:
        table.set(pawn)
        table.wait_until(lambda: table.actions[-1:] == [pawn[0]], 8000)  # noqa: B023
    assert table.actions == ["a7", "d5", "g1"]


def test_the_speedway_is_traced_has_its_colours_confirmed_and_is_raced_on(begin, report):
    table, parent, points = begin("speedway", "Żużel", "--players", "2")
    parent.tap(points["0/1"])
    for lane in (1, 4):
        parent.trace(points, [f"{field % 48}/{lane}" for field in range(49)])
    parent.press("Powiększ", "Powiększ")
    parent.adjust(points)
    show_the_pawns_and_save(table, parent)
    report(f"Teaching Żużel in Chromium: {parent.touches} touches, {parent.drags} of them drags")
    assert parent.touches <= 40

    before = card.contents(table.data_dir / "boards")
    parent.press("Sprawdź kolory")
    parent.reads("#desk", "Fioletowe: 12/2, 25/4, 36/1")
    parent.press("pole 8, tor 2: Czerwone")  # in green, which is the first brush
    assert card.contents(table.data_dir / "boards") == before
    parent.press("Zapisz")
    parent.reads("#desk", "Zapisano")
    saved = table.box.data.boards.get("speedway").table["colours"]
    assert set(saved["red"]) == {"20/3", "30/4", "41/1"}
    assert set(saved["green"]) == {"6/1", "8/2", "17/2", "28/3", "39/4"}

    table.set(("0/1", "red"), ("0/2", "blue"))
    table.wait(3000)
    table.throw(4)
    table.wait(8000)
    table.move("0/1", "5/1")
    table.wait(8000)
    assert "Rzuć kostką" not in table.says
    table.move("5/1", "4/1")
    table.wait_until("Rzuć kostką", 5000)
    assert table.actions == ["roll 4"]


def test_a_track_is_traced_with_undo_and_survives_a_stop_on_the_box(begin):
    table, parent, points = begin("rally", "Rajd samochodowy")
    fields = sorted(points, key=int)
    parent.press("Dalej")
    parent.reads(".fault", "Najpierw zaznacz pola")
    parent.tap(points["1"])
    parent.trace(points, fields[:4])
    parent.press("Cofnij")
    expect(parent.page.locator(".photo .pinned")).to_have_count(0)
    parent.trace(points, fields)
    parent.press("Dalej")
    parent.until(parent.spots)
    parent.press("Powiększ")
    parent.adjust(points)
    marked = parent.spots()

    table.press(BACK)
    parent.press("Wróć do nauki")
    parent.reaches("aim")
    parent.press("Zrób zdjęcie")
    parent.reaches("mark")
    assert parent.spots() == marked
    show_the_pawns_and_save(table, parent)


def test_a_mill_is_turned_and_dragged_on_a_phone_on_its_side_and_both_can_be_undone(begin):
    _, parent, points = begin("mill", "Młynki", viewport=ON_ITS_SIDE)
    parent.tap_corners(points)
    marked = parent.spots()
    parent.press("Obróć")
    parent.until(lambda: parent.spots()["g7"] == marked["a7"])
    assert parent.spots()["e5"] == pytest.approx(points["c5"], abs=6)
    parent.press("Cofnij")
    parent.adjust(points | {"d7": (points["d7"][0] + 25, points["d7"][1])})
    assert parent.spots()["d7"] != marked["d7"]
    parent.press(*["Cofnij"] * parent.drags)
    assert parent.spots() == marked
    assert parent.overflow()[0] == 0
