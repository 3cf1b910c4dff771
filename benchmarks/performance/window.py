"""How promptly the real window answers under load, and how much memory it takes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.bench import Report, signed_in_world
from benchmarks.performance.sink import running_sink
from benchmarks.performance.store import crowded_world
from clipferry.features.queueing.commands import ActOnTasks
from tests.support.data_folders import forget_location
from tests.support.videos import make_clip, make_product, settle
from tests.support.world import World

_UPLOADS, _MEGABITS = 10, 500
CLIPS, _PER_PRODUCT = 10_000, 20
ANSWERED = {"defaults.privacy": "public", "defaults.made_for_kids": False}


def under_load(report: Report, rounds: int) -> None:
    with signed_in_world() as small:
        products = many_products(small.folder / "import")
        with crowded_world() as world:
            _delays(report, world, products, rounds)
        os.environ["CLIPFERRY_API_URL"] = small.server.url
        # The queue stays whole, as it does while it waits for tomorrow's quota.
        small.set(ANSWERED | {"quota.uploads_per_day": 1})
        small.close_app()
        queueing = drive(small, "queue", products)
        assert queueing["queued"] == CLIPS
        report.under("memory at most, queueing 10,000 in the window", queueing["megabytes"], 300, "MB")
        report.under("memory, opened with 10,000 queued", drive(small, "look")["megabytes"], 300, "MB")


def load(world: World) -> None:
    """Queues ten long uploads at the front, and closes the data folder."""
    world.set(ANSWERED | {"workers": _UPLOADS, "upload.limit_mbps": _MEGABITS})
    queued = world.add(_long_clips(world.folder / "long"))["queued"]
    world.do(ActOnTasks(action="front", task_ids=tuple(queued)))
    world.close_app()
    forget_location(world.home.database)


def _delays(report: Report, world: World, products: Path, rounds: int) -> None:
    load(world)
    runs = [drive_under_load(world, "browse", products) for _ in range(rounds)]
    for screen in runs[0]:
        seen = [run[screen] for run in runs]
        assert all(each["uploads"] == _UPLOADS for each in seen)
        speed = median(each["megabits"] for each in seen)
        report.note(f"{screen}: 10 uploads and an import", f"{speed:.0f} Mbit/s over TLS")
        high = [quantiles(each["delays"], n=100, method="inclusive")[-1] for each in seen]
        worst = [max(each["delays"]) for each in seen]
        report.under(f"{screen}: delay, 99th percentile", median(high), 30, "ms")
        report.under(f"{screen}: worst delay", max(worst), 100, "ms")


def drive_under_load(world: World, story: str, products: Path) -> Any:
    """In a copy of the data folder, so that each run starts alike."""
    home = world.folder / "copy"
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(world.home.base, home)
    os.sync()
    with running_sink(world.folder, delay=0.2) as sink:
        trust = {"CLIPFERRY_API_URL": sink.url, "REQUESTS_CA_BUNDLE": str(sink.certificate)}
        return drive(world, story, products, environment=trust | {"CLIPFERRY_HOME": str(home)})


def drive(world: World, story: str, *paths: Path, environment: dict[str, str] | None = None) -> Any:
    display = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"] if shutil.which("xvfb-run") else []
    command = [*display, sys.executable, "-m", "benchmarks.performance.seller", story, *map(str, paths)]
    variables = os.environ | {"CLIPFERRY_HOME": str(world.home.base)} | (environment or {})
    variables.pop("QT_QPA_PLATFORM", None)
    done = subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=True, timeout=600)
    return json.loads(done.stdout)


def many_products(folder: Path, count: int = CLIPS) -> Path:
    clips = [f"clip{number}.mp4" for number in range(_PER_PRODUCT)]
    for number in range(count // _PER_PRODUCT):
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
