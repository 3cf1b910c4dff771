"""Makes the pictures in docs/images, from the real window on the practice channel.

Run it with the project's Python. With no display, put `xvfb-run` before it.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from clipferry.app.home import Home
from clipferry.domain.tasks import Status
from clipferry.gui.rows import Rows
from clipferry.gui.shell.view import MainWindow
from clipferry.gui.shell.viewmodel import ShellViewModel

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PATIENCE_SECONDS = 90


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit("The window never reached the state to be pictured.")
        loop = QEventLoop()
        QTimer.singleShot(30, loop.quit)
        loop.exec()


def has_pictures(rows: Rows) -> bool:
    shown = [rows.at(position) for position in range(rows.rowCount())]
    return bool(shown) and all(row and (row.is_heading or row.picture) for row in shown)


def is_midway(shell: ShellViewModel) -> bool:
    queue = shell.queue
    rows = (queue.rows.at(position) for position in range(queue.rows.rowCount()))
    is_half_sent = any(row and row.progress and 0.5 < row.progress < 0.9 for row in rows)
    return queue.count([Status.COMPLETED]) >= 3 and has_pictures(queue.rows) and is_half_sent


def picture(language: str, folder: Path) -> None:
    shell = ShellViewModel(Home(folder, practice=True), demo=True)
    window = MainWindow(shell, lambda _link: None)
    window.resize(1280, 720)
    window.show()

    def save(screen: str) -> None:
        for _pass in range(3):
            QApplication.processEvents()
        window.grab().save(str(IMAGES / f"{screen}-{language}.png"))

    try:
        # Slow enough that some clips are seen on their way.
        settings = {"language": language, "theme": "light", "workers": 2, "upload.limit_mbps": 0.4}
        shell.session.change_settings(settings)
        wait_until(lambda: shell.upload.can_start and has_pictures(shell.upload.rows))
        save("upload")
        shell.upload.answer_first_start("public", made_for_kids=False)
        wait_until(lambda: is_midway(shell))
        save("queue")
    finally:
        window.close()
        shell.close()


def main() -> None:
    # The pictures need no key in this computer's keyring.
    os.environ["CLIPFERRY_PASSPHRASE"] = "screenshots"
    IMAGES.mkdir(exist_ok=True)
    qt = QApplication([])
    qt.setQuitOnLastWindowClosed(False)
    for language in ("th", "en"):
        with tempfile.TemporaryDirectory() as folder:
            picture(language, Path(folder))


if __name__ == "__main__":
    main()
