#!/usr/bin/env python3
"""Runs the tests, setting up `.venv` first. Arguments go to pytest, such as `--cov` or `tests/store`.

`--all` adds the tests that need an extra, a PostgreSQL server or Chromium.
"""

import os
import sys

import environment
import qt_libraries

PYTEST = ["-m", "pytest", "-n", "3", "--dist", "worksteal"]


def main(arguments: list[str]) -> None:
    extras = ("dev-web", "duel", "serve", "team") if "--all" in arguments else ()
    if extras:
        # Clipduel is measured only when its tests run.
        arguments = ["--cov=clipduel" if word == "--cov" else word for word in arguments]
    environment.set_up("dev", *extras)
    if not qt_libraries.provide(qt_libraries.FOR_QT):
        sys.exit(1)
    os.chdir(environment.CHECKOUT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Or each of the many processes that the tests start would compile their helpers again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    environment.become("python", [*PYTEST, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
