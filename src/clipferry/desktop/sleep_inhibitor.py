"""Keeps the computer from sleeping while clips are being sent. The screen may still turn off."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from loguru import logger

from clipferry.desktop.power_request import execution_required
from clipferry.domain.problems import Problem, Refusal, desktop
from clipferry.domain.queue.overview import Outlook

if TYPE_CHECKING:
    from clipferry.app.application import Application

_LONGEST_GAP = timedelta(hours=1)
"""Covers every gap, break and hourly cap: a computer that fell asleep in one would not wake for the rest."""
_LOOK_EVERY_SECONDS = 5
_STOP_SECONDS = 1


def has_work_soon(outlook: Outlook, now: datetime) -> bool:
    return outlook.is_waiting and outlook.next_at is not None and outlook.next_at - now <= _LONGEST_GAP


def is_on_battery() -> bool:
    import psutil

    try:
        battery = psutil.sensors_battery()
    except OSError:
        return False
    return battery is not None and battery.power_plugged is False


class SleepInhibitor:
    """Has a thread of its own, since the system may be slow to answer and ties its promise to one thread."""

    def __init__(self, app: "Application", tell: Callable[[Problem], object]) -> None:
        """`tell` is called on that thread."""
        self._app = app
        self._tell = tell
        self._has_told = False
        self._promise = ExitStack()
        self._has_asked = False
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sleep-inhibitor", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_STOP_SECONDS)

    def look(self) -> None:
        app = self._app
        is_allowed = app.settings.desktop.keep_awake and app.orchestrator.status.role == "working"
        self._hold(is_allowed and has_work_soon(app.queries.outlook(), app.clock()))
        must_plug_in = self._has_asked and is_on_battery()
        if must_plug_in and not self._has_told:
            self._tell(desktop.ON_BATTERY())
        self._has_told = must_plug_in

    def _run(self) -> None:
        while not self._stopping.wait(_LOOK_EVERY_SECONDS):
            with suppress(Refusal):
                self.look()
        self._hold(False)

    def _hold(self, is_needed: bool) -> None:
        if is_needed == self._has_asked:
            return
        self._has_asked = is_needed
        try:
            if is_needed:
                from wakepy import keep

                mode = self._promise.enter_context(keep.running(on_fail="pass"))
                self._promise.enter_context(execution_required())
                logger.info("awake.asked", granted=bool(mode.active))
            else:
                self._promise.close()
        except Exception as error:
            # A server has no desktop to ask, and uploads need none.
            logger.info("awake.unavailable", error=type(error).__name__)
