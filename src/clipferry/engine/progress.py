import time
from collections import deque

from clipferry.bus.events import TaskProgress
from clipferry.engine.context import Context
from clipferry.store.repositories.tasks import Task

_TELL_EVERY_SECONDS = 0.25
STORE_EVERY_SECONDS = 1
_SAMPLES = 20


class Progress:
    """Tells the bus how far an upload is, and leaves word for `store_progress`, for other processes."""

    def __init__(self, context: Context, task: Task) -> None:
        self._context = context
        self._task = task
        self._samples: deque[tuple[float, int]] = deque(maxlen=_SAMPLES)
        self._started = time.monotonic()
        self.sent = 0

    @property
    def seconds(self) -> float:
        return max(time.monotonic() - self._started, 1e-6)

    @property
    def average_bps(self) -> float:
        return self.sent / self.seconds

    def advance(self, offset: int, size: int) -> None:
        """A block of `size` bytes that ends at `offset` has left."""
        self.sent += size
        now, task = time.monotonic(), self._task
        if self._samples and now - self._samples[-1][0] < _TELL_EVERY_SECONDS:
            return
        self._samples.append((now, self.sent))
        then, sent_then = self._samples[0]
        speed = (self.sent - sent_then) / (now - then) if now > then else 0
        news = TaskProgress(
            worker_id=task.worker or 0,
            task_id=task.id,
            percentage=100 * offset / task.size,
            bytes_uploaded=offset,
            bytes_total=task.size,
            speed_bps=speed,
            eta_seconds=(task.size - offset) / speed if speed else None,
            bytes_moved=self.sent,
        )
        self._context.bus.publish(news, "worker")
        if now - self._started >= STORE_EVERY_SECONDS:
            self._context.progress[task.id] = task, offset, speed


def store_progress(context: Context) -> None:
    """Of all uploads at once, and on another thread: none must wait for the disk or a lock just for show."""
    waiting = context.progress
    with context.database.write() as tx:
        for task, offset, speed in filter(None, [waiting.pop(task_id, None) for task_id in list(waiting)]):
            tx.tasks.update_claimed(task, while_active=True, bytes_sent=offset, speed_bps=speed)
