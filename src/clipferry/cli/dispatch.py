"""Carries out a parsed command, and turns whatever stops it into words and an exit status.

A handler that returns no status has succeeded.
"""

import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from importlib import import_module

from loguru import logger

from clipferry.app.logging.setup import silence_logs
from clipferry.cli import shapes
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.data_dir import DataDir
from clipferry.desktop.autostart import set_autostart
from clipferry.desktop.launch import OpenWindow
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.settings import Settings
from clipferry.engine.crashes import problem_of
from clipferry.i18n.translator import translator_for
from clipferry.store.files.settings_defaults import settings_file


def dispatch(arguments: Namespace, open_window: OpenWindow) -> int:
    silence_logs()
    home = DataDir.find(practice=arguments.practice or arguments.handler == "demo.demo")
    if arguments.data_folder:
        home = DataDir(arguments.data_folder, home.practice)
    settings = settings_file(home).current()
    console = Console(translator_for(settings), wants_json=arguments.json)
    module, _, function = arguments.handler.partition(".")
    handler = getattr(import_module(f"clipferry.cli.commands.{module}"), function)
    try:
        with ExitStack() as cleanup:
            status = handler(Invocation(arguments, home, settings, console, open_window, cleanup))
        _follow_login(home, settings)
        return int(status or Exit.DONE)
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.NEEDS_ATTENTION
    except Refusal as refusal:
        return _refuse(console, refusal.problem)
    except Exception as crash:
        logger.exception("command.crashed")
        return _refuse(console, problem_of(crash))


def _follow_login(home: DataDir, before: Settings) -> None:
    """Whichever command changed the setting."""
    is_wanted = settings_file(home).current().desktop.start_at_login
    if is_wanted != before.desktop.start_at_login:
        set_autostart(home, is_wanted)


def _refuse(console: Console, problem: Problem) -> Exit:
    console.refuse(problem)
    console.answer({"error": shapes.problem(problem, console.words)})
    return Exit.NEEDS_ATTENTION
