"""Parses the command line. Help and wrong usage are answered before any large library is loaded."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from clipferry.cli.parser import build_parser, no_arguments
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import OpenWindow
from clipferry.i18n.language import chosen_language
from clipferry.i18n.translations import translations


def main(argv: Sequence[str], open_window: OpenWindow) -> int:
    _prepare_streams()
    arguments = _parse(argv) if argv else no_arguments()
    from clipferry.cli.dispatch import dispatch

    return dispatch(arguments, open_window)


def _parse(argv: Sequence[str]) -> Namespace:
    # Bytes that are no text in any encoding cannot be stored, so they go before they reach a title.
    argv = [
        argument if os.path.lexists(argument) else argument.encode(errors="replace").decode()
        for argument in argv
    ]
    parser = build_parser(translations(chosen_language(DataDir.find())).gettext)
    return parser.parse_args(argv)


def _prepare_streams() -> None:
    """Thai must never crash a console that cannot show it, nor be lost in a file or a pipe."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
