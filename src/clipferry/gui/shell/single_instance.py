"""One window for a data folder and its practice: a later launch rings, hands over its wish, and ends."""

import json
import secrets
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest

_TIMEOUT_SECONDS = 20
_RING_EVERY_SECONDS = 0.05
_PREFIX = "clipferry-"
_ANY_PROCESS = -1


class SingleInstance(QObject):
    """A lock decides who is first. The socket has a random name, which only the data folder tells."""

    rung = Signal(object)
    """With an `LaunchRequest`."""

    def __init__(self) -> None:
        super().__init__()
        self._lock: FileLock | None = None
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._let_in)

    def hand_over(self, home: DataDir, opening: LaunchRequest, timeout: float = _TIMEOUT_SECONDS) -> bool:
        """Whether another window took it. If none did, this process is to open one."""
        deadline = time.monotonic() + timeout
        # The other may be just starting, or just ending.
        while not self._answer_for(home) and (left := deadline - time.monotonic()) > 0:
            if _ring(home, opening._replace(practice=home.practice), round(left * 1000)):
                return True
            time.sleep(_RING_EVERY_SECONDS)
        return False

    def _answer_for(self, home: DataDir) -> bool:
        """False where another window does so already."""
        self.close()
        try:
            home.base.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = FileLock(home.window_lock, blocking=False)
            self._lock.acquire()
            if Path(left_by_a_crash := _address(home)).name.startswith(_PREFIX):
                QLocalServer.removeServer(left_by_a_crash)
            if self._server.listen(_PREFIX + secrets.token_hex(8)):
                home.window_address.write_text(self._server.fullServerName(), encoding="utf-8")
            else:
                self.close()
        except Timeout:
            return False
        except OSError:
            # The window itself explains a data folder that cannot be used.
            self.close()
        return True

    def close(self) -> None:
        self._server.close()
        if self._lock:
            self._lock.release()

    def _let_in(self) -> None:
        while visitor := self._server.nextPendingConnection():
            visitor.disconnected.connect(visitor.deleteLater)
            visitor.readyRead.connect(partial(self._hear, visitor))
            self._hear(visitor)

    def _hear(self, visitor: QLocalSocket) -> None:
        if not visitor.canReadLine():
            return
        opening = _decoded(bytes(visitor.readLine().data()))
        visitor.write(b"\n")
        visitor.flush()
        if opening:
            self.rung.emit(opening)


def _ring(home: DataDir, opening: LaunchRequest, timeout_ms: int) -> bool:
    if sys.platform == "win32":
        import ctypes

        # Only the process that the user has just started may let another come to the front.
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    socket = QLocalSocket()
    socket.connectToServer(_address(home))
    if not socket.waitForConnected(timeout_ms):
        return False
    socket.write(json.dumps(opening._asdict(), default=str).encode() + b"\n")
    is_answered = socket.waitForReadyRead(timeout_ms)
    socket.abort()
    return is_answered


def _decoded(line: bytes) -> LaunchRequest | None:
    with suppress(ValueError, KeyError, TypeError):
        asked = json.loads(line)
        paths, practice = tuple(map(Path, asked["paths"])), bool(asked.get("practice"))
        return LaunchRequest(paths, bool(asked["demo"]), bool(asked["hidden"]), practice)
    return None


def _address(home: DataDir) -> str:
    try:
        return home.window_address.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
