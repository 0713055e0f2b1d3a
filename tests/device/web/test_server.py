"""The page's server, on loopback, as a browser and as other web sites would meet it."""

import asyncio
import http.client
import re
import socket
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest

from device.simulator import server as page_server
from device.simulator.commands import Push
from device.simulator.server import MOST_WAITING_COMMANDS, SimulatorServer
from device.web.server import STATIC
from drivers.buttons import Button

PRESS = {"do": "press", "button": "roll"}


@pytest.fixture
def server(sit_down):
    with SimulatorServer(page_server.listen(0), sit_down().box) as server:
        yield server


def get(server, path="/", body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.address).netloc, timeout=30)
    try:
        connection.request("GET", path, body, headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


@asynccontextmanager
async def viewer(server, **options):
    async with (
        asyncio.timeout(60),
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{server.address}socket", **options) as connection,
    ):
        yield connection


async def commands(server, count):
    taken = []
    async with asyncio.timeout(60):
        while len(taken) < count:
            taken += server.take_commands()
            await asyncio.sleep(0)
    return taken


def test_the_page_is_on_loopback_and_may_load_only_its_own_files(server):
    status, headers, body = get(server)
    assert urlsplit(server.address).hostname == "127.0.0.1"
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert b"<title>Boardside</title>" in body
    policy = dict(rule.split(maxsplit=1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"


def test_no_file_of_the_page_names_another_site():
    text = "".join(file.read_text("utf-8") for file in STATIC.rglob("*.*"))
    assert set(re.findall(r"https?://[^\s\"']+", text)) == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize("path", ["/../server.py", "/%2e%2e/server.py", "/js", "/nothing.js"])
def test_only_the_pages_files_are_served(server, path):
    assert get(server, path)[0] == 404


@pytest.mark.parametrize("host", ["localhost:8047", "LOCALHOST", "127.0.0.1:9000", "[::1]:9000"])
def test_loopback_names_are_welcome_through_a_forwarded_port(server, host):
    assert get(server, Host=host, Origin=f"http://{host}")[0] == 200


@pytest.mark.parametrize(
    "host", ["shop.example", "localhost.example:8047", "127.0.0.1.example", "me@localhost", ""]
)
def test_a_foreign_host_is_refused(server, host):
    status, _, body = get(server, Host=host)
    assert (status, body[:12]) == (403, b"Foreign Host")


@pytest.mark.parametrize("origin", ["http://shop.example", "null", "http://127.0.0.1:1", ""])
def test_a_foreign_origin_is_refused(server, origin):
    status, _, body = get(server, Origin=origin)
    assert (status, body[:14]) == (403, b"Foreign Origin")


def test_a_get_with_a_body_is_refused(server):
    assert get(server, body=b"x" * 2000)[0] == 400


@pytest.mark.parametrize("headers", [{"Origin": "http://shop.example"}, {"Host": "shop.example"}])
def test_a_stranger_gets_no_websocket(server, headers):
    async def connect():
        async with viewer(server, headers=headers):
            pass

    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        asyncio.run(connect())
    assert refusal.value.status == 403


def test_a_viewer_is_told_all_that_stands_and_then_only_changes(server):
    async def watch():
        server.publish({"board": "oval", "turn": 1})
        server.publish({"turn": 2})
        async with viewer(server) as page:
            assert await page.receive_json() == {"board": "oval", "turn": 2}
            server.publish({"board": "oval", "turn": 3})
            assert await page.receive_json() == {"turn": 3}

    asyncio.run(watch())


def test_the_box_hears_a_viewers_commands_and_then_that_it_left(server):
    async def press_and_leave():
        async with viewer(server, origin=server.address.rstrip("/")) as page:
            await page.send_json(PRESS)
        return await commands(server, 2)

    assert asyncio.run(press_and_leave()) == [(1, Push(Button.ROLL, down=True)), (1, None)]


def test_a_burst_of_commands_arrives_whole(server):
    count = 5 * MOST_WAITING_COMMANDS

    async def burst():
        async with viewer(server) as page:
            for number in range(count):
                await page.send_json({"do": "lift", "pawn": str(number)})
            return await commands(server, count)

    assert [int(lift.pawn) for _, lift in asyncio.run(burst())] == list(range(count))


@pytest.mark.parametrize(
    ("message", "close_code"),
    [
        ("roll", 1008),
        ("[]", 1008),
        ("[" * 500, 1008),
        ('{"do": "press"}', 1008),
        ('{"do": "press", "button": "turbo"}', 1008),
        ('{"do": "drop", "pawn": "1-1", "spot": 12}', 1008),
        ('{"do": "self_moving", "on": "yes"}', 1008),
        ('{"do": "receipt", "id": 7}', 1008),
        (b'{"do": "press", "button": "roll"}', 1008),
        ('{"do": "lift", "pawn": "' + "1" * 600 + '"}', 1009),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_or_oversized_message_ends_the_connection_unheard(server, message, close_code):
    async def send():
        async with viewer(server) as page:
            await (page.send_bytes if isinstance(message, bytes) else page.send_str)(message)
            answer = await page.receive()
        return answer.data, await commands(server, 1)

    assert asyncio.run(send()) == (close_code, [(1, None)])


def test_a_stalled_viewer_holds_up_neither_the_others_nor_switching_off(sit_down):
    async def watch(server):
        async with viewer(server) as page:
            # Far more than the kernel buffers for the viewer who never reads.
            for frame in range(100):
                server.publish({"frame": frame, "pixels": f"{frame:03}" * 100_000})
                assert (await page.receive_json())["frame"] == frame

    box = sit_down().box
    with socket.socket() as stalled, SimulatorServer(page_server.listen(0), box) as server:
        stalled.connect(("127.0.0.1", urlsplit(server.address).port))
        stalled.sendall(
            b"GET /socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert stalled.recv(12) == b"HTTP/1.1 101"
        asyncio.run(watch(server))


def test_the_usual_port_gives_way_when_it_is_taken(monkeypatch):
    with page_server.listen(0) as other:
        usual = other.getsockname()[1]
        monkeypatch.setattr(page_server, "USUAL_PORT", usual)
        with page_server.listen(None) as second:
            assert second.getsockname()[1] != usual
    with page_server.listen(None) as first:
        assert first.getsockname() == ("127.0.0.1", usual)
