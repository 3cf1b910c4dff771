"""Progress bars, where there is a terminal to draw them on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from clipferry.cli.console import Console, plain
from clipferry.domain.queue.overview import Outlook, Summary
from clipferry.domain.queue.tasks import UNFINISHED, Status, TaskView
from clipferry.domain.text.length import shorten

if TYPE_CHECKING:
    from rich.live import Live

_NAME_LENGTH = 32


@contextmanager
def progress_bars(console: Console) -> Iterator["Bars | None"]:
    with _live(console) as live:
        yield Bars(console, live) if live else None


@contextmanager
def progress_line(console: Console) -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a text in place of the last. Any thread may call it."""
    with _live(console) as live:
        yield partial(live.update, refresh=True) if live else lambda _text: None


@contextmanager
def _live(console: Console) -> Iterator["Live | None"]:
    if not console.stream.isatty():
        yield None
        return
    from rich.console import Console as Terminal
    from rich.live import Live

    terminal = Terminal(file=console.stream, markup=False, highlight=False, emoji=False)
    with Live(
        console=terminal, transient=True, auto_refresh=False, redirect_stdout=not console.wants_json
    ) as live:
        yield live


class Bars:
    def __init__(self, console: Console, live: "Live") -> None:
        self._words = console.words
        self._live = live

    def show(self, summary: Summary, active: Sequence[TaskView], outlook: Outlook, now: datetime) -> None:
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        _ = self._words
        done = summary.count([Status.COMPLETED])
        everything = _("{done} of {total} clips", done=done, total=done + summary.count(UNFINISHED))
        rows: list[tuple[str, TaskView | Summary]] = [(plain(task.metadata.title), task) for task in active]
        table = Table.grid(padding=(0, 2))
        for name, row in [*rows, (everything, summary)]:
            if row.eta_seconds is not None:
                pace = f"{_.speed(row.speed_bps)}  {_.duration(row.eta_seconds)}"
            elif outlook.next_at and outlook.next_at > now:
                pace = _("next in {wait}", wait=_.duration((outlook.next_at - now).total_seconds()))
            else:
                pace = ""
            total = row.bytes_total or 1
            bar = ProgressBar(total, row.bytes_sent, width=20)
            table.add_row(shorten(name, _NAME_LENGTH), bar, f"{row.bytes_sent / total:4.0%}", pace)
        self._live.update(table, refresh=True)
