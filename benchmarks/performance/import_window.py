"""Drops a folder on a real window, and prints as JSON what followed: DATA_FOLDER FOLDER [cancel]"""

import json
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from clipferry.app.logging.setup import silence_logs
from clipferry.data_dir import DataDir
from clipferry.desktop.runtime_tuning import end_loading, tuned_runtime
from clipferry.gui.common import picture_cache
from clipferry.gui.screens.upload.scanning import config_changes
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel


def main(home: str, folder: str, action: str = "") -> None:
    silence_logs()
    application = QApplication([])
    shell = ShellViewModel(DataDir(Path(home)), working=False, held=True)
    window = MainWindow(shell, lambda _url: None)
    window.resize(1280, 720)
    window.show()
    end_loading(has_window=True)
    shell.work()
    _linger(2)
    upload, pictured, has_read = shell.upload, _watch_pictures(), _watch_reading()

    began = time.perf_counter()
    upload.add([Path(folder)])
    _until(upload.table.rows.rowCount)
    application.processEvents()
    figures = {"first_rows": time.perf_counter() - began}
    if action == "cancel":
        began = time.perf_counter()
        upload.cancel_scan()
        _until(lambda: has_read.is_set() and not upload.table.rows.rowCount())
        figures["cancel"] = time.perf_counter() - began
    else:
        _until(lambda: not upload.scanning)
        figures |= {"all_rows": time.perf_counter() - began, "clips": upload.preview.ready}
        _linger(2)
        figures["pictures"] = len(pictured)
    # Or the next window would bring this list back by itself.
    upload.clear()
    shell.close()
    print(json.dumps(figures))


def _watch_pictures() -> set[Path]:
    pictured, frame = set(), picture_cache.frame
    picture_cache.frame = lambda video, *rest: pictured.add(video) or frame(video, *rest)
    return pictured


def _watch_reading() -> threading.Event:
    has_read, read = threading.Event(), config_changes.read

    def read_and_tell(*arguments):
        yield from read(*arguments)
        has_read.set()

    config_changes.read = read_and_tell
    return has_read


def _linger(seconds: float) -> None:
    end = time.monotonic() + seconds
    _until(lambda: time.monotonic() > end)


def _until(condition: Callable[[], object]) -> None:
    loop, timer = QEventLoop(), QTimer(interval=10)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


if __name__ == "__main__":
    with tuned_runtime():
        main(*sys.argv[1:])
