#!/usr/bin/env python3
"""Runs `clipferry` with these arguments, setting up the checkout's `.venv` first when that is needed.

`duel` starts the demo of Clipduel instead.
"""

import os
import sys

import environment
import qt_libraries


def opens_window(arguments: list[str]) -> bool:
    has_display = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return has_display and [word for word in arguments if word != "--practice"] in ([], ["demo"])


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["duel"]:
        environment.set_up("duel")
        environment.become("clipduel", ["demo", *arguments[1:]])
    is_new = environment.set_up()
    needs_qt = opens_window(arguments)
    # Other commands work without Qt, so they hear of it only once.
    if is_new or needs_qt:
        uses_x11 = os.environ.get("DISPLAY") and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
        libraries = qt_libraries.FOR_QT | (qt_libraries.FOR_X11 if uses_x11 else {})
        if not qt_libraries.provide(libraries) and needs_qt:
            sys.exit(1)
    environment.become("clipferry", arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
