"""Every screen of the phones' menu."""

import socket
from dataclasses import replace

from device.language import Text
from device.web.network import Network
from tests.device.table import BACK, NEXT, Table
from tests.device.web.phones.home import ANY_PORT, invite, open_phones_menu, paired


def on_network(find_address):
    """A kind of table whose box believes in this address. It still listens on loopback."""

    class Networked(Table):
        def wiring(self):
            return replace(super().wiring(), network=Network(find_address=find_address))

    return Networked


def switch_on(table):
    open_phones_menu(table)
    table.choose(Text("phones.switch-on.label"))
    table.wait(100)
    return table


def broken_network():
    raise OSError("the adapters can't be listed")


def journeys(sit_down, config):
    table = sit_down(config=config + ANY_PORT)
    paired(table, 2)
    open_phones_menu(table)
    table.press(NEXT, NEXT, NEXT)
    table.choose(Text("phones.forget.label"), Text("common.yes"))
    table.choose(Text("phones.label"), Text("phones.switch-off.label"))
    table.press(BACK)
    yield table

    table = sit_down(config=config + ANY_PORT, kind=on_network(lambda: "192.168.200.200"))
    invite(table)
    yield table

    for find_address in (lambda: None, broken_network):
        yield switch_on(sit_down(config=config + ANY_PORT, kind=on_network(find_address)))

    with socket.create_server(("127.0.0.1", 0)) as other:
        yield switch_on(sit_down(config=f"{config}[phones]\nport = {other.getsockname()[1]}\n"))
