"""A box with its page on loopback, and phones that talk to it as the page's script does.

The server has a real thread, so a wait for it keeps stepping the box, whose clock stays virtual.
"""

import http.client
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor, wait
from http.cookies import SimpleCookie

from device.language import Text
from device.machine.intervals import TICK_MS
from device.menus.phones.invitation import Invitation
from device.ui.menu import Menu
from rules.actions import parse_action
from tests.device.table import BACK

ANY_PORT = "[phones]\nport = 0\n"
GIVE_UP_S = 60
# The box acts on one tick, and the page is told on the next.
ROUND_MS = 2 * TICK_MS
_TEXT_FRAME, _CLOSE_FRAME = 1, 8


def open_phones_menu(table):
    """From a game, or from the first menu."""
    while not isinstance(table.scene, Menu):
        table.press(BACK)
    table.choose(Text("menu.settings"), Text("phones.label"))


def set_up(table, *actions):
    for action in actions:
        table.match.play(parse_action(action))
    table.box.current.show()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def invite(table):
    """Has the box show a pairing code, and gives that screen."""
    open_phones_menu(table)
    on = table.box.settings.phones
    table.choose(Text("phones.pair.label" if on else "phones.switch-on.label"))
    table.wait_until(lambda: isinstance(table.screen, Invitation))
    return table.screen


def back_to_the_game(table):
    while len(table.box.stage.scenes) > 1:
        table.press(BACK)


def paired(table, count=1):
    """That many phones, paired, with the box back at its game."""
    invitation = invite(table)
    phones = [Phone(table, invitation.port) for _ in range(count)]
    for phone in phones:
        assert phone.post("/pair", {"code": invitation.code}) == (200, {})
    back_to_the_game(table)
    return phones


def until_asked(table):
    """Waits until there is a choice to make, which may still be locked."""
    table.wait_until(lambda: len(table.machine.view.prompt.options) > 1)


def until_unlocked(table):
    table.wait_until(lambda: not table.machine.view.prompt.locked)


def rest_fingers(table):
    while table.box.fingers.has_just_answered():
        table.wait(100)


def serving(table, work):
    """Does something that needs the box's answer, with as little of the box's time as it takes."""
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        while not job.done():
            run_errands(table)
            wait([job], timeout=0.001)
        return job.result()


def run_errands(table):
    if (server := server_of(table)) and server.box_jobs._waiting:
        table.wait(ROUND_MS)


def server_of(table):
    return table.machine._phones._server


class Phone:
    def __init__(self, table, port):
        self.table, self.port, self.token = table, port, None

    def request(self, method, path, body=None, **headers):
        """The status, and the answer: decoded if it is JSON."""
        usual = {"Content-Type": "application/json", "Origin": f"http://127.0.0.1:{self.port}"}
        if self.token:
            usual["Cookie"] = f"boardside={self.token}"

        def ask():
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=GIVE_UP_S)
            try:
                connection.request(method, path, body, usual | headers)
                response = connection.getresponse()
                return response, response.read()
            finally:
                connection.close()

        response, content = serving(self.table, ask) if self.table else ask()
        if cookie := SimpleCookie(response.headers.get("Set-Cookie", "")).get("boardside"):
            self.cookie, self.token = cookie, cookie.value
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(content) if is_json else content.decode()

    def post(self, path, payload, **headers):
        return self.request("POST", path, json.dumps(payload), **headers)

    def watch(self, **options):
        return Viewer(self.port, self.token, **options)

    def look(self, *, hastily=False):
        """Every topic, once the page has caught up with the box, and a finger has rested."""
        if not hastily:
            rest_fingers(self.table)
        self.table.wait(ROUND_MS)
        view = server_of(self.table)._view
        with self.watch() as viewer:
            return viewer.until(lambda topics: shows(topics, view))

    def play(self, do, moment=None, **details):
        """Acts on what the page shows now. Gives "done", or the reason for the refusal."""
        moment = moment or self.look()["offer"]["moment"]
        _, answer = self.post("/play", {"do": do, "moment": moment, **details})
        self.refusal = answer.get("error")
        return answer.get("reason", "done")

    def labels(self):
        return [option["label"] for option in self.look()["menu"]["options"]]

    def pick(self, label):
        """The index of the option with this label, and the moment in which it is shown."""
        topics = self.look()
        labels = [option["label"] for option in topics["menu"]["options"]]
        assert label in labels, labels
        return {"option": labels.index(label), "moment": topics["offer"]["moment"]}

    def choose(self, *labels):
        for label in labels:
            assert self.play("choose", **self.pick(label)) == "done", (label, self.refusal)


def shows(topics, view):
    offer = topics.get("offer", {})
    return (
        offer.get("moment") == view.moment
        and all(offer[part] == getattr(view.offer, part) for part in ("throw", "token", "confirm"))
        and len(offer["moves"]) == len(view.offer.moves)
        and topics["menu"]["locked"] == view.prompt.locked
        and topics["menu"]["showing"] == view.prompt.showing
        and topics["play"]["caption"] == view.caption
    )


class Viewer:
    """A bare WebSocket client, which reads only when asked to, and so can stall."""

    def __init__(self, port, token, receive_bytes=None):
        self.socket = socket.socket()
        if receive_bytes:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_bytes)
        self.socket.settimeout(GIVE_UP_S)
        self.socket.connect(("127.0.0.1", port))
        self.socket.sendall(
            f"GET /socket HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: boardside={token}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        self._stream = self.socket.makefile("rb")
        self.status = int(self._stream.readline().split()[1])
        while self._stream.readline().strip():
            pass
        self.topics = {}

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self._stream.close()
        self.socket.close()

    def until(self, condition):
        deadline = time.monotonic() + GIVE_UP_S
        while not condition(self.topics):
            assert self._hear(), "the box hung up"
            assert time.monotonic() < deadline, self.topics
        return self.topics

    def is_cut_off(self):
        deadline = time.monotonic() + GIVE_UP_S
        while time.monotonic() < deadline:
            if not self._hear():
                return True
        return False

    def _hear(self):
        head = self._stream.read(2)
        if not head or head[0] & 15 == _CLOSE_FRAME:
            return False
        length = head[1]
        if length > 125:
            length = int.from_bytes(self._stream.read(2 if length == 126 else 8))
        content = self._stream.read(length)
        if head[0] & 15 == _TEXT_FRAME:
            self.topics |= json.loads(content)
        return True
