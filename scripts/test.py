#!/usr/bin/env python3
"""Runs the tests with coverage, setting up `.venv` first. Arguments go to pytest: `--no-cov tests/store`."""

import os
import sys

import environment
import qt_libraries

PYTEST = ["-m", "pytest", "--cov", "--cov-fail-under=85", "-n", "3", "--dist", "worksteal"]


def main(arguments: list[str]) -> None:
    environment.set_up(dev=True)
    if not qt_libraries.provide(qt_libraries.FOR_QT):
        sys.exit(1)
    os.chdir(environment.CHECKOUT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    environment.become("python", [*PYTEST, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
