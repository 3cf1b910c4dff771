from argparse import Namespace
from concurrent.futures import wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property

from clipferry.app.application import Application
from clipferry.app.logging.setup import start_logs
from clipferry.bus.command import Command, R
from clipferry.cli.console import Console
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import OpenWindow
from clipferry.desktop.runtime_tuning import end_loading
from clipferry.domain.problems import Refusal
from clipferry.domain.settings import Settings
from clipferry.features.recovery.commands import DismissNotice


@dataclass
class Invocation:
    """One run of one command."""

    arguments: Namespace
    home: DataDir
    settings: Settings
    console: Console
    open_window: OpenWindow
    cleanup: ExitStack

    @cached_property
    def app(self) -> Application:
        """Opened on first use, since `check` and `settings get` must store nothing."""
        start_logs(self.home, self.settings.log_level)
        app = self.cleanup.enter_context(Application(self.home))
        end_loading()
        self._tell_notices(app)
        self.cleanup.callback(self._tell_notices, app)
        return app

    def _tell_notices(self, app: Application) -> None:
        with suppress(Refusal):
            for notice in app.queries.notices():
                self.console.refuse(notice)
                app.send(DismissNotice(code=notice.code), "cli").result()

    def do(self, command: Command[R]) -> R:
        answer = self.app.send(command, "cli")
        # In short waits, since Windows delivers Ctrl+C only between them.
        while not wait([answer], timeout=0.2).done:
            pass
        return answer.result()
