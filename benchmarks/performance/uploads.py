"""Time and memory while clips are uploaded."""

import os
import threading
from functools import partial
from pathlib import Path

from benchmarks.bench import Report
from benchmarks.performance.clients import (
    Load,
    Times,
    clipferry,
    curl,
    python_peer,
    queued,
    race,
    seconds,
    sending,
)
from tests.support.videos import make_clip, make_product, settle

MIB, GIB, MB = 1024**2, 1024**3, 1000**2
_CURL_RATIO = 1.2


def one_clip(report: Report, rounds: int) -> None:
    with queued(partial(_product, clips=1, size=2 * GIB), workers=1) as load:
        ours, curls = race([clipferry, curl], load, rounds=rounds)
        script, chunks = (seconds(python_peer(name), load).last_byte for name in ("script", "chunks"))
    _against_curl(report, "one 2 GiB clip, against curl", ours, curls)
    report.faster("one 2 GiB clip, against the script", ours.last_byte, script, 1.5)
    report.faster("one 2 GiB clip, against 8 MiB chunks", ours.last_byte, chunks, 1)


def ten_clips(report: Report, rounds: int) -> None:
    with queued(partial(_product, clips=10, size=200 * MIB), workers=10) as load:
        ours, curls = race([clipferry, curl], load, rounds=rounds)
    _against_curl(report, "10 clips of 200 MiB, against ten curls", ours, curls)


def hundred_clips(report: Report, rounds: int) -> None:
    with queued(partial(_product, clips=100, size=5 * MIB), workers=10) as load:
        ours, curls = race([clipferry, curl], load, rounds=rounds)
        script = seconds(python_peer("script"), load).last_byte
    _against_curl(report, "100 clips of 5 MiB, against ten curls", ours, curls)
    report.faster("100 clips of 5 MiB, against the script", ours.last_byte, script, 7)


def _against_curl(report: Report, name: str, ours: Times, curls: Times) -> None:
    report.at_most(name, ours.last_byte, curls.last_byte, _CURL_RATIO)
    report.note("to the end of the later steps, which curl has not", f"{ours.last_step:.3g} s")


def memory(report: Report, rounds: int) -> None:
    def peak(clips: int, size: int) -> float:
        with queued(partial(_sparse_product, clips=clips, size=size), workers=clips) as load:
            return _peak_megabytes(load)

    small, large, ten = peak(1, 100 * MIB), peak(1, 20 * GIB), peak(10, 200 * MIB)
    report.note("memory, one 100 MiB clip", f"{small:.0f} MB")
    report.under("more memory for a 20 GiB clip", abs(large - small), 10, "MB")
    report.under("more memory for 10 workers", ten - small, 30, "MB")


def _peak_megabytes(load: Load) -> float:
    done, samples = threading.Event(), []
    with sending(clipferry, load) as (sink, (process,)):

        def sample() -> None:
            while not done.wait(0.02):
                samples.append(process.memory_info().rss)

        (sampler := threading.Thread(target=sample)).start()
        sink.first_request()
        sink.last_byte(len(load.files))
        done.set()
        sampler.join()
    return max(samples) / MB


def _product(folder: Path, clips: int, size: int) -> Path:
    return make_product(folder, clips=[f"{number}.mp4" for number in range(clips)], size=size)


def _sparse_product(folder: Path, clips: int, size: int) -> Path:
    for number in range(clips):
        path = make_clip(folder / f"{number}.mp4")
        with path.open("ab") as file:
            file.write((1).to_bytes(4) + b"free" + (size - file.tell()).to_bytes(8))
        os.truncate(path, size)
        settle(path)
    return make_product(folder, clips=())
