from PySide6.QtCore import QObject, SignalInstance
from shiboken6 import isValid


class DialogViewModel(QObject):
    """A ViewModel that ends with its dialog, perhaps before an answer that it asked for arrives."""

    def announce(self, signal: SignalInstance, *values: object) -> None:
        if isValid(self):
            signal.emit(*values)
