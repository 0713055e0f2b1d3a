"""Someone at the family's page in Chromium, beside a box on mock pins and a virtual clock."""

import json
import time

from playwright.sync_api import expect

from tests.device.simulator.session import PATIENCE_MS
from tests.device.web.phones.home import (
    GIVE_UP_S,
    ROUND_MS,
    rest_fingers,
    run_errands,
    server_of,
    shows,
)

TV = {"width": 1920, "height": 1080}


def address_of(invitation, *, scanned=True):
    return f"http://127.0.0.1:{invitation.port}/{invitation.code if scanned else ''}"


class Visitor:
    def __init__(self, browser, table, address, viewport):
        self.table = table
        self.page = page = browser.new_page(viewport=viewport, has_touch=viewport != TV)
        page.set_default_timeout(PATIENCE_MS)
        self.errors, self._topics = [], {}
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        page.goto(address)

    def _hear(self, news):
        self._topics |= json.loads(news)

    def until(self, condition):
        """The box answers the page meanwhile, and its clock moves only for that."""
        deadline = time.monotonic() + GIVE_UP_S
        while not condition():
            assert time.monotonic() < deadline, self.page.locator("body").inner_text().split()[:80]
            run_errands(self.table)
            self.page.wait_for_timeout(5)

    def reads(self, selector, words):
        self.until(lambda: words in self.page.locator(selector).inner_text())

    def catches_up(self, *, hastily=False):
        if not hastily:
            rest_fingers(self.table)
        self.table.wait(ROUND_MS)
        view = server_of(self.table)._view
        self.until(lambda: shows(self._topics, view))
        expect(self.page.locator("#spoken")).to_have_text(view.spoken)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def acts(self, gesture):
        """Does something that makes an action, and waits for the page to show what came of it."""
        before = self.table.match.record_count
        with self.page.expect_response("**/play") as answer:
            gesture()
            self.until(lambda: self.table.match.record_count > before)
        answer.value.finished()
        self.catches_up()

    def chooses(self, gesture):
        """Answers a menu, and waits for the page to show what came of it."""
        moment = self._topics["offer"]["moment"]
        with self.page.expect_response("**/play") as answer:
            gesture()
            self.until(lambda: self._topics["offer"]["moment"] != moment)
        answer.value.finished()
        self.catches_up()

    def option(self, words):
        return self.page.locator("#options").get_by_role("button", name=words)

    def spots(self):
        return self.page.locator(".pawn").evaluate_all("all => all.map(p => p.dataset.spot)")

    def overflow(self):
        """How far the page can be scrolled, across and down."""
        return self.page.evaluate(
            """() => { const all = document.documentElement;
            return [all.scrollWidth - all.clientWidth, all.scrollHeight - all.clientHeight]; }"""
        )
