"""Finds the simulator's page a port on loopback."""

import socket

from device.web.network import LOOPBACK

USUAL_PORT = 8047
ANY_FREE_PORT = 0


def listen(port: int | None) -> socket.socket:
    """Listen on that port, or raise OSError. With None: the usual port, or else a free one."""
    if port is not None:
        return socket.create_server((LOOPBACK, port))
    try:
        return listen(USUAL_PORT)
    except OSError:
        return listen(ANY_FREE_PORT)
