#!/usr/bin/env python3
"""Builds the manual as a static site, setting up `.venv` first where MkDocs is missing."""

import argparse
import importlib.util
import os
import shutil
import sys
from pathlib import Path

import environment

RECIPE = environment.CHECKOUT / "docs" / "site"
LANGUAGES = ("en", "th")


def build(folder: Path) -> None:
    from mkdocs.commands.build import build as build_language
    from mkdocs.config import load_config

    for language in LANGUAGES:
        os.environ["MANUAL_LANGUAGE"] = language
        pages = environment.CHECKOUT / "docs" / "manual" / language
        config = load_config(str(RECIPE / "mkdocs.yml"), docs_dir=str(pages), site_dir=str(folder / language))
        build_language(config)
    shutil.copyfile(RECIPE / "index.html", folder / "index.html")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=environment.CHECKOUT / "dist" / "site", metavar="FOLDER")
    folder = parser.parse_args(arguments).out.absolute()
    if not importlib.util.find_spec("material"):
        environment.set_up("docs")
        environment.become("python", [__file__, *arguments])
    build(folder)
    environment.say(f"The manual is in {folder}")


if __name__ == "__main__":
    main(sys.argv[1:])
