#!/usr/bin/env python3
"""Makes the keys for updates, and signs a feed, setting up `.venv` first. `--help` lists the commands."""

import os
import sys

import environment

if __name__ == "__main__":
    environment.set_up("package")
    os.environ["PYTHONPATH"] = str(environment.CHECKOUT)
    environment.become("python", ["-P", "-m", "packager.feed", *sys.argv[1:]])
