"""Runs a module as `python -m` does, and prints a line when its window has first been painted.

    python -m benchmarks.performance.first_paint clipferry

It imports nothing of Qt itself, so the program loads what it would, in the order that it would.
"""

import runpy
import sys
from typing import Any


class _Ambush:
    """Finds no module. It is asked about each, and so sees when Qt's widgets have been loaded."""

    is_sprung = False

    def find_spec(self, *_: object) -> None:
        if not self.is_sprung and hasattr(sys.modules.get("PySide6.QtWidgets"), "QApplication"):
            self.is_sprung = True
            _watch(sys.modules["PySide6.QtCore"], sys.modules["PySide6.QtWidgets"].QApplication)


def _watch(core: Any, application: Any) -> None:
    run = application.exec

    class Watcher(core.QObject):
        def eventFilter(self, window: Any, event: Any) -> bool:
            if event.type() == core.QEvent.Type.Paint:
                window.removeEventFilter(self)
                # The window's children are painted after it, and all before the loop's next turn.
                core.QTimer.singleShot(0, lambda: print("painted", flush=True))
            return False

    def run_watched() -> Any:
        watcher = Watcher()
        for window in application.topLevelWidgets():
            window.installEventFilter(watcher)
        return run()

    application.exec = staticmethod(run_watched)


if __name__ == "__main__":
    sys.meta_path.insert(0, _Ambush())
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
