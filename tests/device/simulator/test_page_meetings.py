"""Crashes and bumps with the sensors on, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.simulator.test_page_races import board_file

PAWNS = {"CZERWONY": "1-1", "NIEBIESKI": "2-1"}
INSTRUCTION = re.compile(
    r"^(?P<who>[A-Z]+) · [^◉]* · (?:(?P<start>\w+) )?→ (?P<end>\w+)(?: · tor (?P<lane>\d))?"
)
THROW = "◉ Rzuć"

SPOT_ON_SCREEN = """async spot => {
    const {DRAW} = await import("./js/view/board.js");
    const board = await new Promise(done => {
        const socket = new WebSocket(`ws://${location.host}/socket`);
        socket.onmessage = ({data}) => (socket.close(), done(JSON.parse(data).board));
    });
    const {spots, width} = DRAW[board.kind](board, false), {x, y} = spots.get(spot);
    const frame = document.getElementById("board").getBoundingClientRect();
    return [frame.left + x * frame.width / width, frame.top + y * frame.width / width];
}"""
KEEP_CAPTIONS = """() => {
    const caption = document.getElementById("caption");
    window.captions = [];
    const keep = () => captions.push(caption.textContent);
    new MutationObserver(keep).observe(caption, {childList: true});
}"""
NEXT_DECISION = """before => document.getElementById("log").textContent !== before && (
    /◉ Rzuć|Gramy o dalsze/.test(document.getElementById("caption").textContent)
    || document.querySelector('[data-place="4"]'))"""


class Reader:
    """Plays by the caption alone. Unless the pawns move by themselves, it drags them as told."""

    def __init__(self, user, drags):
        self._user, self._drags = user, drags
        user.switch.set_checked(not drags)
        user.page.evaluate(KEEP_CAPTIONS)

    def drag(self, pawn, spot):
        self._user.drag(pawn, self._user.page.evaluate(SPOT_ON_SCREEN, spot))

    def throws(self, who):
        """Returns every caption up to the next throw."""
        user = self._user
        user.reads(who)
        user.page.evaluate("captions.length = 0")
        caption = user.caption.text_content()
        user.press("roll")
        while True:
            expect(user.caption).not_to_have_text(caption)
            if THROW in (caption := user.caption.text_content()):
                return user.page.evaluate("captions")
            if self._drags and (told := INSTRUCTION.match(caption)):
                self._obey(told)

    def _obey(self, told):
        pawn, spot = PAWNS[told["who"]], spot_of(told)
        stands_on = self._user.pawn(pawn).get_attribute("data-spot")
        if stands_on != spot:
            field = stands_on.split("/")[0]
            assert told["start"] in (None, "START" if field == "0" else field), told.string
            self.drag(pawn, spot)


def spot_of(told):
    return told["end"].replace("START", "0") + (f"/{told['lane']}" if told["lane"] else "")


def moves_asked(captions):
    """Whose pawn was sent where, in order, each said once."""
    told = filter(None, map(INSTRUCTION.match, captions))
    return list(dict.fromkeys((each["who"], spot_of(each)) for each in told))


def spots(user):
    return [user.pawn(pawn).get_attribute("data-spot") for pawn in PAWNS.values()]


@pytest.mark.parametrize("drags", [False, True], ids=["self-moving", "dragged"])
@pytest.mark.long
def test_a_crash_sends_each_rider_to_their_own_start(start_sim, visit, tmp_path, drags):
    plain = board_file(tmp_path, 'game = "speedway"\n[colours]\n')
    user = visit(start_sim("--game", "speedway", "--board", plain, rigged={"throws": (3, 5, 2)}))
    reader = Reader(user, drags)
    reader.throws(f"CZERWONY · {THROW}")
    reader.throws(f"NIEBIESKI · {THROW}")
    assert spots(user) == ["3/1", "5/2"]
    reader.drag("1-1", "3/2")

    captions = reader.throws("tor 2")

    first, *home = moves_asked(captions)
    assert (first, set(home)) == (("CZERWONY", "5/2"), {("CZERWONY", "0/1"), ("NIEBIESKI", "0/2")})
    assert any("Kraksa!" in caption for caption in captions)
    assert spots(user) == ["0/1", "0/2"]
    user.reads(f"NIEBIESKI · {THROW}")


@pytest.mark.long
@pytest.mark.parametrize("drags", [False, True], ids=["self-moving", "dragged"])
def test_a_bump_sends_the_victim_home_and_the_mover_to_its_field(start_sim, visit, drags):
    flags = ("--game", "rally", "--rule", "throw_off=false")
    user = visit(start_sim(*flags, rigged={"throws": (1, 6, 5)}))
    reader = Reader(user, drags)
    reader.throws(f"CZERWONY · {THROW}")
    reader.throws(f"NIEBIESKI · {THROW}")
    assert spots(user) == ["1", "6"]

    captions = reader.throws(f"CZERWONY · {THROW}")

    assert moves_asked(captions) == [("NIEBIESKI", "0"), ("CZERWONY", "6")]
    assert spots(user) == ["6", "0"]
    user.reads(f"NIEBIESKI · {THROW}")


@pytest.mark.long
def test_four_self_moving_riders_race_to_the_last_place(start_sim, visit, report):
    laps = 3
    flags = ("--game", "speedway", "--players", "4", "--rule", f"laps={laps}")
    user = visit(start_sim(*flags, rigged={"hurried": True}), reduced_motion="reduce")
    page, log = user.page, user.page.locator("#log")
    page.evaluate(KEEP_CAPTIONS)
    throws = crashes = 0
    while not page.locator('[data-place="4"]').count():
        expect(page.locator(".mark")).to_have_count(0)
        if THROW in (caption := user.caption.text_content()):
            before = log.text_content()
            # Riders who keep to their own lanes never meet.
            if crashes < laps and re.search("tor [2-4]", caption):
                user.press("previous")
            user.press("roll")
            user.waits_until(NEXT_DECISION, before)
            throws += 1
            crashes += "Kraksa" in log.locator("li").first.text_content()
        else:
            # An arrow makes the question ready for ROLL at once.
            user.answers("Gramy o dalsze miejsca? · Tak", "next", "previous", "roll")
            # No button twice in a row, which might be taken for a double tap.
            user.answers(THROW, "back")
            user.answers("Wróć do gry", "next", "back")
            user.reads(THROW)

    assert crashes >= laps
    for place in (1, 2, 3):
        expect(page.locator(f'[data-place="{place}"] .tokens i')).to_have_count(laps)
    expect(page.locator('.pawn[data-spot=""]')).to_have_count(3)
    assert [each for each in page.evaluate("captions") if "Trzymaj ◉" in each] == []
    report(f"Żużel on the page, with sensors: {laps=}, {throws=}, {crashes=}")
