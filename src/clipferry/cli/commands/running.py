"""`run`: works the queue, or follows the process that does, until only long waits are left."""

import signal
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from queue import Empty, SimpleQueue

from clipferry.bus.envelope import Payload
from clipferry.bus.events import QueueUpdate
from clipferry.cli.commands.tasks import tasks_json
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.cli.progress import progress_bars
from clipferry.desktop.sleep_inhibitor import SleepInhibitor
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.problems import Problem, Refusal, has_error, server, uploads
from clipferry.domain.queue.overview import Outlook
from clipferry.domain.queue.tasks import NEEDS_PERSON, UNFINISHED, Status, TaskView
from clipferry.features.webhooks.service import WebhooksService

_LONG_WAIT = timedelta(minutes=15)
_LOOK_EVERY_SECONDS = 2
_RESTING_SECONDS = 30
_GATHER_SECONDS = 0.5
"""While clips are on the wire, a look at each piece of news would take the processor from them."""
_MOST_LISTED = 20
_PASSING = (server.SERVER_LOST.code, server.TEAM_SERVER_BUSY.code)


def run(call: Invocation) -> Exit:
    status = work(call)
    if call.console.wants_json:
        call.console.answer(tasks_json(call))
    return status


def work(call: Invocation) -> Exit:
    if threading.current_thread() is threading.main_thread():
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        call.cleanup.callback(signal.signal, signal.SIGTERM, previous)
    try:
        return _Run(call).until_done()
    except KeyboardInterrupt:
        _ = call.console.words
        call.console.hint(_("Stopped. “clipferry run” goes on from here."))
        raise


class _Run:
    def __init__(self, call: Invocation) -> None:
        self._call = call
        self._app = call.app
        self._console = call.console
        self._started = call.app.clock()
        self._news: SimpleQueue[Payload] = SimpleQueue()
        self._told: set[tuple[str, str]] = set()
        self._found: Counter[Visibility] = Counter()
        self._seen_at: datetime | None = None
        self._waits: tuple[Problem, ...] = ()

    def until_done(self) -> Exit:
        app, arguments = self._app, self._call.arguments
        self._call.cleanup.callback(
            app.bus.subscribe("state.*", lambda message: self._news.put(message.payload))
        )
        app.work(arguments.workers)
        inhibitor = SleepInhibitor(app, self._console.refuse)
        inhibitor.start()
        self._call.cleanup.callback(inhibitor.stop)
        while True:
            try:
                return self._follow()
            except Refusal as refusal:
                if not self._outwaits(refusal.problem):
                    raise

    def _outwaits(self, problem: Problem) -> bool:
        """A team's server that has gone away is waited for, like any other short wait."""
        if problem.code not in _PASSING:
            return False
        is_recent = self._seen_at is not None and self._app.clock() - self._seen_at < _LONG_WAIT
        if not (is_recent or self._call.arguments.wait):
            return False
        if self._is_new("", problem.code):
            self._console.refuse(problem)
        return True

    def _follow(self) -> Exit:
        app, arguments, _ = self._app, self._call.arguments, self._console.words
        timeout = _LOOK_EVERY_SECONDS
        with progress_bars(self._console) as bars:
            while True:
                changed = self._hear_news(timeout)
                status = app.orchestrator.status
                if status.halted_by and self._outwaits(status.halted_by):
                    continue
                if status.role == "idle" and not status.halted_by:
                    continue
                if status.role == "following" and self._is_new("", status.role):
                    self._console.say(_("Another Clipferry is working the queue. Following it."))
                if status.halted_by and self._is_new("", status.halted_by.code):
                    self._console.refuse(status.halted_by)
                if status.halted_by and not arguments.wait:
                    return Exit.NEEDS_ATTENTION
                outlook, self._seen_at = app.queries.outlook(), app.clock()
                if not arguments.wait and _is_over(outlook, app.clock()):
                    break
                timeout = _RESTING_SECONDS if _is_over(outlook, app.clock()) else _LOOK_EVERY_SECONDS
                self._tell_waits(outlook)
                self._warn_of_sign_ins()
                if changed:
                    self._tell_each(app.queries.tasks(ids=changed, since=self._started))
                if bars:
                    bars.show(
                        app.queries.summary(self._started),
                        app.queries.tasks(statuses=[Status.ACTIVE]),
                        outlook,
                        app.clock(),
                    )
        if status.role == "working":
            app.service(WebhooksService).finish()
        return self._sum_up(outlook)

    def _warn_of_sign_ins(self) -> None:
        # Imported here, since `check` shares this module and loads no HTTP library.
        from clipferry.features.accounts.service import AccountsService

        for warning in self._app.service(AccountsService).sign_in_warnings():
            if self._is_new(str(warning.values), warning.code):
                self._console.refuse(warning)

    def _hear_news(self, timeout: int) -> set[str]:
        """Waits for some, and returns the ids of the tasks that changed."""
        changed: set[str] = set()
        gather_until = time.monotonic() + _GATHER_SECONDS
        with suppress(Empty):
            news = self._first_news(timeout)
            while True:
                changed.update(news.changed_ids if isinstance(news, QueueUpdate) else ())
                is_busy = self._app.orchestrator.status.workers_busy
                news = self._news.get(timeout=max(0, gather_until - time.monotonic()) if is_busy else 0)
        return changed

    def _first_news(self, timeout: int) -> Payload:
        # In short waits, since Windows delivers Ctrl+C only between them.
        for _ in range(timeout // _LOOK_EVERY_SECONDS - 1):
            with suppress(Empty):
                return self._news.get(timeout=_LOOK_EVERY_SECONDS)
        return self._news.get(timeout=_LOOK_EVERY_SECONDS)

    def _tell_each(self, tasks: Sequence[TaskView]) -> None:
        remarks = self._app.queries.remarks(tasks)
        for task in tasks:
            self._tell(task, remarks[task.id])

    def _tell(self, task: TaskView, remarks: Sequence[Problem]) -> None:
        _, console = self._console.words, self._console
        if task.status is Status.COMPLETED and self._is_new(task.id, task.status):
            url = self._app.video_url(task.video_id) if task.video_id else ""
            was_found = uploads.FOUND_ON_CHANNEL.among(remarks)
            self._found[task.metadata.visibility] += was_found
            status = _("On the channel already") if was_found else _.status(task.status)
            console.say(f"{status}: {task.metadata.title}  {url}")
        said = {uploads.FOUND_ON_CHANNEL.code, *(problem.code for problem in self._waits)}
        for problem in (*task.problems, *remarks):
            if problem.code not in said and self._is_new(task.id, problem.code):
                console.say(f"{task.id[:8]}  {task.file}")
                console.problem(problem, "  ")

    def _tell_waits(self, outlook: Outlook) -> None:
        for problem in outlook.waits:
            if problem.code not in {earlier.code for earlier in self._waits}:
                self._console.problem(problem)
        self._waits = outlook.waits

    def _sum_up(self, outlook: Outlook) -> Exit:
        queries, console, _ = self._app.queries, self._console, self._console.words
        self._tell_waits(outlook)
        troubled = queries.tasks(statuses=NEEDS_PERSON) + queries.steps_failed_since(self._started)
        finished = queries.tasks(statuses=[Status.COMPLETED], since=self._started)
        waiting_tasks = queries.tasks(statuses=[Status.PENDING, Status.PAUSED], limit=_MOST_LISTED)
        self._tell_each([*finished, *troubled, *waiting_tasks])

        summary = queries.summary(self._started)
        sent = Counter(summary.uploaded) - self._found
        console.say(_.uploaded(summary.model_copy(update={"uploaded": sent})))
        if found := self._found.total():
            console.say(_("On the channel already, and not sent again: {count}", count=found))
        if waiting := summary.count(UNFINISHED):
            console.say(
                _.plural(
                    "{count} clip is waiting or paused.", "{count} clips are waiting or paused.", waiting
                )
            )
        if outlook.next_at:
            console.say(_("Run this again after {time}, or use --wait.", time=_.time(outlook.next_at)))
        if any(has_error(task.problems) for task in troubled) or has_error(outlook.waits):
            return Exit.NEEDS_ATTENTION
        return Exit.WAITING if outlook.is_waiting else Exit.DONE

    def _is_new(self, task_id: str, what: str) -> bool:
        is_new = (task_id, what) not in self._told
        self._told.add((task_id, what))
        return is_new


def _is_over(outlook: Outlook, now: datetime) -> bool:
    return outlook.next_at is None or outlook.next_at - now > _LONG_WAIT
