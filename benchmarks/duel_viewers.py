"""Many viewers follow one duel: python -m benchmarks.duel_viewers [--viewers N] [--seconds N]

One real server. Both sides send chunks of the size that the studio's bit rate gives. Each signed-in viewer
asks as the watch page does: the broadcast, every chunk, its watch time, and the page's fresh parts.
"""

import argparse
import http.client
import json
import math
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.bench import Report
from clipduel.rules.models import SIDES
from tests.duel.arena import Arena, serving

_SOUND_BITS = 128_000
_PAGE_SECONDS, _REPORT_SECONDS = 10, 15
# A player is 3 chunks behind the camera, and recording a chunk takes one of them.
_SPARE_CHUNKS = 2


class Line:
    """One kept connection."""

    def __init__(self, url: str, token: str, *, is_refresh: bool = False) -> None:
        self._connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=60)
        self._headers = {"Authorization": f"Bearer {token}"} | ({"X-Regions": "1"} if is_refresh else {})

    def ask(self, path: str, body: bytes | None = None, kind: str = "application/json") -> bytes:
        self._connection.request("PUT" if body else "GET", path, body, self._headers | {"Content-Type": kind})
        answer = self._connection.getresponse()
        content = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{path}: {answer.status} {content[:200]!r}")
        return content

    def close(self) -> None:
        self._connection.close()


class Show:
    def __init__(self, url: str, duel_id: int, chunk_seconds: float, count: int, data: bytes) -> None:
        self._url, self._page, self._api = url, f"/duels/{duel_id}", f"/api/duels/{duel_id}"
        self._step, self._count, self._data = chunk_seconds, count, data
        self._began = time.monotonic()

    def send(self, token: str, side: str) -> None:
        for number in range(self._count):
            seconds = (number + 1) * self._step
            self._sleep_until(seconds)
            with closing(Line(self._url, token)) as line:
                line.ask(f"{self._api}/chunks/{side}/0/{number}?seconds={seconds}", self._data, "video/webm")

    def watch(self, token: str, joins_at: float) -> list[float]:
        """For each chunk, the seconds from its recording to its arrival."""
        delays, have = [], dict.fromkeys(SIDES, 0)
        self._sleep_until(joins_at)
        with closing(Line(self._url, token)) as line:
            while min(have.values()) < self._count:
                for side, feed in json.loads(line.ask(f"{self._api}/broadcast"))["sides"].items():
                    for number in range(have[side], feed["chunks"]):
                        if line.ask(f"{self._api}/chunks/{side}/0/{number}") != self._data:
                            raise RuntimeError(f"Chunk {number} arrived changed.")
                        delays.append(self._now() - max(joins_at, (number + 1) * self._step))
                    have[side] = feed["chunks"]
                if self._now() > 3 * self._count * self._step:
                    break
                time.sleep(self._step / 2)
        return delays

    def browse(self, token: str, joins_at: float) -> float:
        """What the page asks for beside its player. Gives the longest wait."""
        end, longest = self._count * self._step, 0.0
        pages = [(at, self._page, None) for at in range(0, int(end), _PAGE_SECONDS)]
        reports = [
            (at, f"{self._api}/view", json.dumps({"seconds": at}).encode())
            for at in range(0, int(end), _REPORT_SECONDS)
        ]
        for at, path, body in sorted(pages + reports):
            self._sleep_until(joins_at + at)
            with closing(Line(self._url, token, is_refresh=at > 0)) as line:
                line.ask(path, body)
            longest = max(longest, self._now() - joins_at - at)
        return longest

    def _now(self) -> float:
        return time.monotonic() - self._began

    def _sleep_until(self, seconds: float) -> None:
        time.sleep(max(0, seconds - self._now()))


def measure(report: Report, arena: Arena, viewers: int, seconds: int) -> None:
    arena.set(sign_ups_an_hour=10**6, job_poll_seconds=1)
    settings, sides = arena.site.settings, arena.people(*SIDES)
    duel = arena.live(*sides)
    tokens = [arena.token(arena.person(f"viewer{number}")) for number in range(viewers)]
    data = os.urandom(int((settings.video_bits_a_second + _SOUND_BITS) / 8 * settings.chunk_seconds))
    count = math.ceil(seconds / settings.chunk_seconds)
    with serving(arena.environment) as (process, url), ThreadPoolExecutor(2 * viewers + 2) as pool:
        server, began = psutil.Process(process.pid), time.monotonic()
        spent = sum(server.cpu_times()[:2])
        show = Show(url, duel.id, settings.chunk_seconds, count, data)
        sending = [
            pool.submit(show.send, arena.token(side), name) for side, name in zip(sides, SIDES, strict=True)
        ]
        arrivals = [_PAGE_SECONDS * number / viewers for number in range(viewers)]
        browsing = pool.map(show.browse, tokens, arrivals)
        delays = [delay for one in pool.map(show.watch, tokens, arrivals) for delay in one]
        slowest_page = max(browsing)
        for side in sending:
            side.result()
        busy = (sum(server.cpu_times()[:2]) - spent) / (time.monotonic() - began)

    expected = 2 * count * viewers
    report.note("viewers, chunks of each side, size", f"{viewers}, {count}, {len(data) // 1000} kB")
    report.note("the server's share of one core", f"{busy:.0%}")
    report.note("from recorded to received, median", f"{statistics.median(delays):.2f} s")
    report.note("the longest wait for the page", f"{slowest_page:.2f} s")
    report.judge("chunks received", len(delays), f"all {expected}", len(delays) == expected)
    report.under("from recorded to received, worst", max(delays), _SPARE_CHUNKS * settings.chunk_seconds, "s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=50)
    options, report = parser.parse_args(), Report()
    with tempfile.TemporaryDirectory(prefix="clipduel-benchmark-") as folder:
        arena = Arena(Path(folder))
        with closing(arena.site):
            measure(report, arena, options.viewers, options.seconds)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
