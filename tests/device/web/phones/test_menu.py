"""Switching the page on and off at the box, and what the OLED says of it."""

import socket
import subprocess
import sys
import threading

import pytest
import zxingcpp
from PIL import Image, ImageOps

from device.language import language
from device.machine.phone_link import RECHECK_MS
from device.menus.phones.invitation import Invitation
from device.screens.screen import render
from device.web.network import best_address, home_network
from tests.device.table import BACK, Table
from tests.device.web.phones.gallery import broken_network, on_network, switch_on
from tests.device.web.phones.home import (
    ANY_PORT,
    GIVE_UP_S,
    Phone,
    back_to_the_game,
    free_port,
    invite,
    open_phones_menu,
    paired,
)

DAKAR = ("--game", "dakar")


def scan(glass):
    """As a camera sees the panel: enlarged, in its dark bezel."""
    picture = ImageOps.expand(glass.convert("L"), 12).resize((608, 352), Image.Resampling.BILINEAR)
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


def listens(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def test_the_oleds_pixels_scan_as_the_address_and_code_that_it_spells_out(sit_down):
    table = sit_down(config=ANY_PORT, kind=on_network(lambda: "192.168.1.23"))
    port = invite(table).port
    _, code, address = table.says.split(" | ")
    assert address == f"192.168.1.23:{port}"
    assert scan(table.bench.oled.image()) == [f"http://{address}/{code.replace(' ', '')}"]


@pytest.mark.parametrize("warning", ["", "no-sensors"])
@pytest.mark.parametrize(("host", "port"), [("10.0.0.2", 80), ("200.200.200.200", 60000)])
@pytest.mark.parametrize("code", ["000000", "111111", "908172"])
def test_the_shortest_and_longest_addresses_fit_and_scan(host, port, code, warning):
    canvas = render(Invitation(host, port, code), language("pl"), warning)
    assert (canvas.faults, scan(canvas.image)) == ([], [f"http://{host}:{port}/{code}"])
    plain = render(Invitation(host, port, code), language("pl")).image
    assert plain.crop((118, 53, 128, 64)).getbbox() is None, "the warning would hide a digit"


def test_it_listens_only_while_switched_on_and_remembers_which(sit_down):
    port = free_port()
    table = sit_down(config=f"[phones]\nport = {port}\n")
    assert not listens(port)
    invite(table)
    assert listens(port)
    table.restart()
    assert listens(port)
    open_phones_menu(table)
    table.choose("Switch off")
    assert not listens(port)
    table.restart()
    assert not listens(port)


def test_while_off_nothing_of_the_page_is_imported(tmp_path):
    script = f"""
import pathlib, sys
import device.cli.run, device.machine.splash, device.cli.real_box
from tests.device.table import *
table = Table(pathlib.Path({str(tmp_path)!r}), "--game", "dakar")
table.throw(6), table.wait(9000), table.press(BACK), table.choose("Settings", "Phones")
print(sorted({{"aiohttp", "asyncio", "ifaddr", "segno"}} & set(sys.modules)), table.actions)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[] ['roll 6']\n"


def test_a_page_that_is_slow_to_start_holds_up_no_throw(sit_down, monkeypatch):
    let_go = threading.Event()
    monkeypatch.setattr(
        "device.machine.phone_link.import_module", lambda name: let_go.wait(GIVE_UP_S)
    )

    class Threaded(Table):
        threaded = True

    table = sit_down(*DAKAR, config=ANY_PORT, kind=Threaded)
    table.wait_until("Throw", limit_ms=10**9)
    switch_on(table).wait_until("One moment")
    back_to_the_game(table)
    table.throw(6)
    assert (table.actions, table.box.phones.status.state) == (["roll 6"], "starting")
    let_go.set()
    table.wait_until(lambda: table.box.phones.status.state == "ready", limit_ms=10**9)


def test_with_no_network_it_says_so_until_one_comes(sit_down):
    addresses = [None]
    table = switch_on(sit_down(config=ANY_PORT, kind=on_network(lambda: addresses[-1])))
    assert "No network" in table.says
    addresses.append("10.0.0.7")
    table.wait_until("10.0.0.7", RECHECK_MS + 100)


def test_a_taken_port_is_named_and_used_once_it_is_free(sit_down):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        table = switch_on(sit_down(config=f"[phones]\nport = {port}\n"))
        assert f"Port in use | Set a port other than {port}" in table.says
    table.wait_until(f"127.0.0.1:{port}", RECHECK_MS + 100)


def test_a_page_that_cannot_start_says_so_once(sit_down, caplog):
    table = switch_on(sit_down(config=ANY_PORT, kind=on_network(broken_network)))
    table.wait(3 * RECHECK_MS)
    assert ("Page failed" in table.says, len(caplog.records)) == (True, 1)


@pytest.mark.parametrize(
    "part", ["device.box.page_view.comment_on", "device.web.topics.describe_players"]
)
def test_a_bug_in_the_page_leaves_the_game_alone(sit_down, monkeypatch, part):
    table = sit_down(*DAKAR, config=ANY_PORT)
    [phone] = paired(table)
    with monkeypatch.context() as bug:
        bug.setattr(part, lambda *_: 1 / 0)
        table.throw(6)
        table.wait_until(lambda: table.box.phones.status.state == "failed", 10**9)
        table.wait_until("Throw")
        table.throw(2)
    assert (table.actions, listens(phone.port)) == (["roll 6", "roll 2"], False)

    table.wait_until("Throw")
    open_phones_menu(table)
    table.choose("Switch off")
    back_to_the_game(table)
    phone.port = invite(table).port
    assert len(phone.look()["play"]["log"]) == 2


def test_the_code_leaves_the_screen_by_itself_before_the_screen_goes_blank(sit_down):
    table = sit_down(config=ANY_PORT)
    invitation = invite(table)
    assert table.wait_until("Pair", 10 * 60_000) > 4 * 60_000
    table.wait(61_000)
    assert Phone(table, invitation.port).post("/pair", {"code": invitation.code})[0] == 403
    table.press(BACK)


def test_only_the_real_box_listens_beyond_loopback(sit_down):
    assert sit_down().bench.wiring.network.listen_on == "127.0.0.1"
    assert home_network().listen_on == "0.0.0.0"


def test_the_real_box_takes_its_address_from_its_adapters(monkeypatch):
    import ifaddr

    wifi = [ifaddr.IP(("fe80::1", 0, 3), 64, "wlan0"), ifaddr.IP("192.168.0.9", 24, "wlan0")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wlan0", "wlan0", wifi)])
    assert home_network().find_address() == "192.168.0.9"


@pytest.mark.parametrize(
    ("adapters", "address"),
    [
        ({"lo": "127.0.0.1"}, None),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
        ({"eth0": "169.254.3.4", "wlan0": "192.168.1.5"}, "192.168.1.5"),
        ({"docker0": "172.17.0.1", "tailscale0": "100.64.0.1", "wlan0": "10.0.0.5"}, "10.0.0.5"),
        ({"lo": "127.0.0.1", "usb0": "10.12.194.1"}, "10.12.194.1"),
    ],
)
def test_the_address_shown_is_the_home_networks(adapters, address):
    assert best_address(adapters.items()) == address
