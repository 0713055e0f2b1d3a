"""Shares the server's connections out, so that no device can keep the others from the page."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Each is an open file, of which the game needs some too.
MOST_CONNECTIONS = 200
# A browser opens six, and one more for each tab's WebSocket.
MOST_PER_ADDRESS = 32
FIRST_HEADERS_S = 10
# From an answer until it has been read and the next request's headers are in.
NEXT_HEADERS_S = 30


class Connections:
    """The open connections, oldest first. Use it only on the server's thread."""

    def __init__(self, make_http: Callable[[], asyncio.Protocol]) -> None:
        self._make_http = make_http
        self._open: dict[object, _Connection] = {}

    def accept(self) -> asyncio.Protocol:
        return _Connection(self, self._make_http())

    @contextmanager
    def serving(self, transport: object, *, trusted: bool) -> Iterator[None]:
        """Hold a connection's deadline off while its request is handled."""
        if connection := self._open.get(transport):
            connection.trusted = trusted
            connection.set_deadline(None)
        try:
            yield
        finally:
            if connection := self._open.get(transport):
                connection.set_deadline(NEXT_HEADERS_S)

    def cut_all(self) -> None:
        for connection in list(self._open.values()):
            connection.cut()

    def admit(self, newcomer: "_Connection") -> bool:
        """Whether it may stay. At a limit it displaces a stranger: it may be a paired phone."""
        rivals = [each for each in self._open.values() if each.address == newcomer.address]
        if len(rivals) < MOST_PER_ADDRESS:
            rivals = list(self._open.values()) if len(self._open) >= MOST_CONNECTIONS else []
        if rivals:
            strangers = [each for each in rivals if not each.trusted]
            if not strangers:
                return False
            held = Counter(each.address for each in strangers)
            max(strangers, key=lambda each: held[each.address]).cut()
        self._open[newcomer.transport] = newcomer
        return True

    def forget(self, connection: "_Connection") -> None:
        self._open.pop(connection.transport, None)


class _Connection(asyncio.Protocol):
    """Stands between a socket and aiohttp, whose own timeouts differ from release to release."""

    transport: asyncio.Transport

    def __init__(self, connections: Connections, http: asyncio.Protocol) -> None:
        self._connections, self._http = connections, http
        self._deadline: asyncio.TimerHandle | None = None
        self._admitted = False
        self.address = ""
        self.trusted = False
        """Whether its last request came from a device that may see the game."""

    def set_deadline(self, after_s: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        if after_s is not None:
            self._deadline = asyncio.get_running_loop().call_later(after_s, self.cut)

    def cut(self) -> None:
        self._connections.forget(self)
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport
        self.address, *_ = transport.get_extra_info("peername") or ("",)
        self._admitted = self._connections.admit(self)
        if self._admitted:
            self.set_deadline(FIRST_HEADERS_S)
            self._http.connection_made(transport)
        else:
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.forget(self)
        self.set_deadline(None)
        if self._admitted:
            self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
