#!/usr/bin/env python3
"""Builds the app and its installer into `dist/`, setting up `.venv` first. `--help` lists the options."""

import os
import sys

import environment
import qt_libraries


def main(arguments: list[str]) -> None:
    environment.set_up("package", "team")
    if not qt_libraries.provide(qt_libraries.FOR_QT | qt_libraries.FOR_X11):
        sys.exit(1)
    os.environ["PYTHONPATH"] = str(environment.CHECKOUT)
    environment.become("python", ["-P", "-m", "packager", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
