"""Kills and restarts the engine, skips its waits, and answers its questions as a person would."""

import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from random import Random

import psutil

from clipferry.domain.problems import Refusal
from clipferry.domain.queue.quota import quota_day
from clipferry.domain.queue.tasks import Status
from tests.support.audit import Audit
from tests.support.world import World

_CHECKOUT = Path(__file__).parent.parent
_SHARE_UNDER_KILLS = 0.6
_REQUESTS_A_CLIP = 4
_TICK_SECONDS = 0.02
_TICKS_BETWEEN_LOOKS = 6


class Soak:
    def __init__(self, world: World, chance: Random, minutes: float) -> None:
        self.audit = Audit(world)
        self.calls: Counter[str] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.kills = self.short_ledgers = 0
        self.resume_seconds: list[float] = []
        self.resume_cpu_seconds: list[float] = []
        self.footprints: dict[int, tuple[int, int]] = {}
        """The last process's memory and open files, by the number of clips done."""
        self._world = world
        self._chance = chance
        self._deadline = time.monotonic() + minutes * 60
        self._is_over = False
        self._last_call = ""
        self._quiet_ticks = 0

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    def run(self, clips: int, kills: int) -> None:
        self._start()
        try:
            while self.kills < kills and not self._is_over:
                clips_left = max(0, clips * _SHARE_UNDER_KILLS - self._done())
                self._watch_requests(2 * _REQUESTS_A_CLIP * clips_left / (kills - self.kills))
                if not self._is_over:
                    self._kill()
                    self._start()
                    self._await_work()
            self._watch_footprint()
        finally:
            self._end()

    def _start(self) -> None:
        self._started = time.monotonic()
        command = [sys.executable, "-m", "benchmarks.soak_engine", str(self._world.folder)]
        # An installed copy keeps its bytecode, whatever this shell says.
        cache = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(self._world.folder / "bytecode")}
        self._engine = psutil.Popen(
            command, stdin=subprocess.PIPE, bufsize=0, cwd=_CHECKOUT, env=os.environ | cache
        )

    def _end(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._engine.kill()
        self._engine.communicate()

    def _kill(self) -> None:
        time.sleep(self._chance.uniform(0, _TICK_SECONDS))
        self._end()
        self.kills += 1
        if self._chance.random() < 0.1:
            self._world.server.expire_sessions()
        if self.kills % 20 == 0:
            print(f"{self.kills} kills, {self._done()} clips", file=sys.stderr, flush=True)

    def _await_work(self) -> None:
        """A new process asks for a token first. The call after that is work, and cannot be the old one's."""
        self._take_calls()
        tokens = self.calls["token"]
        while not (self.calls["token"] > tokens and self._last_call != "token"):
            if self._is_over:
                return
            self._tick()
        self.resume_seconds.append(time.monotonic() - self._started)
        self.resume_cpu_seconds.append(sum(self._engine.cpu_times()[:2]))

    def _watch_requests(self, at_most: float) -> None:
        enough = self.calls.total() + self._chance.uniform(0, at_most)
        while self.calls.total() <= enough and not self._is_over:
            self._tick()

    def _watch_footprint(self) -> None:
        open_files = self._engine.num_handles if psutil.WINDOWS else self._engine.num_fds
        while not self._is_over:
            self.footprints[self._done()] = self._engine.memory_info().rss, open_files()
            self._watch_requests(_REQUESTS_A_CLIP)

    def _tick(self) -> None:
        time.sleep(_TICK_SECONDS)
        if self._engine.poll() is not None:
            raise SystemExit(f"The engine ended by itself, with status {self._engine.returncode}.")
        if self.is_out_of_time:
            self._is_over = True
        self._quiet_ticks = 0 if self._take_calls() else self._quiet_ticks + 1
        if self._quiet_ticks % _TICKS_BETWEEN_LOOKS == 1:
            self._skip_the_wait()

    def _take_calls(self) -> int:
        requests = self._world.server.requests
        count = len(requests)
        for _ in range(count):
            self._last_call = requests.pop(0).call
            self.calls[self._last_call] += 1
        return count

    def _skip_the_wait(self) -> None:
        world = self._world
        next_at = world.app.queries.outlook().next_at
        if next_at and next_at <= world.clock():
            return
        self.short_ledgers += self.audit.is_ledger_short()
        if next_at and quota_day(next_at) == quota_day(world.clock()):
            self._skip_to(next_at)
        elif verdicts := self.audit.true_verdicts():
            # The person looks in once the day's work is done.
            for verdict in verdicts:
                with suppress(Refusal):  # The engine has just found it by itself.
                    world.do(verdict)
                    self.verdicts[verdict.verdict] += 1
        elif next_at:
            self._skip_to(next_at)
        else:
            self._is_over = True

    def _skip_to(self, moment: datetime) -> None:
        self._world.clock.skip_to(moment)
        self._engine.stdin.write(b"\n")

    def _done(self) -> int:
        return self._world.app.queries.task_count(statuses=[Status.COMPLETED])
