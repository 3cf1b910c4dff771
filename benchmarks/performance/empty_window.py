"""The peer for start-up: Clipferry's base libraries, and an empty window.

Qt comes last, since that is the quickest order: PySide looks into each module that is loaded after it.
"""

# isort: off
import loguru  # noqa: F401
import sqlalchemy  # noqa: F401
from pydantic import BaseModel  # noqa: F401
from PySide6.QtWidgets import QApplication, QWidget
import qtawesome  # noqa: F401

if __name__ == "__main__":
    application, window = QApplication([]), QWidget()
    window.resize(1280, 720)
    window.show()
    application.exec()
