"""A SOCKS5 proxy (RFC 1928 and 1929) that leads to one port on loopback, whatever host it is asked for."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

_LOGIN, _IPV4, _NAME, _IPV6 = 2, 1, 3, 4


class SocksProxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.port, self.target_port = self.server_address[1], target_port
        self.logins = []
        """One for each tunnel: `user:password`, or None."""
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def relay(one, another):
    """Until either hangs up."""
    other = {one: another, another: one}
    with suppress(OSError):
        while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
            other[ready].sendall(data)


class _Tunnel(BaseRequestHandler):
    def handle(self):
        self.server.logins.append(self._greet())
        kind = self._read(4)[3]
        self._read(self._read(1)[0] if kind == _NAME else {_IPV4: 4, _IPV6: 16}[kind])
        assert int.from_bytes(self._read(2)) == self.server.target_port
        with socket.create_connection(("127.0.0.1", self.server.target_port)) as target, suppress(OSError):
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            relay(self.request, target)

    def _greet(self):
        self._read(1)
        if _LOGIN not in self._counted():
            self.request.sendall(b"\5\0")
            return None
        self.request.sendall(b"\5\2")
        self._read(1)
        login = self._counted() + b":" + self._counted()
        self.request.sendall(b"\1\0")
        return login

    def _counted(self):
        return self._read(self._read(1)[0])

    def _read(self, size):
        return self.request.recv(size, socket.MSG_WAITALL)
