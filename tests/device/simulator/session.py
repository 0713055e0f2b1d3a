"""`boardside sim` in a process of its own, and a user who sits at its page in Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}
PATIENCE_MS = 60_000
NO_LOCKOUT = "[buttons]\nroll_lockout_ms = 0\n"
NO_SENSORS = '[sensors]\nkind = "none"\n'

_KEYS = {"roll": "Space", "previous": "ArrowLeft", "next": "ArrowRight", "back": "Escape"}
_RUN_BOARDSIDE = "import sys; from device.cli.main import main; sys.exit(main())"
_RUN_RIGGED = "from tests.device.simulator.rigged import run; run(**{})"


def sim_command(folder, *flags, config="", rigged=None):
    """`rigged` holds arguments for `rigged.run`."""
    config_file = folder / "config.toml"
    config_file.write_text('pace = "quick"\n' + config, encoding="utf-8")
    files = ("--data-dir", folder / "data", "--config", config_file)
    program = _RUN_RIGGED.format(rigged) if rigged else _RUN_BOARDSIDE
    return [sys.executable, "-c", program, "sim", "--no-browser", *files, *flags]


class Sim:
    def __init__(self, folder, *flags, port=0, **options):
        command = sim_command(folder, "--port", str(port), *flags, **options)
        self._errors = folder / "errors.txt"
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        with self.process.stdout as output:
            printed = re.search(r"http://127\.0\.0\.1:(\d+)/", output.readline())
        assert printed, self.stop()
        self.address, self.port = printed[0], int(printed[1])

    def stop(self):
        """The exit status, and what went to standard error."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_MS / 1000), self._errors.read_text()
        finally:
            self.process.kill()


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class User:
    def __init__(self, browser, address, viewport=LAPTOP, **options):
        self.page = page = browser.new_page(viewport=viewport, **options)
        page.set_default_timeout(PATIENCE_MS)
        self.complaints, self._may_be_refused = [], ()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._hear_the_console)
        page.goto(address)
        self.caption = page.locator("#caption")
        self.switch = page.locator("#self-moving")
        expect(self.caption).not_to_be_empty()

    def _hear_the_console(self, message):
        source = f"{message.text} {message.location['url']}"
        if not any(path in source for path in self._may_be_refused):
            self.complaints.append(message.text)

    def switches_off(self, sim):
        """The page tries its socket again, and Chromium may fetch the tab's icon only now."""
        self._may_be_refused = ("/socket", "/icon.svg")
        sim.stop()
        expect(self.page.get_by_role("status")).to_contain_text("Pudełko jest wyłączone")

    def press(self, *buttons):
        for button in buttons:
            self.page.keyboard.press(_KEYS[button])

    def reads(self, words):
        expect(self.caption).to_contain_text(words)

    def answers(self, question, *buttons):
        self.reads(question)
        self.press(*buttons)

    def chooses(self, *labels):
        """Leaf through each menu in turn to the option with these words, and press ROLL."""
        for label in labels:
            seen = set()
            while label not in (caption := self.caption.text_content()):
                assert caption not in seen, f"{label!r} is not among {seen}"
                seen.add(caption)
                self.press("next")
                expect(self.caption).not_to_have_text(caption)
            self.press("roll")
            expect(self.caption).not_to_have_text(caption)

    def hurries_on(self):
        """Press ROLL and wait for its effect. With no lockout and no sensors, it always has one."""
        before = self.page.evaluate(_PROGRESS)
        self.press("roll")
        self.waits_until(f"before => ({_PROGRESS})() !== before", before)

    def waits_until(self, predicate, argument=None):
        """Playwright's own wait_for_function needs `eval`, which the page's policy forbids."""
        self.page.evaluate(_POLL.replace("PREDICATE", predicate), argument)

    def pawn(self, name):
        return self.page.locator(f'[data-pawn="{name}"]')

    def sees_pawn(self, name, spot):
        expect(self.pawn(name)).to_have_attribute("data-spot", spot)

    def drag(self, name, point):
        self.pawn(name).hover()
        self.page.mouse.down()
        self.page.mouse.move(*point, steps=3)
        self.page.mouse.up()


class SlowLink:
    """Holds back what a page sends, as a busy machine does."""

    def __init__(self, user):
        self._page = user.page
        self._page.evaluate(_HOLD_BACK)

    def deliver_one(self):
        """Returns once the page has heard what the oldest command did to the table."""
        self._page.evaluate("slowLink.deliverOne()")

    def catch_up(self):
        self._page.evaluate("slowLink.catchUp()")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


# A result's steps pass by themselves, so only the log and the screens that ask count as progress.
_PROGRESS = """() => {
    const caption = document.getElementById("caption").textContent;
    return document.getElementById("log").textContent + (/[◉?]/.test(caption) ? caption : "");
}"""
_POLL = f"""async argument => {{
    const holds = PREDICATE, deadline = performance.now() + {PATIENCE_MS};
    while (!holds(argument)) {{
        if (performance.now() > deadline) throw new Error(`never true: ${{holds}}`);
        await new Promise(done => setTimeout(done, 10));
    }}
}}"""
_HOLD_BACK = """() => {
    const send = WebSocket.prototype.send, held = [];
    WebSocket.prototype.send = function (text) { held.push([this, text]); };
    window.slowLink = {
        deliverOne: () => new Promise(done => {
            const [socket, text] = held.shift();
            socket.addEventListener("message", ({data}) => JSON.parse(data).table && done());
            send.call(socket, text);
        }),
        catchUp() {
            WebSocket.prototype.send = send;
            for (const [socket, text] of held) socket.send(text);
        },
    };
}"""
