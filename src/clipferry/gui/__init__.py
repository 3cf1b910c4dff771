"""The window. A view shows plain values from its ViewModel, which alone talks to the application."""

import sys

# QtPy, which qtawesome uses, would load this GPL part of Qt. None makes an import fail, and QtPy goes on.
sys.modules.setdefault("qtpy.QtDataVisualization", None)  # type: ignore[arg-type]
