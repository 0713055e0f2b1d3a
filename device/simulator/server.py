"""The simulator's page, whose viewers work the buttons and the pawns. It needs no pairing."""

import asyncio
import itertools
import json
import socket
from collections import deque

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from device.box.box import Box
from device.simulator.commands import Command, read_command
from device.web.network import LOOPBACK
from device.web.server import PageServer

MOST_WAITING_COMMANDS = 64
USUAL_PORT = 8047
ANY_FREE_PORT = 0


class SimulatorServer(PageServer):
    front_page = "index.html"

    def __init__(self, listener: socket.socket, box: Box) -> None:
        super().__init__(listener, box)
        self._inbox: deque[tuple[int, Command | None]] = deque()
        self._viewer_numbers = itertools.count(1)

    def take_commands(self) -> list[tuple[int, Command | None]]:
        """Each viewer's number and command, oldest first. None says that the viewer has left."""
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    async def _listen_to(self, connection: web.WebSocketResponse) -> None:
        viewer = next(self._viewer_numbers)
        try:
            async for message in connection:
                command = _decode(message)
                # A viewer who talks faster than the box listens is made to wait.
                while len(self._inbox) >= MOST_WAITING_COMMANDS and not connection.closed:
                    await asyncio.sleep(0.005)
                self._inbox.append((viewer, command))
        except ValueError:
            await connection.close(code=WSCloseCode.POLICY_VIOLATION, message=b"not a command")
        finally:
            self._inbox.append((viewer, None))


def _decode(message: WSMessage) -> Command:
    if message.type is not WSMsgType.TEXT:
        raise ValueError("a command is text")
    return read_command(json.loads(message.data))


def listen(port: int | None) -> socket.socket:
    """Listen on that port, or raise OSError. With None: the usual port, or else a free one."""
    if port is not None:
        return socket.create_server((LOOPBACK, port))
    try:
        return listen(USUAL_PORT)
    except OSError:
        return listen(ANY_FREE_PORT)
