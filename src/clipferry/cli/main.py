"""Parses the command line. Help and wrong usage are answered before any large library is loaded."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from clipferry.cli.parser import build_parser, no_arguments
from clipferry.data_dir import DataDir
from clipferry.i18n.language import chosen_language
from clipferry.i18n.translations import translations
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.cli.dispatch import dispatch
    from clipferry.cli.invocation import OpenWindow


def main(argv: Sequence[str], open_window: OpenWindow) -> int:
    _prepare_streams()
    if not argv:
        return dispatch(no_arguments(), open_window)
    # Bytes that are no text in any encoding cannot be stored, so they go before they reach a title.
    argv = [
        argument if os.path.lexists(argument) else argument.encode(errors="replace").decode()
        for argument in argv
    ]
    translated = translations(chosen_language(DataDir.find()))
    parser = build_parser(lambda english: translated.get(english) or english)
    return dispatch(parser.parse_args(argv), open_window)


def _prepare_streams() -> None:
    """Thai must never crash a console that cannot show it, nor be lost in a file or a pipe."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
