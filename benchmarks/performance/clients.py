"""Clipferry and its peers, each sending the same files to the same sink."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.bench import CLIPFERRY, signed_in_world
from benchmarks.performance.peers import BODY
from benchmarks.performance.sink import OPENING, Sink, running_sink
from tests.support.data_folders import forget_location

LATE_SECONDS = 0.2


@dataclass(frozen=True)
class Load:
    """Clips that are queued in a data folder, which each run gets a copy of."""

    home: Path
    files: Sequence[Path]
    workers: int


Client = Callable[[Load, Sink], list[list[object]]]
"""Gives the commands that run side by side."""


@contextmanager
def queued(make_product: Callable[[Path], Path], workers: int) -> Iterator[Load]:
    """With the settings of a new user, thumbnails included, but for pacing."""
    with signed_in_world() as world:
        world.set({"thumbnail.auto": True, "quota.uploads_per_day": 10**6, "quota.units_per_day": 10**8})
        world.add(make_product(world.folder / "product"))
        files = [task.file for task in world.tasks]
        world.close_app()
        forget_location(world.home.database)
        yield Load(world.home.base, files, workers)


def clipferry(load: Load, sink: Sink) -> list[list[object]]:
    return [[CLIPFERRY, "run", "--workers", load.workers]]


def curl(load: Load, sink: Sink) -> list[list[object]]:
    """One curl for each worker. It opens a session for each clip too, and keeps its connection."""

    def upload(file: Path) -> list[object]:
        size, address = file.stat().st_size, sink.url + OPENING
        each = ["--silent", "--fail", "--cacert", sink.certificate, "--header", "Expect:"]
        opening = ["--data", json.dumps(BODY), address]
        sending = ["--header", f"Content-Range: bytes 0-{size - 1}/{size}", "--upload-file", file]
        return ["--next", *each, *opening, "--next", *each, *sending, f"{address}?upload_id=0"]

    shares = (load.files[worker :: load.workers] for worker in range(load.workers))
    return [["curl", *[part for file in share for part in upload(file)][1:]] for share in shares]


def python_peer(name: str) -> Client:
    return lambda load, sink: [
        [sys.executable, "-m", "benchmarks.performance.peers", name, sink.url, *load.files]
    ]


@contextmanager
def sending(client: Client, load: Load) -> Iterator[tuple[Sink, list[psutil.Popen]]]:
    home = load.home.with_name("copy")
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(load.home, home)
    os.sync()
    with running_sink(home, delay=LATE_SECONDS) as sink, ExitStack() as stack:
        environment = os.environ | {
            "CLIPFERRY_HOME": str(home),
            "CLIPFERRY_API_URL": sink.url,
            "REQUESTS_CA_BUNDLE": str(sink.certificate),
        }
        processes = []
        for command in client(load, sink):
            process = psutil.Popen(list(map(str, command)), env=environment, stdout=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(_kill, process)
            processes.append(process)
        yield sink, processes


def _kill(process: psutil.Popen) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()


class Times(NamedTuple):
    """In seconds from the first request."""

    last_byte: float
    last_step: float
    """When the last request was answered: for Clipferry, that of a clip's last later step."""


def seconds(client: Client, load: Load) -> Times:
    _read_through(load.files)
    with sending(client, load) as (sink, processes):
        began, last_byte = sink.first_request(), sink.last_byte(len(load.files))
        last_step = sink.last_answer(lambda: any(process.poll() is None for process in processes))
        assert not any(process.returncode for process in processes), "the client left something undone"
        return Times(last_byte - began, last_step - began)


def _read_through(files: Sequence[Path]) -> None:
    """Or the first client would wait for the disk, and the next find the files in memory."""
    block = bytearray(1024**2)
    for path in files:
        with path.open("rb", buffering=0) as file:
            while file.readinto(block):
                pass


def race(clients: Sequence[Client], load: Load, *, rounds: int) -> list[Times]:
    """Each client's median. They take turns, so that a slow minute of the machine hits them all."""
    results = [[seconds(client, load) for client in clients] for _ in range(rounds)]
    return [Times(*map(median, zip(*times, strict=True))) for times in zip(*results, strict=True)]
