"""The secure port's socket."""

import socket
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

# A browser needs six for its requests, and two for each tab.
_MOST_FROM_ONE_ADDRESS = 40


class SecureSocket(socket.socket):
    """It turns a greedy host away before any handshake, which would cost time, and a file that the save may need."""

    def __init__(self, fileno: int) -> None:
        super().__init__(fileno=fileno)
        self._hosts = WeakKeyDictionary[socket.socket, str]()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if sum(host == address[0] and one.fileno() >= 0 for one, host in self._hosts.items()) >= _MOST_FROM_ONE_ADDRESS:
            connection.close()
            raise ConnectionAbortedError  # asyncio takes this for a caller who has hung up.
        self._hosts[connection] = address[0]
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection, address


def listen(*wanted: int) -> SecureSocket:
    """On the first of these ports that is free, or else on any."""
    for port in filter(None, wanted):
        with suppress(OSError, OverflowError):
            return SecureSocket(socket.create_server(("0.0.0.0", port)).detach())
    return SecureSocket(socket.create_server(("0.0.0.0", 0)).detach())
