"""Slow and greedy devices, each at a loopback address of its own, beside a paired phone."""

import json
import select
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from device.web import connections, requests
from tests.device.web.phones.home import GIVE_UP_S, server_of

# The limits that docs/phones.md states.
MOST, MOST_PER_ADDRESS = 200, 32
SHORT_S = 0.1
HALF_THE_HEADERS = b"GET /hello HTTP/1.1\r\nHost: localhost\r\nX-Slow: "
HALF_A_BODY = (
    b"POST /pair HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    b"Content-Length: 500\r\n\r\n{"
)
A_FILE = b"GET /css/family.css HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def phone(begin):
    return begin("dakar")[1]


@pytest.fixture
def connect(phone):
    with ExitStack() as held:

        def connect(sending, source="127.0.0.2"):
            box = ("127.0.0.1", phone.port)
            link = held.enter_context(socket.create_connection(box, GIVE_UP_S, (source, 0)))
            link.sendall(sending)
            return link

        yield connect


@pytest.fixture
def patient(monkeypatch):
    """No deadline passes, so only the limits on numbers can end a connection."""
    for name in ("FIRST_HEADERS_S", "NEXT_HEADERS_S"):
        monkeypatch.setattr(connections, name, 3600)
    monkeypatch.setattr(requests, "BODY_S", 3600)


def still_open(links):
    """Of connections that are owed no answer."""
    poll = select.poll()
    for link in links:
        poll.register(link, select.POLLIN)
    return len(links) - len(poll.poll(0))


def is_still_told(phone, viewer):
    server_of(phone.table).publish({"later": True})
    return viewer.until(lambda topics: "later" in topics)


def drip_until_answered(link):
    """Send a byte every so often, which must not put the deadline off. Gives what comes back."""
    with suppress(ConnectionError):
        for _ in range(450):
            if select.select([link], [], [], SHORT_S / 4)[0]:
                return link.recv(4096)
            link.sendall(b" ")
        pytest.fail("the box waited for ever")
    return b""


@pytest.mark.parametrize(("addresses", "kept"), [(1, MOST_PER_ADDRESS), (10, MOST - 1)])
@pytest.mark.usefixtures("patient")
def test_a_paired_phone_plays_while_a_stranger_holds_all_that_it_can(
    phone, connect, addresses, kept
):
    with phone.watch() as watching:
        links = []
        for number in range(250):
            sending = (HALF_A_BODY, HALF_THE_HEADERS, b"")[number % 3]
            links.append(connect(sending, f"127.0.0.{2 + number % addresses}"))
            # A full backlog would cost a second.
            if number % 50 == 0:
                assert phone.request("GET", "/hello")[0] == 200
        assert phone.play("throw") == "done"
        # The phone's own connections have each displaced one.
        assert kept - 8 <= still_open(links) <= kept
        assert is_still_told(phone, watching)


@pytest.mark.usefixtures("patient")
def test_a_paired_phone_gets_in_from_the_strangers_own_address(phone, connect):
    links = [connect(HALF_A_BODY, "127.0.0.1") for _ in range(MOST_PER_ADDRESS + 8)]
    assert phone.play("throw") == "done"
    assert still_open(links) < MOST_PER_ADDRESS


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_PER_ADDRESS"])
def test_nobody_displaces_a_paired_phone(phone, connect, monkeypatch, limit):
    monkeypatch.setattr(connections, limit, 3)
    with ExitStack() as held:
        viewers = [held.enter_context(phone.watch()) for _ in range(3)]
        assert connect(b"", "127.0.0.1").recv(1) == b""
        assert all(is_still_told(phone, viewer) for viewer in viewers)


def test_headers_have_a_deadline(connect, monkeypatch):
    monkeypatch.setattr(connections, "FIRST_HEADERS_S", SHORT_S)
    assert drip_until_answered(connect(HALF_THE_HEADERS)) == b""


def test_so_have_the_next_requests_headers(connect, monkeypatch):
    monkeypatch.setattr(connections, "NEXT_HEADERS_S", SHORT_S)
    link = connect(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n" + HALF_THE_HEADERS)
    assert link.recv(4096).startswith(b"HTTP/1.1 200")
    assert drip_until_answered(link) == b""


def test_a_body_has_a_deadline_and_its_sender_is_told_why(connect, monkeypatch):
    monkeypatch.setattr(requests, "BODY_S", SHORT_S)
    link = connect(HALF_A_BODY)
    answer = drip_until_answered(link)
    while not answer.endswith(b"}"):
        answer += link.recv(4096) or pytest.fail(f"cut short: {answer}")
    head, body = answer.split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 408")
    assert "Move closer to the Wi-Fi" in json.loads(body)["error"]


def test_a_device_that_never_reads_its_answers_is_cut_off(connect, monkeypatch):
    monkeypatch.setattr(connections, "NEXT_HEADERS_S", SHORT_S)
    # Far more than the kernel buffers.
    link, poll = connect(A_FILE * 1500), select.poll()
    poll.register(link, select.POLLRDHUP)
    deadline = time.monotonic() + 10
    with suppress(ConnectionError):
        while not poll.poll(25):
            assert time.monotonic() < deadline
            link.sendall(A_FILE)


def test_a_watching_phone_has_no_deadline(phone, connect, monkeypatch):
    monkeypatch.setattr(connections, "NEXT_HEADERS_S", SHORT_S)
    monkeypatch.setattr(connections, "FIRST_HEADERS_S", 5 * SHORT_S)
    with phone.watch() as viewer:
        assert drip_until_answered(connect(HALF_THE_HEADERS)) == b""
        assert is_still_told(phone, viewer)
