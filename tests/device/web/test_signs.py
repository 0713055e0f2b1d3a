"""No sign on either page is left to a font, which may lack it or show an emoji."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

import device.language
from device.players import LOOKS
from device.screens import DIE_FACES
from device.ui import SIGNS
from device.web.server import STATIC
from tests.device.simulator.conftest import browser, start_sim, visit
from tests.device.simulator.session import NO_LOCKOUT, NO_SENSORS, PHONE

__all__ = ["browser", "start_sim", "visit"]

# All but Latin letters and the punctuation that every text font has.
RARE = re.compile("[^\\x00-\\u017f–—‘’‚“”„…•−]")
# Whatever a font is asked to draw: text that has a size, and text that a style adds.
_LETTERED = """() => [...document.body.querySelectorAll("*")].flatMap((element) => {
    if (!element.checkVisibility() || getComputedStyle(element).fontSize === "0px") return [];
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const added = ["::before", "::after"].map((part) => getComputedStyle(element, part).content);
    return [...texts.map((node) => node.data), ...added];
}).join("")"""
_SHOW = """async (text) => {
    const { html } = await import("./js/dom.js");
    const sample = html("p", { id: "sample" }, text);
    Object.assign(sample.style, { position: "fixed", zIndex: 99, background: "#000" });
    document.getElementById("sample")?.remove();
    document.body.prepend(sample);
}"""


def left_to_a_font(page):
    return RARE.findall(page.evaluate(_LETTERED))


def signs_in_use():
    files = [*Path(device.language.__file__).parent.rglob("*.toml"), *STATIC.rglob("*.js")]
    text = "".join(file.read_text("utf-8") for file in files)
    symbols = (look.symbol for look in LOOKS.values())
    return {*RARE.findall(text), *symbols, *DIE_FACES, *SIGNS.values()}


def test_every_sign_in_any_message_has_a_drawing():
    styles = (STATIC / "css/signs.css").read_text("utf-8")
    assert set(re.findall('data-symbol="(.)"', styles)) == signs_in_use()


@pytest.mark.long
def test_each_sign_is_drawn_and_looks_like_no_other(start_sim, visit):
    page = visit(start_sim("--game", "dakar"), viewport=PHONE).page
    pictures = set()
    for sign in signs_in_use():
        page.evaluate(_SHOW, sign)
        assert left_to_a_font(page) == []
        drawn = page.locator("#sample [data-symbol]").screenshot()
        pixels = Image.open(io.BytesIO(drawn)).convert("L").point(lambda light: light > 100)
        lit = pixels.histogram()[1] / (pixels.width * pixels.height)
        assert 0.03 < lit < 0.6, f"{sign} is blank, or a solid box"
        pictures.add(pixels.tobytes())
    assert len(pictures) == len(signs_in_use())
    page.evaluate(_SHOW, "☂")
    assert left_to_a_font(page) == ["☂"]


@pytest.mark.long
@pytest.mark.parametrize("game", ["speedway", "snakes-and-ladders", "mill-rook"])
def test_no_board_caption_or_tab_leaves_a_sign_to_a_font(start_sim, visit, game):
    board = Path(device.__file__).parent / f"boards/{game}.toml"
    flags = ("--game", "dakar", "--board", board) if board.exists() else ("--game", game)
    user = visit(start_sim(*flags, config=NO_LOCKOUT + NO_SENSORS), viewport=PHONE)
    page = user.page
    while page.locator("#log .empty").count():
        user.hurries_on()
        assert left_to_a_font(page) == []
    for name in ("Imiona", "Wyniki", "Plansze", "Zmień: Dakar"):
        page.get_by_role("button", name=name, exact=True).click()
        page.locator("#desk h1").wait_for()
        assert left_to_a_font(page) == []
