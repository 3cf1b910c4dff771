"""How promptly the real window answers under load, and how much memory it takes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.bench import Report, signed_in_world
from benchmarks.performance.sink import running_sink
from benchmarks.performance.store import crowded_world
from clipferry.messages.commands import ActOnTasks
from tests.support.videos import make_clip, make_product, settle
from tests.support.world import World

_UPLOADS, _MEGABITS = 10, 500
_CLIPS, _PER_PRODUCT = 10_000, 20
_ANSWERED = {"defaults.privacy": "public", "defaults.made_for_kids": False}


def under_load(report: Report, _rounds: int) -> None:
    with signed_in_world() as small:
        products = _products(small.folder / "import")
        with crowded_world() as world:
            _delays(report, world, products)
        os.environ["CLIPFERRY_API_URL"] = small.server.url
        # The queue stays whole, as it does while it waits for tomorrow's quota.
        small.set(_ANSWERED | {"quota.uploads_per_day": 1})
        small.close_app()
        queueing = _drive(small, "queue", products)
        assert queueing["queued"] == _CLIPS
        report.under("memory at most, queueing 10,000 in the window", queueing["megabytes"], 300, "MB")
        report.under("memory, opened with 10,000 queued", _drive(small, "look")["megabytes"], 300, "MB")


def _delays(report: Report, world: World, products: Path) -> None:
    world.set(_ANSWERED | {"workers": _UPLOADS, "upload.limit_mbps": _MEGABITS})
    queued = world.add(_long_clips(world.folder / "long"))["queued"]
    world.do(ActOnTasks(action="front", task_ids=tuple(queued)))
    world.close_app()
    os.sync()
    with running_sink(world.folder, delay=0.2, tls=True) as sink:
        trust = {"CLIPFERRY_API_URL": sink.url, "REQUESTS_CA_BUNDLE": str(sink.certificate)}
        screens = _drive(world, "browse", products, environment=trust)
    for screen, seen in screens.items():
        assert seen["uploads"] == _UPLOADS, seen["uploads"]
        delays = seen["delays"]
        report.note(f"{screen}: 10 uploads and an import", f"{seen['megabits']:.0f} Mbit/s over TLS")
        report.under(
            f"{screen}: delay, 99th percentile", quantiles(delays, n=100, method="inclusive")[-1], 30, "ms"
        )
        report.under(f"{screen}: worst delay", max(delays), 100, "ms")


def _drive(world: World, story: str, *paths: Path, environment: dict[str, str] | None = None) -> Any:
    display = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"] if shutil.which("xvfb-run") else []
    command = [*display, sys.executable, "-m", "benchmarks.performance.seller", story, *map(str, paths)]
    variables = os.environ | {"CLIPFERRY_HOME": str(world.home.base)} | (environment or {})
    variables.pop("QT_QPA_PLATFORM", None)
    done = subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=True, timeout=600)
    return json.loads(done.stdout)


def _products(folder: Path) -> Path:
    clips = [f"clip{number}.mp4" for number in range(_PER_PRODUCT)]
    for number in range(_CLIPS // _PER_PRODUCT):
        make_product(folder / str(number), f"พัดลมพกพา รุ่น {number}", clips)
    return folder


def _long_clips(folder: Path) -> Path:
    """Sparse, and too long to arrive while the window is watched."""
    size = 8 * 1024**3
    for number in range(_UPLOADS):
        path = make_clip(folder / f"{number}.mp4")
        with path.open("ab") as file:
            file.write((1).to_bytes(4) + b"free" + (size - file.tell()).to_bytes(8))
        os.truncate(path, size)
        settle(path)
    return make_product(folder, clips=())
