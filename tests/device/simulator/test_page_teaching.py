"""The simulator's camera in real Chromium: from a plain `make run` to a game under it."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import Sim
from tests.device.simulator.test_page_mill import WHITE_STARTS, point
from tests.device.simulator.test_tabletop import laid

Film = pytest.importorskip("drivers.simulated.filming").Film

pytestmark = pytest.mark.long

_ON_THE_SCREEN = """([x, y]) => {
    const view = document.querySelector(".photo .view");
    const point = new DOMPoint(x, y).matrixTransform(view.getScreenCTM());
    return [point.x, point.y];
}"""
_COUNT_STANDING = """count => [...document.querySelectorAll(".pawn")]
    .filter(pawn => /^[a-g][1-7]$/.test(pawn.dataset.spot)).length === count"""


@pytest.fixture
def missing_opencv(tmp_path, monkeypatch):
    """Deleting this file stands for installing the extra."""
    (tmp_path / "path").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "path"), prepend=":")
    (stand_in := tmp_path / "path/cv2.py").write_text("raise ImportError('not installed')")
    return stand_in


@pytest.fixture
def sim(tmp_path, missing_opencv):
    sim = Sim(tmp_path, "--game", "mill", *WHITE_STARTS)
    yield sim
    status, errors = sim.stop()
    assert (status, "Traceback" in errors) == (0, False)


def go_on_to(page, step):
    page.locator(".save-bar .main").click()
    page.locator(f"[data-step={step}] image[href]").first.wait_for()


def test_the_camera_is_installed_taught_and_played_under(sim, visit, missing_opencv):
    user = visit(sim, reduced_motion="reduce")
    page, switch = user.page, user.page.get_by_role("switch", name="Kamera")
    switch.click()
    expect(page.get_by_text(".venv/bin/pip install -e '.[camera]'")).to_be_visible()
    missing_opencv.unlink()
    switch.click()
    expect(page.locator("#no-opencv")).to_be_hidden()
    switch.click()
    expect(page.locator("#camera-fault")).to_contain_text("nie zna jeszcze tej planszy")

    page.locator("[data-tab=camera]").click()
    page.locator(".card", has_text="Młynki").get_by_role("button").click()
    go_on_to(page, "mark")
    corners = Film().points(laid("mill").scene)
    for corner in ("a7", "g7", "g1", "a1"):
        page.mouse.click(*page.evaluate(_ON_THE_SCREEN, corners[corner]))
    expect(page.locator(".photo [data-spot]")).to_have_count(24)
    go_on_to(page, "pawns")
    user.waits_until(_COUNT_STANDING, 2)
    # Going back for a new photo clears the board.
    for step in ("mark", "aim"):
        page.get_by_role("button", name="←").click()
        page.locator(f"[data-step={step}]").wait_for()
    user.waits_until(_COUNT_STANDING, 0)
    go_on_to(page, "mark")
    go_on_to(page, "pawns")
    user.waits_until(_COUNT_STANDING, 2)
    go_on_to(page, "check")
    expect(page.locator(".pawn-list li")).to_have_count(2)
    page.locator(".save-bar .main").click()
    expect(page.locator(".card", has_text="Młynki")).to_contain_text("biały, czarny")

    page.locator("[data-tab=game]").click()
    user.reads("BIAŁY · Postaw pionek · ●9")
    user.drag("1-1", point(user, "a7"))
    user.reads("CZARNY · Postaw pionek · było: a7")
    dark = page.get_by_role("switch", name="Ciemno")
    dark.click()
    user.reads("Za ciemno")
    dark.click()
    user.reads("Znowu widzę")
    page.get_by_text("Trąć planszę").click()
    user.drag("2-1", point(user, "d2"))
    user.reads("BIAŁY · Postaw pionek · było: d2")
